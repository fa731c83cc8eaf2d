"""Times-table practice and puzzles."""
