"""Runs a tournament through the cogs."""

from bot.features.tournaments.entries import REDRAW_DELAY
from bot.features.tournaments.rows import _decode
from bot.store import tables


class Cup:
    def __init__(self, world, host, players, message):
        self.world, self.host, self.message = world, host, message
        self.players = {player.id: player for player in players}

    @classmethod
    async def open(cls, world, host, players, *, start=True, **options):
        message = (await host.slash("tournament", **{"style": "emoji", **options})).message
        await world.at_once(*((player, message, "Join") for player in players))
        if start:
            await host.tap("Start", message)
        await world.wait(REDRAW_DELAY)
        return cls(world, host, players, message)

    async def stored(self):
        rows = await self.world.rows(tables.tournaments)
        every = [_decode(row["body"]) for row in rows]
        return next(each for each in every if each.message == self.message.id)

    async def in_play(self):
        identity = (await self.stored()).id
        return [
            each for each in await self.world.matches() if each.tournament == identity and not each.result
        ]

    def seated(self, match):
        return [self.players[seat.user] for seat in match.seats]

    async def resign(self, match, seat=1):
        await self.seated(match)[seat].slash(f"{match.game} resign", self.world.channel_of(match))

    async def draw(self, match):
        for player in self.seated(match):
            await player.slash(f"{match.game} draw", self.world.channel_of(match))

    async def play_out(self):
        """The first player wins every game that is left."""
        while games := await self.in_play():
            await self.resign(games[0])

    async def confirm(self, person, label):
        panel = (await person.tap(label, self.message)).message
        await person.tap(panel.labels[0], panel)
        await self.world.wait(REDRAW_DELAY)
