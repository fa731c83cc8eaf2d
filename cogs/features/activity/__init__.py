"""**This server**, on `/play`."""
