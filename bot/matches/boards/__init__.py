"""Keeps the messages that show a match up to date."""
