"""Doubles, a toy third game. It proves the recipe in docs/architecture.md, so change the two together."""
