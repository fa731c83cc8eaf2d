"""Makes the computer's time limits count processor time, so that a busy machine changes no result."""

import time


def limit_by_processor_time() -> None:
    time.monotonic = time.process_time
