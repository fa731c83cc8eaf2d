"""Players who act through the services, for tests that are about what the bot then sends."""

from bot.features.account.players import PlayerChoices
from bot.matches.actions.challenges import Terms
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Tapped
from bot.matches.game.registry import GAMES
from bot.matches.model import Seat
from bot.people.actor import Actor, Venue
from bot.people.names import Name


class Remote:
    """Boards are shown by the job, as after a tap on a private panel."""

    def __init__(self, world):
        self.world = world

    def actor(self, person, match=None):
        venue = (
            Venue(match.guild, match.channel) if match else Venue(self.world.guild.id, self.world.channel.id)
        )
        return Actor(person.id, venue, on_private_panel=True)

    async def choose(self, person, **settings):
        await self.world.app.account.change_settings(self.actor(person), PlayerChoices(**settings))
        await self.world.tick()

    async def invite(self, host, *guests, game="lineoffour", channel=None, **terms):
        channel, app = channel or self.world.channel, self.world.app
        seats = [Seat(host.id), *(Seat(guest.id, accepted=False) for guest in guests)]
        terms = Terms(**{"first": "me", "style": "emoji", **terms})
        actor = Actor(host.id, Venue(channel.guild.id, channel.id))
        match = (await app.matches.challenge(actor, game, seats, terms, GAMES[game].options_type())).match
        await app.names.keep([Name(None, person.id, person.name) for person in (host, *guests)])
        return match

    async def do(self, person, deed, match, *arguments):
        """Calls that method of the match service."""
        done = await getattr(self.world.app.matches, deed)(
            self.actor(person, match), ById(match.id), *arguments
        )
        await self.world.tick()
        return getattr(done, "snapshot", done).match

    async def start(self, host, *guests, moves=(), **terms):
        match = await self.invite(host, *guests, **terms)
        for guest in guests:
            match = await self.do(guest, "accept", match)
        for notation in moves:
            mover = next(person for person in (host, *guests) if person.id == match.waits_on)
            match = await self.move(mover, match, notation)
        return match

    async def move(self, person, match, notation=None):
        """By default the first legal move."""
        match = (await self.world.look(match.id)).match
        return await self.do(person, "play", match, Tapped(notation or str(match.state.legal_moves()[0])))


def dms(world, person):
    return world.messages(person.user.dm_channel)


def pings(world, person):
    """The texts of all the notices and news that have pinged them."""
    return [shown.text for _, shown in world.notices if person.id in shown.pings]
