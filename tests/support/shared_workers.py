"""Real worker processes, which one test after another uses."""

from bot.workers import Pool, Workers


class SharedWorkers(Workers):
    """Two processes rather than five, as each must load Numba. test_workers.py uses all five."""

    def __init__(self):
        super().__init__(deep_processes=1)
        for pool in set(Pool) - {Pool.DEEP}:
            self._crews[pool] = self._crews[Pool.QUICK]
        for crew in self._crews.values():
            # They stay through the tests that have no use for them.
            crew._retire = lambda worker: None

    def stop_pondering(self):
        """Or it would go on for a match that is gone, at the cost of the tests that follow."""
        for subject in list(self._ponderer._plans):
            self.ponder(subject, ())
        self._ponderer.give_way(True)
        self._ponderer.wait_for_worker()
        self._ponderer.give_way(False)
