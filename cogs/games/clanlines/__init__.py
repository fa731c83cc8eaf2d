"""Clan Lines in Discord."""
