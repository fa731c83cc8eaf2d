"""Kills the bot 200 times during many matches."""

import argparse
import sys
from collections.abc import AsyncIterator
from functools import partial
from random import Random

from benchmarks.load.rig import PATIENCE_SECONDS, Figure, run, set_up
from tests.support.loopback import crashes


async def measure(kills: int) -> AsyncIterator[Figure]:
    """Any loss raises an error."""
    layout = {"channels": crashes.CHANNELS, "global_limit": False, "log_size": None}
    async with set_up(deadline=PATIENCE_SECONDS, **layout) as rig:
        # The bot lives for a second or two, in which its usual pace would let few notices out.
        start_bot = partial(rig.start_bot, REQUESTS_PER_SECOND=1000)
        tally = await crashes.kill_repeatedly(rig.discord, rig.database, start_bot, kills, Random())
    yield Figure("Kills", str(kills))
    yield Figure("Moves, none lost, changed or doubled", f"{tally.moves:,} in {tally.matches:,} matches")
    yield Figure("  committed, but killed before the answer", f"{tally.unanswered:,}")
    yield Figure("Boards shown, all in step with the log", f"{tally.boards:,}")
    yield Figure("Notices, each showing once", f"{tally.notices:,}")
    yield Figure("  sent again with the same nonce", f"{tally.repeated_notices:,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", nargs="?", type=int, default=200)
    sys.exit(run([partial(measure, parser.parse_args().kills)]))
