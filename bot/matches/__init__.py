"""Matches: who plays, on what clock, and every way in which one can change."""
