"""What answers a match's commands and controls."""
