"""What a match looks like. Nothing here sends."""
