"""Thinking ahead: the analysis board, and replies that are planned before the move that they answer."""
