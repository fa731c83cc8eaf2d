"""What the bot offers besides matches. Each feature is one folder, and none imports another."""
