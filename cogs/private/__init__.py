"""Matches played in a message that one person sees: private games, and **Play my turns**."""
