"""`/tournament`, and its message."""
