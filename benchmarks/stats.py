"""`/leaderboard` and `/stats` with 100,000 finished matches in a server."""

import sys
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from functools import partial
from itertools import accumulate
from random import Random
from statistics import median

from sqlalchemy import Connection, insert

from benchmarks.load.rig import Figure, run, set_up
from bot.clock import DAY
from bot.matches.model import Match
from bot.store import tables
from tests.support.loopback import seeding
from tests.support.loopback.world import Channel, User

MATCHES = 100_000
PLAYERS = 5000
"""Player n plays about 1/n as often as the first, so that one has a very long history."""
CALLS = 50
MOST_SECONDS = 0.1


def history(channel: Channel) -> list[Match]:
    rng, began = Random(0), time.time() - DAY
    games = (seeding.played("lineoffour", 36, seed) for seed in range(100))
    patterns = [match for match in games if match.result and match.result.winner is not None]
    users = [User.number(number) for number in range(1, PLAYERS + 1)]
    shares = list(accumulate(1 / number for number in range(1, PLAYERS + 1)))
    matches: list[Match] = []
    while len(matches) < MATCHES:
        pair = rng.choices(users, cum_weights=shares, k=2)
        if pair[0] != pair[1]:
            matches.append(seeding.placed(rng.choice(patterns), channel, began, users=pair))
    return matches


def store(matches: list[Match], db: Connection) -> None:
    """The rows that finishing each match writes, in bulk. Ratings move by a fixed step."""
    guild, ladder = matches[0].guild, matches[0].ladder
    ratings: dict[int, int] = defaultdict(lambda: 1500)
    totals: dict[int, Counter[bool]] = defaultdict(Counter)
    meetings: dict[tuple[int, int], Counter[bool]] = defaultdict(Counter)
    results = []
    for sequence, match in enumerate(matches, start=1):
        for seat, (user, rival) in enumerate((match.people, match.people[::-1])):
            won = seat == match.result.winner
            ratings[user] += 3 if won else -3
            totals[user][won] += 1
            meetings[user, rival][won] += 1
            where = {"match_id": match.id, "user_id": user, "guild_id": guild, "ladder": ladder, "players": 2}
            results.append(
                where | {"sequence": sequence, "outcome": "win" if won else "loss", "rating": ratings[user]}
            )

    def tally(user: int, counts: Counter[bool]) -> dict[str, object]:
        return {"guild_id": guild, "user_id": user, "wins": counts[True], "losses": counts[False], "draws": 0}

    records = [
        tally(user, counts)
        | {"ladder": ladder, "streak": 0, "best_streak": 1, "rated_games": counts.total()}
        | {"rating": ratings[user], "mu": ratings[user] / 60, "sigma": 1.0}
        for user, counts in totals.items()
    ]
    rivals = [
        tally(user, counts) | {"opponent_id": rival, "computer": ""}
        for (user, rival), counts in meetings.items()
    ]
    seeding.store(db, matches)
    for table, rows in ((tables.results, results), (tables.records, records), (tables.rivals, rivals)):
        db.execute(insert(table), rows)


async def measure() -> AsyncIterator[Figure]:
    async with set_up() as rig:
        channel, busiest = rig.discord.channels[0], User.number(1)
        matches = history(channel)
        await rig.database.write(partial(store, matches))
        played = sum(busiest in match.people for match in matches)
        del matches
        await rig.start_bot()
        yield Figure(
            "Finished matches", f"{MATCHES:,} among {PLAYERS:,} players, {played:,} of them the caller's"
        )
        for command, proof in (("leaderboard", "← you"), ("stats", "Winning streak")):
            responses = [await rig.discord.command(busiest, channel, command) for _ in range(CALLS)]
            assert all(proof in response.message.text for response in responses), responses[0].message.text
            seconds = [response.seconds for response in responses]
            yield Figure(
                f"/{command}",
                f"median {median(seconds) * 1000:.0f} ms, worst of {CALLS} {max(seconds) * 1000:.0f} ms",
                f"under {MOST_SECONDS * 1000:.0f} ms",
                max(seconds) < MOST_SECONDS,
            )


if __name__ == "__main__":
    sys.exit(run([measure]))
