"""Opening a match: a challenge, a table, a game against the computer, or a rematch."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.locales import _
from bot.matches import changes
from bot.matches.actions import lobby
from bot.matches.game.game import GameOptions
from bot.matches.game.registry import GAMES
from bot.matches.model import Match, Options, Seat, Status, Team
from bot.matches.remarks import NoThread
from bot.matches.rows import matches, results
from bot.matches.timing import IDLE_LIMIT
from bot.people import channels, pestering, preferences
from bot.people.actor import Venue
from bot.people.languages import public_code
from bot.people.person import FormerPlayer, mention, users_among
from bot.store import tables
from bot.store.jobs import JobKind
from bot.store.sql import new_id
from bot.store.transaction import Transaction


@dataclass(frozen=True, slots=True)
class Terms:
    """The shared options as a person asks for them. None leaves one to the server's default."""

    first: str = "random"
    clock: str | None = None
    thread: bool | None = None
    style: str | None = None
    practice: bool = False
    rated: bool = True
    vote: str = "1m"
    captains: bool = False
    private: bool = False

    def settled(self, tx: Transaction, guild: int | None) -> Options:
        if self.private:
            return Options(self.first, "off", self.style or "picture", practice=self.practice)
        server = preferences.server(tx.db, guild)
        return Options(
            first=self.first,
            clock=self.clock or server.clock,
            style=self.style or server.style,
            thread=server.threads if self.thread is None else self.thread,
            shares_channel=self.thread is False,
            practice=self.practice,
            rated=self.rated,
            vote=self.vote,
            captains=self.captains,
        )


@dataclass(frozen=True, slots=True)
class Challenge:
    game: str
    seats: Sequence[Seat]
    options: Options
    game_options: GameOptions
    private: bool = False


def draft(tx: Transaction, wanted: Challenge, venue: Venue, host: int | None) -> Match:
    if wanted.private:
        # Belonging to no server keeps it out of what other members and moderators can look up.
        venue = Venue(None, venue.channel, language=venue.language)
    preferences.remember_server(tx.db, venue.guild)
    game, options = GAMES[wanted.game], wanted.options
    if venue.visit:
        # Ratings belong to a server.
        options = replace(options, rated=False)
    threaded = options.thread and venue.guild is not None and venue.parent is None
    lacking = venue.no_threads_without
    if lacking:
        options = replace(options, shares_channel=True)
    match_id = new_id(tx.db, tables.matches, tx.now, tx.rng)
    if wanted.private:
        # No clock's job will ever look at it.
        tx.schedule(JobKind.EXPIRY, match_id, tx.now + IDLE_LIMIT)
    return Match(
        id=match_id,
        game=game.key,
        guild=venue.guild,
        channel=venue.channel,
        parent=venue.parent,
        visit=venue.visit,
        host=host,
        created=tx.now,
        options=options if game.practice else replace(options, practice=False),
        game_options=wanted.game_options,
        seats=tuple(wanted.seats),
        private=wanted.private,
        language=public_code(tx, venue),
        wants_thread=threaded and not lacking,
        remark=NoThread(lacking) if threaded and lacking else None,
    )


def usual_clock(tx: Transaction, venue: Venue, host: int, guest: int) -> str:
    channels.require_allowed(tx, venue)
    _check_guests(tx, [host, guest], host)
    return preferences.server(tx.db, venue.guild).clock


def _check_guests(tx: Transaction, users: list[int], host: int) -> None:
    if users.count(host) > 1:
        raise Refusal(_("You can't challenge yourself. Name someone else."), code="challenged-self")
    if len(set(users)) < len(users):
        raise Refusal(_("You named the same person twice. Name each opponent once."), code="named-twice")
    for guest in users:
        if guest != host and (unwelcome := _why_unwelcome(tx, host, guest)):
            instead = _("Leave out the opponent to open a table for anyone.")
            raise Refusal(f"{unwelcome} {instead}", code="not-taking-challenges")


def _why_unwelcome(tx: Transaction, host: int, guest: int) -> str | None:
    """A block reads just like a setting that holds for everyone."""
    wish = preferences.player(tx.db, guest).challenges
    if wish == "known" and not results.met_among(tx.db, host, [guest]):
        return _("{player} isn't taking challenges from people they haven't played.", player=mention(guest))
    if wish == "nobody" or pestering.blocking(tx.db, host, [guest]):
        return _("{player} isn't taking challenges right now.", player=mention(guest))
    if pestering.pings_today(tx.db, guest, host, tx.now) >= limits.PINGS_A_DAY:
        return _(
            "You've asked {player} enough for one day. Try again tomorrow, or let them challenge you.",
            player=mention(guest),
        )
    return None


def issue(tx: Transaction, wanted: Challenge, venue: Venue, host: int, score: tuple[int, ...] = ()) -> Match:
    """An invitation, a table if there are too few to play, or a game under way if nobody has to be asked."""
    if not wanted.private:
        channels.require_allowed(tx, venue)
    lobby.check_room(tx, host, hosting=True)
    _check_guests(tx, users_among(seat.user for seat in wanted.seats), host)
    for level in filter(None, (seat.level for seat in wanted.seats)):
        lobby.require_computer(GAMES[wanted.game], level)
    match = draft(tx, wanted, venue, host)
    match = replace(match, open_table=len(match.seats) not in match.kind.seats, score=score)
    _refuse_twin(tx, match, host)
    for guest in users_among(seat.user for seat in match.seats if not seat.accepted):
        pestering.note_ping(tx.db, match.id, guest, host, tx.now)
    return changes.save(tx, None, match if match.has_teams else lobby.start_if_ready(tx, match))


def _refuse_twin(tx: Transaction, match: Match, host: int) -> None:
    """The same invitation again is a double tap, or a nudge."""

    def offer(each: Match) -> object:
        return each.host, each.channel, each.game, each.seats, each.options, each.game_options

    if any(offer(each) == offer(match) for each in matches.open_for(tx.db, host, [Status.WAITING])):
        raise Refusal(
            _("That invitation is already out. Wait for an answer, or find it with `/games`."),
            code="already-invited",
        )


def _carried_over(tx: Transaction, team: Team | None, host: int) -> Team | None:
    """A side plays again unasked, so without those who are at their limit or have blocked the host."""
    if team is None:
        return None
    members = users_among(team.members)
    unwilling = pestering.blocking(tx.db, host, members)
    return replace(
        team, members=tuple(user for user in members if user not in unwilling and lobby.has_room(tx, user))
    )


def rematch(tx: Transaction, finished_id: int, user: int, venue: Venue) -> Match:
    """Invites the same players, the next one to start. If the invitation is out, this accepts it."""
    old = changes.load(tx, finished_id)
    if user not in old.people:
        raise Refusal(
            _(
                "Only its players can ask for a rematch. Start your own with `/{game} challenge`.",
                game=old.game,
            ),
            code="not-a-player",
        )
    offered = matches.load(tx.db, old.rematch) if old.rematch else None
    if offered and offered.status is Status.WAITING and not offered.has_teams:
        return changes.change(tx, offered.id, lambda tx, match: lobby.accept(tx, match, user))
    if offered and offered.status is not Status.FINISHED:
        raise Refusal(_("The rematch is already on. Find it with `/games`."), code="rematch-on")
    if any(isinstance(person, FormerPlayer) for person in old.people):
        raise Refusal(
            _("A player from that game is gone. Start a new one with `/{game} challenge`.", game=old.game),
            code="player-gone",
        )
    seats = [
        Seat(
            seat.user,
            seat.level,
            _carried_over(tx, seat.team, user),
            seat.emblem,
            accepted=seat.user in (None, user),
        )
        for seat in (*old.seats[1:], old.seats[0])
    ]
    wanted = Challenge(old.game, seats, replace(old.options, first="seated"), old.game_options, old.private)
    new = issue(tx, wanted, venue, user, results.score_between(tx.db, old, seats))
    changes.save(tx, old, replace(old, rematch=new.id))
    return new
