"""Writes a release's fixture: `RELEASE_FIXTURE=<version> pytest tests/releases/make_fixture.py`.

It holds a match of every kind in every state, each in its own channel, a row in every table, and the controls
that were showing.
"""

import json
import os
from pathlib import Path

import pytest

from bot.clock import DAY, MINUTE
from bot.matches.export import export
from bot.matches.model import Status
from bot.store import tables
from bot.store.copies import copy_sqlite
from bot.store.sqlite import sqlite_path
from tests.support import coaching, drills
from tests.support.cups import Cup
from tests.support.games import FIRST_PLAYER_WINS, play_line, play_on, reload

LINE, CLANS = "lineoffour", "clanlines"


@pytest.fixture
def ids_from():
    return 0


class Maker:
    def __init__(self, world):
        self.world, self.names, self.panels, self.desks = world, {}, {}, {}

    async def open(self, name, command, *taps, **options):
        """ann's command in a new channel, then some taps on its message."""
        world = self.world
        room = world.guild.create_text_channel(f"room-{len(self.names)}")
        world.now += 5
        await world.app.beat([0], 1)
        message = (await world.ann.slash(command, room, **options)).message
        for person, label in taps:
            await person.tap(label, message)
        match = await world.match()
        self.names[match.id] = name
        return match

    async def duel(self, name, game=LINE, moves=(), **options):
        world = self.world
        accept = (world.bob, "Accept")
        match = await self.open(name, f"{game} challenge", accept, opponent=world.bob, first="me", **options)
        return await play_line(world, match, moves)

    async def say(self, person, match, command, **options):
        return await person.slash(f"{match.game} {command}", self.world.channel_of(match), **options)

    def keep(self, name, person, reply):
        self.panels[name] = {"user": person.id, "controls": _controls(reply.message)}
        return reply.message

    def controls_of(self, match):
        return _controls(self.desks.get(match.id) or self.world.board_of(match))


def _controls(message):
    return {label: route for label, route, _ in message.controls}


async def _finished(make, world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await make.open("expired", f"{LINE} challenge", opponent=bob)
    await make.duel("lost on time", moves=FIRST_PLAYER_WINS[:2], clock="5m")
    await make.duel("no-show", clock="5m")
    await world.wait(3 * DAY)
    await make.open("declined", f"{CLANS} challenge", (bob, "Decline"), opponent=bob)
    await make.duel("won", moves=FIRST_PLAYER_WINS)
    await play_on(world, await make.duel("six, ended", variant="six", board="scrambled"))
    await play_on(world, await make.duel("clans, won", CLANS))
    await make.say(bob, await make.duel("resigned", moves=["4x7"]), "resign")
    drawn = await make.duel("drawn", CLANS)
    for person in (ann, bob):
        await make.say(person, drawn, "draw")
    await make.say(ann, await make.open("computer, resigned", f"{LINE} computer", first="them"), "resign")
    sides = [(ann, "Join Team Fox"), (bob, "Join Team Owl"), (ann, "Start")]
    await make.say(bob, await make.open("teams, ended", f"{LINE} teams", *sides), "resign")
    erased = world.person("erased")
    await make.open("with an erased player", f"{LINE} challenge", (erased, "Join"))
    panel = (await erased.slash("mydata")).message
    for label in ("Erase my data…", "Yes, erase it all"):
        await erased.tap(label, panel)
    await make.open("withdrawn", f"{LINE} challenge", (ann, "Withdraw"), opponent=cat)


async def _waiting(make, world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await make.open("invitation", f"{LINE} challenge", opponent=bob, opening="swap")
    await make.open("half accepted", f"{CLANS} challenge", (cat, "Accept"), opponent=bob, opponent2=cat)
    await make.open("table", f"{CLANS} challenge", (cat, "Salmon"), (ann, "Computer (easy)"))
    await make.open("teams, joining", f"{LINE} teams", (bob, "Join Team Fox"), (cat, "Join Team Owl"))
    await ann.tap("Rematch", world.board_of(await make.duel("before a rematch", moves=FIRST_PLAYER_WINS)))
    make.names[(await world.match()).id] = "rematch"


async def _active(make, world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.dan
    await make.duel("just begun", clock="off")
    await make.duel("swap on offer", moves=["4x7"], opening="swap", style="emoji", clock="7d")
    await make.duel("split", moves=["4"], opening="split", board="scrambled", rated=False)
    await make.duel("in a thread", moves=["4x7"], thread=True)
    await play_on(world, await make.duel("six", variant="six"), moves=12)
    await make.say(bob, await make.duel("draw on offer", moves=["4x7"]), "draw")
    await make.say(ann, await make.duel("takeback asked", moves=["4x7"]), "takeback")
    asked = await make.duel("question open", practice=True)
    make.keep("second try", ann, await make.say(ann, asked, "move", factors="4x7=1"))
    await make.say(
        ann, await make.duel("clans, question open", CLANS, practice=True), "roll", first="high", second="low"
    )
    await make.duel("real dice", CLANS, dice="own")
    guests = {"opponent": bob, "opponent2": cat, "opponent3": dan}
    accepts = [(guest, "Accept") for guest in guests.values()]
    four = await make.open("four clans, one gone", f"{CLANS} challenge", *accepts, **guests)
    await make.say(dan, four, "resign")
    four = await reload(world, four)
    while not (four.state.card_plays() and four.state.roll):
        four = await play_on(world, four, moves=1, seed=len(four.log))
        assert four.result is None, "the game ended before anyone could play a card"
    holder = next(person for person in (ann, bob, cat) if person.id == four.mover.user)
    make.keep("hand", holder, await make.say(holder, four, "hand"))
    await make.open("computer clans", f"{CLANS} computer", opponents=2, level="hard", squares="anywhere")
    await ann.slash_in_dm(f"{LINE} computer", first="me")
    make.names[(await world.match()).id] = "computer, in a DM"
    sides = [(bob, "Join Team Fox"), (cat, "Join Team Fox"), (dan, "Join Team Owl"), (ann, "Start")]
    await make.say(
        bob,
        await make.open("mid-vote", f"{LINE} teams", *sides, first="me", vote="1h"),
        "move",
        factors="4x7",
    )
    await make.open("captains", f"{LINE} teams", *sides, captains=True)
    await make.open("clan teams", f"{CLANS} teams", (bob, "Join Clan Stag"), (cat, "Join Clan Thistle"))
    await world.wait(3 * MINUTE)


async def _in_private(make, world):
    ann, bob = world.ann, world.bob
    desk = (await ann.slash(f"{LINE} computer", private=True, first="me")).message
    private = await world.match()
    make.names[private.id], make.desks[private.id] = "private", desk
    planned = await make.duel("planned", moves=["4x7"])
    make.keep("plan", ann, await make.say(ann, planned, "plan", moves="4x5 5x6"))
    more = make.keep("more", bob, await bob.tap("More…", world.board_of(planned)))
    make.keep("analysis", bob, await bob.tap("Analysis board", more))
    make.keep("my turns", bob, await bob.tap("turns", (await bob.slash("games")).message))
    won = next(match for match in await world.matches() if make.names.get(match.id) == "won")
    make.keep("review", bob, await bob.tap("Review", world.board_of(won)))


async def _a_class(make, world):
    """Gives the markbook's spreadsheet."""
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.dan
    invitation = make.keep("class invitation", dan, await ann.slash("class create", name="Año 5"))
    for learner in (bob, cat):
        await learner.tap("Join class", invitation)
    work = make.keep("homework", bob, await ann.slash("class homework", tables="7", questions=10))
    await drills.send(bob, await bob.tap(work.labels[0], work), 1)
    lesson = (await ann.slash("class play")).message
    for person, label in ((bob, "I'm here"), (cat, "I'm here"), (ann, "Deal")):
        await person.tap(label, lesson)
    make.names[(await world.match()).id] = "in class"
    await bob.tap("I'm here", make.keep("class games", cat, await ann.slash("class play")))
    spreadsheet, marks = (await ann.slash("class marks")).messages
    make.panels["marks"] = {"user": ann.id, "controls": _controls(marks)}
    return (await spreadsheet.file()).decode("utf-8-sig")


async def test_make_fixture(world, database_url):
    folder = Path(__file__).with_name(os.environ["RELEASE_FIXTURE"])
    folder.mkdir()
    make, ann = Maker(world), world.ann
    await ann.slash("settings", time_zone="London", quiet_hours="3-5")
    await world.dan.slash("settings", digest="8am", language="de")
    await world.restart(down=10 * MINUTE)
    manager = world.person("manager", manages=True)
    await manager.slash("server", clock="1d")
    for stage in (_finished, _waiting, _active, _in_private):
        await stage(make, world)
    await manager.slash("server", puzzle_channel=world.channel)
    make.panels["daily puzzle"] = {"user": world.bob.id, "controls": _controls(world.board())}
    await coaching.solve_daily(world, world.cat)
    markbook = await _a_class(make, world)
    people = [ann, world.bob, world.cat, world.dan]
    cups = {"ended": await Cup.open(world, ann, people[:3])}
    await cups["ended"].play_out()
    cups["knockout"] = await Cup.open(world, ann, people)
    cups["round robin"] = await Cup.open(world, ann, people[:3], format="round-robin", game=CLANS)
    cups["signing up"] = await Cup.open(world, ann, people[:3], start=False)
    make.keep("practice", ann, await drills.send(ann, await ann.slash("practice"), 1))
    for name in (
        "play",
        "games",
        "lineoffour puzzle",
        "settings",
        "help",
        "stats",
        "leaderboard",
        "progress",
        "mydata",
    ):
        make.keep(name, ann, await ann.slash(name))
    world.ticks = False
    await make.open("computer to move", f"{LINE} computer", first="them", level="medium")

    matches = await world.matches()
    assert {match.status for match in matches} == set(Status)
    assert not [name for name, table in tables.metadata.tables.items() if not await world.rows(table)]
    record = {
        "now": world.now,
        "guild": world.guild.id,
        "people": [person.id for person in people],
        "panels": make.panels,
        "markbook": markbook,
        "tournaments": {name: _controls(cup.message) for name, cup in cups.items()},
        "tournament_channel": world.channel.id,
        "matches": [
            {
                "name": make.names.get(match.id, f"tournament game {match.id}"),
                "id": match.id,
                "channel": match.channel,
                "in_dm": world.env.backend.get_channel(match.channel).guild_id is None,
                "status": match.status,
                "moves": " ".join(match.log),
                "reason": export(match, 0)["reason"],
                "controls": make.controls_of(match),
            }
            for match in matches
        ],
    }
    (folder / "showing.json").write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n", "utf-8")
    copy_sqlite(sqlite_path(database_url), folder / "factorline.db")
