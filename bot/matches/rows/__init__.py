"""Matches, their results and their plans in the database."""
