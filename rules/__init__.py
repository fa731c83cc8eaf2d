"""The games, as pure functions of frozen states, and the computer's play."""
