"""Runs the unchanged bot as a process against the loopback stand-in for Discord. Needs Linux."""
