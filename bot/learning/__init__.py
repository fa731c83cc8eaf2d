"""Times-table practice."""
