"""`python -m benchmarks.load [part …]` prints each figure beside its target, and fails if one is missed."""

import argparse
import inspect
import os
import sys
from functools import partial

from benchmarks.load import (
    footprint,
    heavy,
    latency,
    memory,
    notices,
    requests,
    rig,
    servers,
    throughput,
    uncached,
)

PARTS = {
    "throughput": throughput.measure,
    "uncached": uncached.measure,
    "requests": requests.measure,
    "heavy": heavy.measure,
    "latency": latency.measure,
    "memory": memory.measure,
    "footprint": footprint.measure,
    "servers": servers.measure,
    "notices": notices.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"{', '.join(PARTS)}; all by default")
    parser.add_argument(
        "--postgres", action="store_true", default=None, help="throughput, latency: use TEST_POSTGRES_URL"
    )
    parser.add_argument("--processes", type=int, choices=(1, 2), help="throughput, latency: bots at once")
    parser.add_argument("--seconds", type=int, help="throughput, latency: how long to play")
    parser.add_argument("--size", type=int, help="latency: matches in the large store; notices: how many")
    parser.add_argument("--rate", type=int, help="latency, notices: moves a second")
    parser.add_argument("--moves", type=int, help=f"memory: how many to play ({memory.MOVES:,})")
    options = {name: value for name, value in vars(parser.parse_args()).items() if value is not None}
    names = options.pop("parts") or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    for option, value in options.items():
        if value < 1:
            parser.error(f"--{option} must be at least 1")
        if deaf := [name for name in names if option not in inspect.signature(PARTS[name]).parameters]:
            parser.error(f"--{option} does not apply to {', '.join(deaf)}")
    if "postgres" in options and not os.environ.get("TEST_POSTGRES_URL"):
        parser.error("--postgres needs TEST_POSTGRES_URL: run this under .ci/with-postgres")
    return rig.run(partial(PARTS[name], **options) for name in names)


if __name__ == "__main__":
    sys.exit(main())
