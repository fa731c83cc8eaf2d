"""The puzzle of the day, and its post in a server's channel."""
