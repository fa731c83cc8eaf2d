"""Thinking ahead: the analysis board, and replies planned before the move that they answer."""
