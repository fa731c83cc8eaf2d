"""The daily puzzle's post in a server's channel."""
