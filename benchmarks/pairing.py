"""**Find me a game** among 5,000 who have asked."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from functools import partial
from random import Random

from sqlalchemy import Connection, func, select

from benchmarks.load.rig import OWN_SPEED, Figure, Rig, processor_seconds, run, set_up
from benchmarks.load.traffic import spread
from bot.features.pairing import rows
from bot.features.pairing.model import Request
from bot.matches.rows import results
from bot.people import preferences
from bot.store import jobs, tables
from tests.support.loopback import seeding
from tests.support.loopback.table import control_for, newcomer
from tests.support.loopback.world import Channel

ASKED = 5000
CHANNELS = 10
ROUNDS = 30
PAUSE_SECONDS = 0.05
MOST_SECONDS = 0.25


def all_ask(channels: list[Channel], challenges: str, db: Connection) -> None:
    """Every request is due at once, as after a long outage."""
    rng, now, guild = Random(0), time.time(), channels[0].guild_id
    preferences.remember_server(db, guild)
    for _ in range(ASKED):
        user, rating, channel = int(newcomer()), round(rng.gauss(1500, 150)), rng.choice(channels).id
        preferences.save_player(db, user, preferences.Player(challenges=challenges))
        results.save_record(db, guild, "lineoffour", user, results.Record(rating, 25.0, 8.0))
        rows.save(db, Request(user, guild, "lineoffour", "3d", 5, rating, channel, "en", now, True, now))
    jobs.request(db, jobs.JobKind.PAIRING, guild, now)


async def others_play(rig: Rig, channel: Channel) -> list[float]:
    """Each starts a private game from `/play`, and makes its first tap."""
    waits = []
    for _ in range(ROUNDS):
        user = newcomer()
        answer = await rig.discord.command(user, channel, "play")
        waits.append(answer.seconds)
        for action in ("solo", "step"):
            await asyncio.sleep(PAUSE_SECONDS)
            answer = await rig.discord.tap(user, answer.message, control_for(answer.message, action))
            waits.append(answer.seconds)
    return waits


async def newcomers_ask(rig: Rig, channels: list[Channel]) -> list[float]:
    waits = []
    for channel in channels:
        answer = await rig.discord.command(user := newcomer(), channel, "play")
        for action in ("seek", "seek-ask"):
            answer = await rig.discord.tap(user, answer.message, control_for(answer.message, action))
        waits.append(answer.seconds)
    return waits


async def measure(challenges: str, crowd: str) -> AsyncIterator[Figure]:
    async with set_up(channels=CHANNELS, **OWN_SPEED) as rig:
        bot, channels = await rig.start_bot(), rig.discord.channels
        await others_play(rig, channels[0])
        yield Figure("Others' commands and taps, alone", spread(await others_play(rig, channels[0])))
        await seeding.write(rig.database, partial(all_ask, channels, challenges))
        began, used = time.time(), processor_seconds(bot.pid)
        waits = await others_play(rig, channels[0])
        yield Figure(
            f"  beside {ASKED} {crowd}", spread(waits), f"under {MOST_SECONDS} s", max(waits) < MOST_SECONDS
        )
        looked_at = select(func.count()).where(tables.game_requests.c.due > began)
        paired = select(func.count()).where(tables.matches.c.guild_id == channels[0].guild_id)
        looks, games = await rig.database.scan(lambda db: (db.scalar(looked_at), db.scalar(paired)))
        seconds, used = time.time() - began, processor_seconds(bot.pid) - used
        yield Figure(
            "  meanwhile", f"{looks} looks and {games} games in {seconds:.0f} s, {used:.1f} s of processor"
        )
        asking = await newcomers_ask(rig, channels)
        yield Figure("Start looking, until its answer", spread(asking), "under 1 s", max(asking) < 1)


if __name__ == "__main__":
    crowds = {"anyone": "who can be paired", "known": "who take no strangers"}
    sys.exit(run(partial(measure, *each) for each in crowds.items()))
