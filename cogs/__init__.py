"""Everything Discord: commands, controls, messages and delivery."""
