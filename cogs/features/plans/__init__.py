"""The analysis board, and planned replies."""
