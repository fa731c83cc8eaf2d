"""`python -m benchmarks.load [part …]` prints each figure beside its target, and fails if one is missed."""

import argparse
import sys

from benchmarks.load import latency, memory, notices, requests, rig, servers, throughput

PARTS = {
    "throughput": throughput.measure,
    "requests": requests.measure,
    "latency": latency.measure,
    "memory": memory.measure,
    "servers": servers.measure,
    "notices": notices.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"{', '.join(PARTS)}; all by default")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := set(names) - set(PARTS):
        parser.error(f"there is no part called {', '.join(unknown)}")
    return rig.run(PARTS[name] for name in names)


if __name__ == "__main__":
    sys.exit(main())
