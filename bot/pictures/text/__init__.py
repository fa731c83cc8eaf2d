"""The boards in words and characters: alt text, and the grids that stand in for pictures.

A `grid` is Discord Markdown of at most 1,500 characters. A line counts as nearly complete in Line of Four and
Six when one free square would win, and in Clan Lines when three or four pieces share a line of five.
Alt text has the facts of the words style, less the last of them if they pass Discord's 1,024 characters.
"""
