"""Changing a player's or a server's settings, and exporting or erasing their data."""
