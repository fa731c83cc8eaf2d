"""**This server**: what is going on there."""
