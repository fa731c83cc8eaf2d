"""The boards in words and characters: alt text, and the grids that stand in for pictures."""
