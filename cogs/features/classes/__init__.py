"""`/class`, and all that it posts."""
