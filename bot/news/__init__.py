"""What people would want to know and did not do themselves, and the daily digest."""
