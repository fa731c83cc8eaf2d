"""The computer's play. Only the modules in `kernel` import Numba, and they are imported on first use.

Arguments and results can be pickled, for worker processes, and all chance comes from a `seed`.
"""
