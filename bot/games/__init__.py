"""The games. Each is one `Game` object, and shared code finds them in `bot.games.registry`."""
