"""Matches and tournaments made below the cogs, for tests that need a history rather than a game."""

from msgspec.structs import replace
from sqlalchemy import select

from bot.matches import changes
from bot.matches.actions import agreements, challenges, lobby
from bot.matches.game.registry import GAMES
from bot.matches.model import Options, Seat
from bot.people.actor import Venue
from bot.people.names import Name
from bot.store import tables


def begin(tx, players, *, guild=1, channel=2, parent=None, game="lineoffour", moved=True, **options):
    """A match under way, in this order of play. A player is a user's id or a computer's level.

    With `moved`, each person counts as having moved, which a rated result needs.
    """
    seats = [Seat(level=each) if isinstance(each, str) else Seat(each, moved=moved) for each in players]
    kind = GAMES[game].options_type
    own = kind(**{name: options.pop(name) for name in kind.__struct_fields__ if name in options})
    wanted = challenges.Challenge(game, seats, Options(first="seated", style="emoji", **options), own)
    match = challenges.draft(tx, wanted, Venue(guild, channel, parent), seats[0].user)
    return changes.save(tx, None, lobby.start(tx, match))


def resign(tx, match, user):
    return changes.change(tx, match.id, lambda tx, match: agreements.resign(tx, match, user))


def agree_draw(tx, match):
    for seat in match.playing:
        user = match.seats[seat].user
        match = changes.change(
            tx, match.id, lambda tx, match, user=user: agreements.propose(tx, match, user, agreements.DRAW)
        )
    return match


def finish(tx, *ranked, **options):
    """A finished match. The winner is named first, and the others resign from the last one up."""
    match = begin(tx, ranked, **options)
    for loser in ranked[:0:-1]:
        match = resign(tx, match, loser)
    return match


async def history(world, *games, **options):
    """Finished matches in the world's channel, each given as its people from the winner down."""
    where = {"guild": world.guild.id, "channel": world.channel.id}
    ranked = [[getattr(player, "id", player) for player in game] for game in games]
    finished = await world.app.write(lambda tx: [finish(tx, *game, **where, **options) for game in ranked])
    people = {player for game in games for player in game if hasattr(player, "name")}
    await world.app.names.keep([Name(world.guild.id, person.id, person.name) for person in people])
    return finished


async def set_log(world, match, notations):
    """Puts a match in the position after these moves."""
    log = tuple(notations)
    taken = await world.change(
        match.id,
        lambda tx, match: replace(match, play=match.play.with_log(log), version=match.version + 1),
        redraw=True,
    )
    await world.tick()
    return taken.match


def everything(db, *only):
    """Every row of these tables, or of all, by the table's name."""
    return {
        table.name: db.execute(select(table).order_by(*table.primary_key)).all()
        for table in only or tables.metadata.sorted_tables
    }


def totals(db):
    return everything(db, tables.results, tables.records, tables.rivals)
