"""Results, ratings and stats."""
