"""Counts the taps in seeded two-player games of Clan Lines, played through the real cogs on simcord."""

import argparse
import asyncio
import tempfile
from collections import Counter
from random import Random

import simcord

from bot.workers import Workers
from tests.support.games import any_move, person_to_move, reload, tap_move
from tests.support.world import World


class Counted:
    """A person whose taps are counted. A menu takes two: one to open it, and one to pick."""

    def __init__(self, person, counts, kind):
        self.person, self.counts, self.kind = person, counts, kind

    async def tap(self, label, message):
        _label, _route, menu = message.control(label)
        self.counts[self.kind] += 2 if menu else 1
        return await self.person.tap(label, message)


async def count(world, games):
    taps, turns = Counter(), 0
    for seed in range(games):
        world.rng.seed(seed)
        match, rng = await world.start("clanlines", style="emoji"), Random(seed)
        while not match.result:
            move = any_move(match, rng)
            person = Counted(person_to_move(world, match), taps, str(move).partition(":")[0])
            await tap_move(world, person, match, move)
            match = await reload(world, match)
        turns += match.state.turn + 1
    print(f"{games} games, {turns} turns, {taps.total()} taps: {taps.total() / turns:.2f} a turn")
    print(", ".join(f"{kind} {number}" for kind, number in taps.most_common()))


async def main(games, folder):
    world = World(f"sqlite:///{folder}/taps.db", Workers(deep_processes=1))
    env = simcord.Env(await world.new_bot(), shard_count=1, settle_timeout=120, check_errors=False)
    await env.start()
    try:
        await world.furnish(env)
        await count(world, games)
    finally:
        await env.shutdown()
        await world.app.database.close()
        world.workers.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10)
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(parser.parse_args().games, temporary))
