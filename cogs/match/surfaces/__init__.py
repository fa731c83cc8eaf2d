"""Where an answer goes: the public board, a private panel, a desk, or a chat that hides it."""
