"""The daily puzzle's post."""
