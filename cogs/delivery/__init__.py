"""What the bot sends on its own: boards that catch up, notices, and tidying."""
