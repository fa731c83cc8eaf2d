"""What every cog uses to build messages and to answer."""
