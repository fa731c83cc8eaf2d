"""The public message of a match, and how it gets to Discord."""
