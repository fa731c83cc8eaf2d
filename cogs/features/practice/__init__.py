"""`/practice`, `/progress` and `/print`."""
