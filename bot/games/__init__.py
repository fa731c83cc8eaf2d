"""Each game's `Game`."""
