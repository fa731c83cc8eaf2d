"""Scripted positions of Clan Lines."""

from msgspec.structs import replace

from bot.matches import changes
from bot.matches.play import Play
from bot.store.jobs import JobKind
from rules.clanlines.parts import Card
from tests.support.games import reload


def turn(row, column, letter):
    dice = ":".join("high" if number > 6 else "low" for number in (row, column))
    return [f"roll:{dice}:{row}x{column}", f"place:{row}x{column}:{letter}"]


def bring_on(*squares_by_seat):
    """The log in which each seat's five pieces come on at these squares."""
    rounds = zip("ABCDE", *squares_by_seat, strict=True)
    return [move for letter, *squares in rounds for at in squares for move in turn(*at, letter)]


ANN = [(9, 3), (9, 4), (9, 5), (2, 11), (12, 12)]
BOB = [(1, 1), (3, 7), (5, 2), (7, 10), (11, 6)]
ALL_ON = bring_on(ANN, BOB)
"""Both have five pieces on, and ann has won the top card."""


async def arrange(world, log, *cards, people=(), **options):
    """A match after these moves, with these cards on top of the deck."""
    match = await world.start("clanlines", *people, **options)
    top = [card.value for card in cards or [Card.REMOVE]]
    setup = {**match.setup, "deck": top + match.setup["deck"][len(top) :]}
    play = Play(match.kind, match.play.rules_version, setup, tuple(log))

    def script(tx):
        changes.change(tx, match.id, lambda tx, match: replace(match, play=play, version=99))
        tx.schedule(JobKind.BOARD, match.id)

    await world.app.write(script)
    await world.tick()
    return await reload(world, match)
