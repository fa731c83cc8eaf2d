"""Classes: their members, homework, markbook and games."""
