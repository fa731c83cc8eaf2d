"""What all games share: the invitation, the board, its controls and the coach."""
