"""The conformance test: all that the shared code does for a game, asking only its `Game` what to expect."""

from contextlib import contextmanager
from itertools import combinations
from random import Random
from unittest.mock import patch

import pytest
from msgspec.structs import asdict

from bot import printing
from bot.client import Factorline
from bot.clock import MINUTE
from bot.errors import Refusal
from bot.features.account.players import PlayerChoices
from bot.features.tournaments import draw, entries
from bot.features.tournaments.model import KNOCKOUT
from bot.matches.actions.agreements import TAKEBACK
from bot.matches.actions.challenges import Terms
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Tapped
from bot.matches.actions.outcomes import Moved
from bot.matches.game import registry
from bot.matches.game.game import Game
from bot.matches.model import Ending, Options, Seat, Status
from bot.people.actor import Actor, Venue
from cogs.match import presenter
from tests.support.games import any_move, person_to_move, reload
from tests.toy.game import FullToy, Toy

TOYS = {"bare toy": Toy(), "full toy": FullToy()}


# The toys go first, so that the real games' runs would notice anything that they left behind.
@pytest.fixture(params=[*TOYS, *registry.GAMES])
def game(request):
    if request.param not in TOYS:
        yield registry.GAMES[request.param]
        return
    with patch.dict(registry.GAMES), patch.dict(registry.LADDERS):
        registry.register(TOYS[request.param])
        yield TOYS[request.param]
    presenter._PRESENTERS.pop(Toy.key, None)


@pytest.fixture
def bot_type(game):
    """Makes `world` wait for `game`, and load its extensions afresh for the games then registered."""
    return Factorline


async def test_the_shared_code_serves_a_game(game, world):
    for check in CHECKS:
        world.channel = world.guild.create_text_channel(check.__name__)
        await world.env.settle()
        await check(Table(world, game))


class Table:
    """One channel. What shows on a message goes through the cogs, and the rest through the services."""

    def __init__(self, world, game):
        self.world, self.game, self.matches, self.rng = world, game, world.app.matches, Random(0)
        self.people = [world.ann, world.bob, world.cat, world.dan][: min(3, game.most_seats)]
        self.commands = {command.name for command in world.bot.tree.get_command(game.key).commands}

    def actor(self, person):
        return Actor(person.id, Venue(self.world.guild.id, self.world.channel.id))

    def offered(self, command, option):
        return [
            choice.value for choice in self.world.bot.tree.get_command(command).get_parameter(option).choices
        ]

    async def begin(self, seats=None, **terms):
        seats = seats or [Seat(person.id) for person in self.people]
        terms = Terms(first="me", style="emoji", **terms)
        opened = await self.matches.challenge(
            self.actor(self.world.ann), self.game.key, seats, terms, self.game.options_type()
        )
        return opened.match

    async def shown(self, match):
        await self.world.redraw(match.id)
        await self.world.tick()
        return self.world.board_of(await reload(self.world, match))

    async def move(self, match):
        mover, move = person_to_move(self.world, match), any_move(match, self.rng)
        return await self.matches.play(self.actor(mover), ById(match.id, match.version), Tapped(str(move)))

    async def play(self, match, turns):
        last = match.state.turn + turns
        while match.result is None and match.state.turn < last:
            match = (await self.move(match)).snapshot.match
        return match

    async def resign(self, match, *people):
        for person in people:
            match = (await self.matches.resign(self.actor(person), ById(match.id))).match
        return match

    async def concede_to_ann(self, match):
        return await self.resign(match, *self.people[1:])


def routes(message, *actions):
    return [route for _, route, _ in message.controls if route.split(":")[1] in actions]


async def tap_route(person, message, route):
    return await person.tap(route.removeprefix("fl:"), message)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as refusal:
        yield
    assert refusal.value.code == code


async def declaration(table):
    game = table.game
    # Both kinds of option are stored, and exported, side by side.
    assert not set(game.options_type.__struct_fields__) & set(Options.__struct_fields__)
    assert {"challenge", "board", "rules", "resign", "draw", "export"} <= table.commands
    assert table.offered("leaderboard", "game") == list(registry.LADDERS)
    assert {*table.offered("tournament", "game"), *table.offered("print", "game")} <= set(registry.LADDERS)


async def challenge_moves_and_stale_taps(table):
    world, game = table.world, table.game
    match = await world.start(game.key, *table.people)
    assert match.status is Status.ACTIVE and match.started.rules_version == game.rules_version
    assert [seat.user for seat in match.seats] == [person.id for person in table.people]
    board, first = world.board_of(match), match
    while not match.log:
        await tap_route(world.ann, board, routes(board, "play", "step")[0])
        match = await reload(world, match)
    assert routes(board, "play", "step")
    await world.restart()
    table.matches = world.app.matches
    with refused("stale"):
        stale = ById(match.id, first.version)
        await table.matches.play(table.actor(person_to_move(world, match)), stale, Tapped(match.log[0]))
    with refused("not-your-turn"):
        waiting = table.people[match.state.to_move - 1]
        await table.matches.play(table.actor(waiting), ById(match.id), Tapped(match.log[0]))
    assert (await reload(world, match)).log == match.log
    await table.concede_to_ann(match)


async def front_door(table):
    ann, game = table.world.ann, table.game
    assert f"/{game.key} challenge" in (await ann.tap("All commands", (await ann.slash("help")).message)).text
    starts = routes((await ann.slash("play")).message, "solo")
    assert any(f":{game.key}:" in route for route in starts) == bool(game.computer)


async def own_options(table):
    for name, values in table.game.choices.items():
        for value in values:
            # A menu carries a number as text, and 0 for none.
            wanted = int(value) or None if value.isdigit() else value
            typed = {name: wanted} if wanted else {}
            match = await table.world.start(table.game.key, style="emoji", **typed)
            assert getattr(match.game_options, name) == wanted
            assert match.game_options == table.game.options_for(table.game.key, {name: value})
            assert all(
                note in table.world.board_of(match).text for note in table.game.notes(match.game_options)
            )
            await table.resign(match, table.world.bob)


async def whole_game_ratings_export_and_rematch(table):
    world, game = table.world, table.game
    match = await table.play(await table.begin(), turns=2000)
    outcome = match.state.outcome
    assert (match.result.reason, match.result.winner) == (Ending.PLAYED_OUT, outcome.winner)

    assert set(match.result.ratings) == set(range(len(table.people)))
    for seat, (before, after) in match.result.ratings.items():
        assert outcome.winner is None or (after > before) == (seat == outcome.winner)
    ranking = await world.app.records.leaderboard(table.actor(world.ann), match.ladder)
    assert {each.user for each in ranking.standings} == {person.id for person in table.people}
    assert game.title in (await world.ann.slash("stats")).text

    export = await (await world.ann.slash(f"{game.key} export")).message.json()
    assert (export["game"], export["moves"], export["reason"]) == (
        game.key,
        list(game.log_seen_by(match.log, 0)),
        outcome.reason,
    )
    assert export["options"].items() >= asdict(match.game_options).items()
    assert export.items() >= game.export(match.state.view(0), 0, match.emblems).items()

    await world.bob.tap("Rematch", await table.shown(match))
    again = await world.match()
    for person in set(table.people) - {world.bob}:
        again = (await table.matches.accept(table.actor(person), ById(again.id))).match
    assert again.status is Status.ACTIVE and again.game_options == match.game_options
    assert again.mover.user == world.bob.id and sum(again.score) == 1
    await table.concede_to_ann(again)


async def resignation_and_replay(table):
    world = table.world
    match = await table.play(await table.begin(), turns=len(table.people))
    if len(table.people) == 3:
        match = await table.resign(match, world.cat)
        assert match.playing == [0, 1] and match.mover.user == world.ann.id
        match = await table.play(match, turns=2)
        assert match.result or match.mover.user == world.ann.id
    await world.bob.slash(f"{match.game} resign")
    match = await reload(world, match)
    assert (match.result.reason, match.result.winner) == (Ending.RESIGNED, 0)
    assert ("Review" in world.board_of(match).labels) == bool(table.game.reviewer)
    replay = (await world.ann.tap("Replay", world.board_of(match))).message
    assert [each["filename"][-4:] for each in replay.raw.attachments] == [".gif"] * bool(table.game.artist)
    assert routes(replay, "frame")


async def timeout(table):
    world = table.world
    match = await table.play(await table.begin(clock="1m"), turns=len(table.people))
    await table.shown(match)
    await world.wait(MINUTE + 5)
    match = await reload(world, match)
    if len(table.people) == 2:
        assert (match.result.reason, match.result.winner) == (Ending.TIME, 1)
        return
    assert match.mover.user == world.bob.id
    assert match.playing == ([1, 2] if table.game.skipped_turn() is None else [0, 1, 2])
    await table.resign(match, *(table.people[seat] for seat in match.playing[1:]))


async def takeback(table):
    world, ann = table.world, table.actor(table.world.ann)
    match = await table.play(await table.begin(), turns=1)
    more = (await world.ann.tap("More…", await table.shown(match))).message
    assert ("Take back" in more.labels) == table.game.takebacks
    if table.game.takebacks:
        serial = (await table.matches.propose(ann, ById(match.id), TAKEBACK)).match.proposals[-1].serial
        for person in table.people[1:]:
            assert match.log
            match = (await table.matches.agree(table.actor(person), ById(match.id), serial)).match
        assert match.log == () and match.mover.user == world.ann.id
    else:
        with refused("no-takebacks"):
            await table.matches.propose(ann, ById(match.id), TAKEBACK)
    await table.concede_to_ann(match)


async def tournament(table):
    world, game, cups = table.world, table.game, table.world.app.tournaments
    assert set(game.ladders) <= set(table.offered("tournament", "game"))
    wishes = {name: list(values)[-1] for name, values in game.choices.items()}
    host, terms = table.actor(world.ann), Terms(style="emoji")
    opened = await cups.open(host, game.key, KNOCKOUT, terms, {"unheard-of": "option", **wishes})
    cup = opened.tournament.id
    for person in (world.ann, world.bob, world.cat):
        await cups.join(table.actor(person), cup)
    await cups.start(host, cup)
    for _round in range(2):
        await world.tick()
        match = await world.match()
        assert (match.game, match.tournament, match.status) == (game.key, cup, Status.ACTIVE)
        assert {name: str(getattr(match.game_options, name)) for name in wishes} == wishes
        match = await table.play(match, turns=2)
        match = await table.resign(match, person_to_move(world, match))
    await world.tick()
    ended = await world.app.read(entries.load, cup)
    assert draw.champions(ended) == [match.seats[1].user]


async def computer_and_hint(table):
    world, game = table.world, table.game
    assert ("computer" in table.commands) == bool(game.computer)
    with refused("no-such-computer"):
        await table.begin([Seat(world.ann.id), Seat(level="unheard-of")])
    opened = await table.begin([Seat(world.ann.id)])
    assert bool(routes(await table.shown(opened), "fill")) == bool(game.computer and game.most_seats > 2)
    with refused("no-such-computer"):
        await table.matches.add_computer(table.actor(world.ann), ById(opened.id), 1, "unheard-of")
    await table.resign(opened, world.ann)

    rival = Seat(level=game.computer.levels[0]) if game.computer else Seat(world.bob.id)
    match = await table.begin([Seat(world.ann.id), rival])
    if game.computer:
        await table.play(match, turns=1)
        await world.tick()
        match = await reload(world, match)
        assert match.state.turn == 2 and match.mover.user == world.ann.id
    assert ("Hint" in (await table.shown(match)).labels) == bool(game.coach and game.computer)
    asking = world.app.coach.hint(table.actor(world.ann), ById(match.id, match.version))
    if game.coach and game.computer:
        _match, advice = await asking
        assert advice.reason and advice.move in match.state.legal_moves()
    else:
        with refused("no-hints"):
            await asking
    await table.resign(match, world.ann)


async def practice(table):
    world = table.world
    outcome = await table.move(await table.begin(practice=True))
    match = outcome.snapshot.match
    assert match.options.practice == bool(match.questions) == bool(table.game.practice)
    if question := match.questions.get(world.ann.id):
        outcome = await table.matches.answer(table.actor(world.ann), ById(match.id), question.a * question.b)
        assert outcome.answered.correct
    assert isinstance(outcome, Moved) and len(outcome.snapshot.match.log) == 1
    await table.concede_to_ann(match)


async def tutorial(table):
    ann, game = table.world.ann, table.game
    panel = (await ann.slash(f"{game.key} rules")).message
    assert bool(routes(panel, "tutorial")) == bool(game.tutorial)
    for _lesson in game.tutorial.lessons() if game.tutorial else ():
        panel = (await tap_route(ann, panel, *routes(panel, "tutorial"))).message
    assert not routes(panel, "tutorial")
    assert bool(routes(panel, "solo")) == bool(game.tutorial and game.computer)


async def kit(table):
    game = table.game
    assert (game.key in table.offered("print", "game")) == bool(game.kit)
    if game.kit:
        assert (await (await table.world.ann.slash("print", game=game.key)).message.file()).startswith(
            b"%PDF"
        )
    else:
        with pytest.raises(ValueError, match="no kit"):
            printing.make_kit(game.key, "a4")


async def planning_and_confirming(table):
    world, game, ann = table.world, table.game, table.actor(table.world.ann)
    match = await table.begin()
    more = (await world.ann.tap("More…", await table.shown(match))).message
    assert bool(routes(more, "analysis")) == bool(game.planner)
    assert bool(routes(more, "orders")) == bool(game.steward)
    assert ("plan" in table.commands) == bool(game.planner or game.steward)

    await world.app.account.change_settings(ann, PlayerChoices(confirm=True))
    while isinstance(outcome := await table.move(match), Moved):
        match = outcome.snapshot.match
        if match.result:
            match = await table.begin()
    await world.app.account.change_settings(ann, PlayerChoices(confirm=False))
    assert outcome.snapshot.match.log == match.log and outcome.after == outcome.after.view(None)
    assert match.started.rules.throw(outcome.move, table.rng) == outcome.move
    await table.concede_to_ann(match)


def check_that_the_log_tells_no_more_than_the_view(game):
    """Moves that a reader can't tell apart on the board must read alike in their log."""
    rng, seats = Random(0), game.seats[0]
    state, log = game.rules.start(game.rules.deal(asdict(game.options_type()), seats, rng)), ()
    while state.outcome is None and len(log) < 60:
        moves = [game.rules.throw(move, rng) for move in state.legal_moves()[:8] * 2]
        for reader in (None, *range(seats)):
            seen = [
                (state.apply(move).view(reader), game.log_seen_by((*log, str(move)), reader))
                for move in moves
            ]
            for (view, told), (other_view, other_told) in combinations(seen, 2):
                assert view != other_view or told == other_told, f"{told[-1]} gives a secret away"
        move = rng.choice(moves)
        state, log = state.apply(move), (*log, str(move))


async def secrets(table):
    check_that_the_log_tells_no_more_than_the_view(table.game)
    if not isinstance(table.game, Toy):
        return
    world, bob = table.world, table.world.bob
    match = await table.play(await table.begin(), turns=len(table.people) + 1)
    board = await table.shown(match)
    await world.wait(3 * MINUTE)
    so_far = await bob.tap("Moves so far", (await bob.tap("More…", world.board())).message)
    desk = await bob.tap("turns", (await bob.slash("play")).message)
    export = str(await (await bob.slash(f"{match.game} export")).message.json())
    in_public = " ".join([board.text, *(each.text for each in world.messages()), world.notices[-1][1].text])

    def tickets_in(text):
        return {seat for seat, own in enumerate(match.state.tickets) for each in own if str(each) in text}

    assert tickets_in(in_public) == set()
    assert tickets_in(so_far.text) == tickets_in(desk.text) == tickets_in(export) == {match.seat_of(bob.id)}
    await table.concede_to_ann(match)


def test_a_game_whose_log_leaks_fails_to_conform():
    class Leaky(Toy):
        def log_seen_by(self, log, seat):
            return log

    with pytest.raises(AssertionError, match="gives a secret away"):
        check_that_the_log_tells_no_more_than_the_view(Leaky())


def test_a_log_is_hidden_unless_its_game_shows_it():
    assert Game.log_seen_by(Toy(), ("double:1:123456789",), 0) == ("?",)


CHECKS = (
    declaration,
    # Before any other match, so that the ratings and the score are of this one alone.
    whole_game_ratings_export_and_rematch,
    challenge_moves_and_stale_taps,
    front_door,
    own_options,
    secrets,
    resignation_and_replay,
    timeout,
    takeback,
    planning_and_confirming,
    tournament,
    computer_and_hint,
    practice,
    tutorial,
    kit,
)


def test_the_toy_leaves_no_trace():
    assert Toy.key not in {*registry.GAMES, *registry.LADDERS, *presenter._PRESENTERS, *printing.GAMES}
