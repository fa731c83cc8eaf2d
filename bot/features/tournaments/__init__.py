"""Tournaments and leagues: signing up, pairing, and moving on as games end."""
