"""Work for the tests of thinking ahead, in a module that a worker can load quickly."""

import os
import time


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
