"""Work for the tests of workers and of thinking ahead, in a module that a worker can load quickly."""

import os
import sys
import time


def loaded():
    return set(sys.modules)


def searching(work):
    from rules.computer.lineoffour import warm_up

    warm_up()
    return work()


def meet(folder, name):
    """Waits until a second caller has come, and gives how many there are."""
    (folder / name).touch()
    while (present := len(list(folder.iterdir()))) < 2:
        time.sleep(0.005)
    return present


def quick(answer, _heed):
    return answer


def endless(diary, heed):
    """Notes its process when it begins, and a full stop when it ends."""
    with diary.open("a", buffering=1) as file:
        file.write(f"{os.getpid()}\n")
        try:
            while True:
                heed()
                time.sleep(0.005)
        finally:
            file.write(".\n")


def entries(diary):
    return diary.read_text().split() if diary.exists() else []


def until_it_stops(diary):
    while entries(diary)[-1] != ".":
        time.sleep(0.005)
