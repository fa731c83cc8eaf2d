"""Classes: their members, homework, marks and games."""
