"""What a game tells the code that all games share."""
