"""Real worker processes, which one test after another uses."""

from bot.workers import Pool, Workers


class SharedWorkers(Workers):
    """Two workers rather than five, to spare their starts. test_workers.py uses all five."""

    def __init__(self):
        super().__init__(deep_searches=1)
        for pool in set(Pool) - {Pool.DEEP}:
            self._workers[pool] = self._workers[Pool.QUICK]
        for worker in self._workers.values():
            # They stay through the tests that have no use for them.
            worker._retire = lambda: None

    def stop_pondering(self):
        """Or it would go on for a match that is gone, at the cost of the tests that follow."""
        for subject in list(self._ponderer._plans):
            self.ponder(subject, ())
        self._ponderer.give_way(True)
        self._ponderer._thread.submit(int).result()
        self._ponderer.give_way(False)
