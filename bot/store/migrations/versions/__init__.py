"""One file for each schema revision. A released one never changes."""
