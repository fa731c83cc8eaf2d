"""A learner's own drills and progress, and kits to print."""
