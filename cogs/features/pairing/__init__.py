"""**Find me a game**, on `/play`."""
