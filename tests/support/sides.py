"""Team games set up through the services, for tests that need a position rather than a lobby."""

from msgspec.structs import replace

from bot.matches import turns
from bot.matches.actions import teams
from bot.matches.actions.challenges import Terms
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Tapped
from bot.matches.game.registry import GAMES
from bot.matches.play import Play
from bot.people.actor import Actor, Venue
from tests.support.games import reload


def acting(world, person):
    held = world.env.backend.get_member(world.guild.id, person.id).role_ids
    return Actor(person.id, Venue(world.guild.id, world.channel.id), tuple(held))


async def team_game(world, game, *sides, roles=(), log=(), cards=(), **terms):
    """Hosted by `world.host`, with the first side to start, after these moves and with these cards on top."""
    world.host = world.person("teacher")
    host, kind, matches = acting(world, world.host), GAMES[game], world.app.matches
    seats = teams.seats_for(kind, host.venue, [role.id for role in roles], len(sides) or None)
    wanted = Terms(**{"first": "me", "style": "emoji", **terms})
    ref = ById((await matches.challenge(host, game, seats, wanted, kind.options_type())).match.id)
    for key, side in zip(kind.team_keys, sides, strict=False):
        for member in side:
            await matches.join_side(acting(world, member), ref, key)
    match = (await matches.start(host, ref)).match
    setup = dict(match.setup)
    if cards:
        setup["deck"] = [card.value for card in cards] + setup["deck"][len(cards) :]
    play = Play(kind, match.play.rules_version, setup, tuple(log))
    await world.change(
        match.id, lambda tx, match: turns.begin_turn(tx, replace(match, play=play, version=99)), redraw=True
    )
    await world.wait(teams.REDRAW_DELAY)
    return await reload(world, match)


async def cast(world, match, person, notation):
    """A vote, below the cogs."""
    return await world.app.matches.play(acting(world, person), ById(match.id), Tapped(notation))


async def join_late(person, side):
    return await person.tap(f"Join {side}", (await person.tap("More…")).message)


async def let_in(world, person, side, *, by):
    """They ask on the board, and the captain agrees."""
    await join_late(person, side)
    await world.wait(teams.REDRAW_DELAY)
    await by.tap("Let them in", (await by.tap("Requests (1)")).message)
    await world.wait(teams.REDRAW_DELAY)


def slips_of(world, person):
    """The private messages that they have in the channel."""
    stored = world.env.backend.messages[world.channel.id].values()
    return [each for each in stored if each.is_ephemeral and each.visible_to(person.id)]


def load_dice(world, monkeypatch, *values):
    """The next dice to be thrown."""
    waiting, choice = list(values), world.rng.choice
    monkeypatch.setattr(
        world.rng,
        "choice",
        lambda among: waiting.pop(0) if isinstance(among, range) and waiting else choice(among),
    )
