"""Players' and servers' settings, their names, and their privacy."""
