"""Each game's presenter and commands. The client loads the extension that its `Game` names."""
