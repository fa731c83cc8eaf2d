"""A server's players below the cogs: the real services and jobs, and a courier that only takes notes."""

from itertools import count
from random import Random

from msgspec.structs import replace
from sqlalchemy import func, select

from bot.app import App
from bot.clock import MINUTE
from bot.features.tournaments import entries, rows
from bot.matches import changes, turns
from bot.matches.actions import agreements
from bot.matches.actions.challenges import Terms
from bot.matches.rows import matches
from bot.notices.courier import Sent
from bot.people import preferences
from bot.people.actor import Actor, Venue
from bot.settings import Settings
from bot.store import tables

GUILD, CHANNEL, HOST = 1, 2, 10**9
START = 1.8e9
_NEXT_DUE = select(func.min(tables.jobs.c.due))


class Notes:
    def __init__(self):
        self._ids = count(1000)
        self.letters = []
        """Each with its channel."""
        self.boards = []
        """The channel of each board that was posted."""
        self.threads = 0
        self.no_thread = None
        """What opening a thread raises."""

    def in_channel(self):
        return [letter for channel, letter in self.letters if channel == CHANNEL]

    def told(self, kind):
        return [
            user
            for _, each in self.letters
            for it in each.stories
            if isinstance(it.piece, kind)
            for user in each.users
        ]

    async def show_board(self, snapshot):
        if snapshot.match.board is None:
            self.boards.append(snapshot.match.channel)
        return snapshot.match.board or next(self._ids)

    async def show_bracket(self, bracket):
        return bracket.tournament.message or next(self._ids)

    async def open_thread(self, match, anchor):
        if self.no_thread:
            raise self.no_thread
        self.threads += 1
        return next(self._ids)

    async def send_letter(self, channel, letter):
        self.letters.append((channel, letter))
        return Sent(next(self._ids), len(letter.stories))

    async def delete(self, channel, message):
        pass

    def deletes_in_bulk(self, channel):
        return False

    def can_show(self, match):
        return True

    async def is_locked(self, thread, *, to_make_sure):
        return False

    async def has_left(self, guild, user):
        return False


def actor(user):
    return Actor(user, Venue(GUILD, CHANNEL))


class Club:
    def __init__(self, database_url, seed=1, step=MINUTE):
        """Time passes `step` seconds or more at once, so that jobs due close together share a step."""
        self._settings, self._rng, self._step = Settings(database_url=database_url), Random(seed), step
        self.now, self.notes = START, Notes()

    async def __aenter__(self):
        self.app = app = await App.open(self._settings, lambda: self.now, self._rng)
        app.employ(self.notes)
        app.employ_for(app.tournaments.feature, self.notes)
        await app.beat([0], 1, tolerance=0)
        return self

    async def __aexit__(self, *error):
        await self.app.close()

    async def restart(self, down=0):
        await self.app.close()
        self.now += down
        await self.__aenter__()

    async def wait(self, seconds):
        end = self.now + seconds
        await self.app.scheduler.tick()
        while self.now < end:
            due = await self.app.database.read(lambda db: db.scalar(_NEXT_DUE))
            self.now = min(end, max(self.now + self._step, due or end))
            await self.app.beat([0], 1)
            await self.app.scheduler.tick()

    async def open(self, form, players, *, start=True, **terms):
        cups = self.app.tournaments
        cup = (
            await cups.open(actor(HOST), "lineoffour", form, Terms(**terms), {"opening": "swap"})
        ).tournament.id
        for user in players:
            await cups.join(actor(user), cup)
        if start:
            await cups.start(actor(HOST), cup)
        return cup

    async def stored(self, cup):
        return await self.app.read(entries.load, cup)

    async def divisions(self, league, season):
        return await self.app.read(lambda tx: rows.divisions(tx.db, entries.load(tx, league), season))

    async def in_play(self):
        return await self.app.read(lambda tx: matches.open_in_server(tx.db, GUILD))

    async def turns_of(self, user):
        return await self.app.read(lambda tx: matches.waiting_on(tx.db, user))

    async def change(self, match, decide):
        return await self.app.write(changes.change, match.id, decide)

    async def move(self, match, move=None):
        return await self.change(match, lambda tx, it: turns.play(tx, it, move or it.state.legal_moves()[0]))

    async def finish(self, match, loser):
        """Both move, and then the loser resigns. With none, they agree a draw."""

        def decide(tx, match):
            while not all(seat.moved for seat in match.seats):
                match = turns.play(tx, match, match.state.legal_moves()[0])
            if loser:
                return agreements.resign(tx, match, loser)
            for seat in match.seats:
                match = agreements.propose(tx, match, seat.user, agreements.DRAW)
            return match

        return await self.change(match, decide)

    async def choose(self, user, **settings):
        await self.app.write(
            lambda tx: preferences.save_player(
                tx.db, user, replace(preferences.player(tx.db, user), **settings)
            )
        )
