"""The courier: boards and notices that the bot sends on its own."""
