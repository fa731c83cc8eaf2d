"""`/settings`, `/server` and `/mydata`."""
