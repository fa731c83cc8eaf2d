"""The front door: `/play`, **Challenge** on the Apps menu, and the welcome."""
