"""The searches that Numba compiles. Import these inside functions, so that light workers never load it."""
