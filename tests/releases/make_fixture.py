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
from tests.releases.support import label_for, make_guest_chat
from tests.support import coaching, drills, seeking
from tests.support.cups import Cup
from tests.support.games import FIRST_PLAYER_WINS, play_line, play_on, reload

LINE, CLANS = "lineoffour", "clanlines"


@pytest.fixture
def ids_from():
    return 0


class Maker:
    def __init__(self, world):
        self.world, self.names, self.panels, self.desks = world, {}, {}, {}

    async def open(self, name, command, *taps, as_guest=False, **options):
        """ann's command in a new channel, then some taps on its message."""
        world = self.world
        room = world.guild.create_text_channel(f"room-{len(self.names)}")
        if as_guest:
            make_guest_chat(world, room)
        world.now += 5
        await world.app.beat([0], 1)
        message = (await world.ann.slash(command, room, **options)).message
        for person, action in taps:
            await _tap(person, action, message)
        match = await world.match()
        self.names[match.id] = name
        return match

    async def duel(self, name, game=LINE, moves=(), **options):
        world = self.world
        accept = (world.bob, "accept")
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


async def _tap(person, action, message):
    return await person.tap(label_for(_controls(message), action), message)


async def _finished(make, world):
    ann, bob, cat = world.ann, world.bob, world.cat
    await make.open("expired", f"{LINE} challenge", opponent=bob)
    await make.open("declined", f"{CLANS} challenge", (bob, "decline"), opponent=bob)
    await make.duel("lost on time", moves=FIRST_PLAYER_WINS[:2], clock="5m")
    await make.duel("no-show", clock="5m")
    await world.wait(3 * DAY)
    await make.duel("won", moves=FIRST_PLAYER_WINS)
    await play_on(world, await make.duel("six, ended", variant="six", board="scrambled"))
    await play_on(world, await make.duel("clans, won", CLANS))
    await make.say(bob, await make.duel("resigned", moves=["4x7"]), "resign")
    drawn = await make.duel("drawn", CLANS)
    for person in (ann, bob):
        await make.say(person, drawn, "draw")
    await make.say(ann, await make.open("computer, resigned", f"{LINE} computer", first="them"), "resign")
    sides = [(ann, "side:*:Team Fox"), (bob, "side:*:Team Owl"), (ann, "start")]
    await make.say(bob, await make.open("teams, ended", f"{LINE} teams", *sides), "resign")
    erased = world.person("erased")
    await make.open("with an erased player", f"{LINE} challenge", (erased, "join"))
    panel = (await erased.slash("mydata")).message
    for action in ("mydata-confirm", "mydata-erase"):
        await _tap(erased, action, panel)
    await make.open("withdrawn", f"{LINE} challenge", (ann, "withdraw"), opponent=cat)


async def _waiting(make, world):
    """Each counts among the few invitations that ann may send someone in a day, so bob gets only two."""
    ann, bob, cat = world.ann, world.bob, world.cat
    await _tap(ann, "rematch", world.board_of(await make.duel("before a rematch", moves=FIRST_PLAYER_WINS)))
    make.names[(await world.match()).id] = "rematch"
    await make.open("invitation", f"{LINE} challenge", opponent=world.dan, opening="swap")
    await make.open("half accepted", f"{CLANS} challenge", (cat, "accept"), opponent=bob, opponent2=cat)
    await make.open("table", f"{CLANS} challenge", (cat, "clan:*:salmon"), (ann, "fill:*:easy"))
    await make.open("teams, joining", f"{LINE} teams", (bob, "side:*:Team Fox"), (cat, "side:*:Team Owl"))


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
    accepts = [(guest, "accept") for guest in guests.values()]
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
    sides = [(bob, "side:*:Team Fox"), (cat, "side:*:Team Fox"), (dan, "side:*:Team Owl"), (ann, "start")]
    await make.say(
        bob,
        await make.open("mid-vote", f"{LINE} teams", *sides, first="me", vote="1h"),
        "move",
        factors="4x7",
    )
    await make.open("captains", f"{LINE} teams", *sides, captains=True)
    await make.open("clan teams", f"{CLANS} teams", (bob, "side:*:Clan Stag"), (cat, "side:*:Clan Thistle"))
    await world.wait(3 * MINUTE)


async def _in_private(make, world):
    ann, bob = world.ann, world.bob
    desk = (await ann.slash(f"{LINE} computer", private=True, first="me")).message
    private = await world.match()
    make.names[private.id], make.desks[private.id] = "private", desk
    planned = await make.duel("planned", moves=["4x7"])
    make.keep("plan", ann, await make.say(ann, planned, "plan", moves="4x5 5x6"))
    more = make.keep("more", bob, await _tap(bob, "more", world.board_of(planned)))
    make.keep("analysis", bob, await _tap(bob, "analysis", more))
    make.keep("my turns", bob, await bob.tap("turns", (await bob.slash("games")).message))
    won = next(match for match in await world.matches() if make.names.get(match.id) == "won")
    make.keep("review", bob, await _tap(bob, "review", world.board_of(won)))


async def _in_a_guest_chat(make, world):
    match = await make.duel("guest chat", moves=FIRST_PLAYER_WINS[:2], as_guest=True)
    assert match.visit and len(match.log) == 2


async def _by_role(make, world):
    """Gives each role's holders. One of the first side's has voted, and the other has yet to tap."""
    sides = {"red": (world.bob, world.cat), "blue": (world.dan,)}
    roles = [world.guild.create_role(name) for name in sides]
    for role, holders in zip(roles, sides.values(), strict=True):
        for person in holders:
            world.env.backend.get_member(world.guild.id, person.id).role_ids.append(role.id)
    options = {"role1": roles[0], "role2": roles[1], "first": "me", "vote": "1h"}
    match = await make.open("by role", f"{LINE} teams", (world.ann, "start"), **options)
    await make.say(world.bob, match, "move", factors="4x7")
    await world.wait(MINUTE)
    assert (await reload(world, match)).ballot.votes == {world.bob.id: "4x7"}
    return {
        role.id: [each.id for each in holders] for role, holders in zip(roles, sides.values(), strict=True)
    }


async def _standing_orders(make, world):
    match = await make.duel("standing orders", CLANS)
    make.keep("orders", world.bob, await make.say(world.bob, match, "plan", first="high", second="low"))


async def _against_auto(make, world):
    """Gives ann's level, which a lost game and **Harder** have moved."""
    lost = await make.open("auto, lost", f"{LINE} computer", level="auto", first="me")
    await make.say(world.ann, lost, "move", factors="4x7")
    await make.say(world.ann, lost, "resign")
    await _tap(world.ann, "refit:*:1", world.board_of(await reload(world, lost)))
    again = await world.match()
    make.names[again.id] = "auto"
    assert again.strength != lost.strength
    return again.strength


async def _a_closed_class(make, world):
    """Gives its spreadsheet. Its tutor is cat."""
    tutor, learner = world.cat, world.ann
    await _tap(learner, "class-join", (await tutor.slash("class create", name="Last year")).message)
    work = (await tutor.slash("class homework", tables="8", questions=10)).message
    await drills.send(learner, await _tap(learner, "homework", work), 1, 1)
    await _tap(tutor, "class-close", (await tutor.slash("class close")).message)
    spreadsheet, marks = (await tutor.slash("class marks")).messages
    make.panels["closed class"] = {"user": tutor.id, "controls": _controls(marks)}
    return (await spreadsheet.file()).decode("utf-8-sig")


async def _a_league(world, people):
    """Everyone has moved, and the first of its three games is over."""
    earlier = {match.id for match in await world.matches()}
    league = await Cup.open(world, people[0], people, format="league")
    games = [match for match in await world.matches() if match.id not in earlier]
    for game in games:
        await play_line(world, game, FIRST_PLAYER_WINS[:2])
    await league.resign(await reload(world, games[0]))
    await world.wait(2 * MINUTE)
    return league


async def _seeking_and_blocking(make, world):
    make.keep("seeking", world.cat, await seeking.ask(world.cat, ladder="lineofsix"))
    await world.app.account.block(drills.acting(world, world.cat), world.dan.id)


async def _a_class(make, world):
    """Gives the markbook's spreadsheet."""
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.dan
    invitation = make.keep("class invitation", dan, await ann.slash("class create", name="Año 5"))
    for learner in (bob, cat):
        await _tap(learner, "class-join", invitation)
    work = make.keep("homework", bob, await ann.slash("class homework", tables="7", questions=10))
    await drills.send(bob, await _tap(bob, "homework", work), 1)
    lesson = (await ann.slash("class play")).message
    for person, action in ((bob, "class-here:*:1"), (cat, "class-here:*:1"), (ann, "class-deal")):
        await _tap(person, action, lesson)
    make.names[(await world.match()).id] = "in class"
    await _tap(bob, "class-here:*:1", make.keep("class games", cat, await ann.slash("class play")))
    spreadsheet, marks = (await ann.slash("class marks")).messages
    make.panels["marks"] = {"user": ann.id, "controls": _controls(marks)}
    return (await spreadsheet.file()).decode("utf-8-sig")


async def test_make_fixture(world, database_url):
    folder = Path(__file__).with_name(os.environ["RELEASE_FIXTURE"])
    assert not folder.exists(), "a release's fixture is never made again"
    make, ann = Maker(world), world.ann
    await ann.slash("settings", time_zone="London", quiet_hours="3-5")
    await world.dan.slash("settings", digest="8am", language="de")
    await world.restart(down=10 * MINUTE)
    manager = world.person("manager", manages=True)
    await manager.slash("server", clock="1d")
    for stage in (_finished, _active, _in_private, _in_a_guest_chat, _standing_orders, _waiting):
        await stage(make, world)
    level, roles = await _against_auto(make, world), await _by_role(make, world)
    closed_markbook = await _a_closed_class(make, world)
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
    cups["league"] = await _a_league(world, people[:3])
    await _seeking_and_blocking(make, world)
    # What a learner does outside the class's server is held back for a while.
    await drills.send(world.cat, await world.cat.slash_in_dm("practice"), 1)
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
        "roles": roles,
        "level": level,
        "markbook": markbook,
        "closed_markbook": closed_markbook,
        "tournaments": {name: _controls(cup.message) for name, cup in cups.items()},
        "tournament_channel": world.channel.id,
        "matches": [
            {
                "name": make.names.get(match.id, f"tournament game {match.id}"),
                "id": match.id,
                "channel": match.channel,
                "in_dm": world.env.backend.get_channel(match.channel).guild_id is None,
                "as_guest": match.visit is not None,
                "status": match.status,
                "moves": " ".join(match.log),
                "reason": export(match, 0)["reason"],
                "controls": make.controls_of(match),
            }
            for match in matches
        ],
    }
    folder.mkdir()
    (folder / "showing.json").write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n", "utf-8")
    copy_sqlite(sqlite_path(database_url), folder / "factorline.db")
