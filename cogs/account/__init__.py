"""A player's settings and data, and a server's settings."""
