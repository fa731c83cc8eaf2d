"""The computer's play. Only the modules in `kernel` import Numba, and they are imported on first use."""
