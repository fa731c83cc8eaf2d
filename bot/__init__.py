"""The application: all that is neither the rules nor Discord."""
