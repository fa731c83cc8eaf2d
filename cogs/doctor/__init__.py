"""What `factorline doctor --channel` sends. It is for the host, so in English, and the bot never loads it."""
