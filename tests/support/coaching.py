"""Matches in a given position, and puzzles solved through the service or by taps."""

from msgspec.structs import replace

from bot.games.lineoffour import puzzles
from bot.games.lineoffour.puzzle_service import PuzzleService
from bot.matches import changes
from bot.matches.play import Play
from bot.people.actor import Actor, Venue
from bot.workers import Pool
from rules.computer.puzzles import holding_move, solution
from tests.support import shortcuts


def actor_of(world, person, **details):
    return Actor(person.id, Venue(world.guild.id, world.channel.id), **details)


async def stored(world, person):
    return await world.app.read(puzzles.latest, person.id)


async def right_move(world, puzzle):
    return await world.workers.run(Pool.ERRAND, solution if puzzle.win_in else holding_move, puzzle.state)


async def solve_by_taps(world, person, panel):
    """Gives how many moves it took."""
    for moves in range(1, 5):
        await person.tap(str(await right_move(world, await stored(world, person))), panel)
        if "Solved" in panel.text:
            return moves
        assert "The computer answered" in panel.text
    raise AssertionError(panel.text)


async def solve_daily(world, person, *, misses=0, day=None):
    service, actor = PuzzleService(world.app), actor_of(world, person)
    puzzle = await service.begin_daily(actor, day)
    for _ in range(misses):
        right = await right_move(world, puzzle)
        await service.try_move(actor, puzzle.serial, next(m for m in puzzle.state.covers() if m != right))
    while not puzzle.is_solved:
        puzzle = (await service.try_move(actor, puzzle.serial, await right_move(world, puzzle))).puzzle
    return puzzle


async def under_way(world, log, players=None, *, setup=None, **options):
    """A match in the position after these moves, by default between ann and bob. Nothing is shown."""
    players = players or [world.ann.id, world.bob.id]
    where = {"guild": world.guild.id, "channel": 2}

    def play(tx):
        old = shortcuts.begin(tx, players, **where | options)
        moved = Play(old.kind, old.play.rules_version, old.setup | (setup or {}), tuple(log))
        return changes.save(tx, old, replace(old, play=moved))

    return await world.app.write(play)


async def finished_after(world, log, **options):
    """Ann resigns against bob after these moves."""
    return await world.app.write(shortcuts.resign, await under_way(world, log, **options), world.ann.id)
