"""All that a person, or the clock, can do to a match. Each runs inside a transaction."""
