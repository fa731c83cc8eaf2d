import os
import signal
import subprocess
import sys

import pytest

from bot.errors import DatabaseProblem
from bot.store.locks import ShardsInUse, hold_shards

HOLDER = """
import multiprocessing, pathlib, sys, time
from bot.store.locks import hold_shards

with hold_shards(pathlib.Path(sys.argv[1])):
    worker = multiprocessing.get_context("spawn").Process(target=time.sleep, args=(60,))
    worker.start()
    print(worker.pid, flush=True)
    time.sleep(60)
"""


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ((None, None), (None, None)),
        ((None, None), (2, [1])),
        ((2, [1]), (2, None)),
        ((4, [0, 1]), (4, [1, 2])),
        ((2, [0]), (4, [1])),
        ((12, [0]), (2, [1])),
    ],
)
def test_shards_that_overlap_or_are_counted_differently_are_refused(tmp_path, first, second):
    database = tmp_path / "bot.db"
    with hold_shards(database, *first), pytest.raises(ShardsInUse, match="Stop it first"):
        hold_shards(database, *second).__enter__()
    with hold_shards(database, *second):
        pass


def test_other_shards_and_other_files_are_free(tmp_path):
    database = tmp_path / "bot.db"
    with (
        hold_shards(database, 4, [0, 1]),
        hold_shards(database, 4, [2, 3]),
        hold_shards(tmp_path / "other.db"),
    ):
        pass


def test_a_place_that_cannot_be_written_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with (
        pytest.raises(DatabaseProblem, match="Check DATABASE_URL"),
        hold_shards(tmp_path / "file" / "bot.db"),
    ):
        pass


def test_a_killed_holder_frees_its_shards_though_its_worker_lives(tmp_path):
    database = tmp_path / "bot.db"
    with subprocess.Popen([sys.executable, "-c", HOLDER, database], stdout=subprocess.PIPE) as holder:
        worker = int(holder.stdout.readline())
        try:
            with pytest.raises(ShardsInUse), hold_shards(database):
                pass
            holder.kill()
            holder.wait()
            with hold_shards(database):
                pass
        finally:
            holder.kill()
            os.kill(worker, signal.SIGTERM)
