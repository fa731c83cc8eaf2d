"""Thinking ahead: the analysis board, planned replies and standing orders."""
