"""The schedule, and a handler for each kind of job."""
