"""Stats, leaderboards and tournaments."""
