"""A roll call, from which a tutor deals those present into quiz games."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from msgspec.structs import replace

from bot.errors import Refusal
from bot.features.classes import access, limits, marks, members, rows
from bot.features.classes.access import ClassRef, Purpose
from bot.features.classes.measures import secure_count
from bot.features.classes.model import Class, ClassGames, Register
from bot.locales import _
from bot.matches import changes
from bot.matches.actions import challenges, lobby, referee
from bot.matches.actions.challenges import Challenge, Terms
from bot.matches.game.game import Game
from bot.matches.game.registry import LADDERS, game_of
from bot.matches.match_news import Dealt
from bot.matches.model import Ending, Match, Seat
from bot.matches.rows import matches
from bot.matches.timing import is_slow
from bot.people import channels, news
from bot.people.actor import Actor, Venue
from bot.store import tables
from bot.store.jobs import JobKind
from bot.store.sql import new_id
from bot.store.transaction import Transaction

_TIME_FOR_THREADS = 5
"""Seconds before the players are pinged, so that the ping can lead to their table."""


@dataclass(frozen=True, slots=True)
class GamesOverview:
    games: ClassGames
    group: Class
    present: Sequence[int]
    matches: Sequence[Match]

    @property
    def comes_down(self) -> bool:
        """Whether to post it afresh, under the last of the threads."""
        return self.games.buried and not any(match.wants_thread for match in self.matches)

    @property
    def is_over(self) -> bool:
        return all(match.result for match in self.matches) if self.games.matches else self.games.called_off


def _overview(tx: Transaction, games: ClassGames) -> GamesOverview:
    sound = [match for match in matches.load_many(tx.db, games.matches).values() if not match.is_damaged]
    return GamesOverview(games, access.load(tx, games.class_id), rows.present(tx.db, games.id), sound)


def _saved(tx: Transaction, games: ClassGames) -> GamesOverview:
    rows.save_games(tx.db, games)
    return _overview(tx, games)


def _load(tx: Transaction, games_id: int, *, roll_call: bool) -> ClassGames:
    games = rows.load_games(tx.db, games_id)
    if games is None or games.called_off:
        raise Refusal(_("That is over now. A tutor can start again with `/class play`."), code="games-over")
    if roll_call and games.matches:
        raise Refusal(_("The tables have been dealt. Join the next round, or try `/practice`."), code="dealt")
    return games


def open_roll_call(
    tx: Transaction,
    actor: Actor,
    ref: ClassRef,
    ladder: str,
    by_level: bool,
    clock: str,
    options: dict[str, str | int],
) -> GamesOverview:
    group, venue = access.find(tx, actor, ref, Purpose.TEACH).group, actor.venue
    channels.require_allowed(tx, venue)
    if venue.parent is not None or venue.no_threads_without:
        raise Refusal(
            _(
                "Each table needs a thread of its own. Use a channel, not a thread, where I have the "
                "**Create Public Threads** and **Send Messages in Threads** permissions."
            ),
            code="no-threads",
        )
    game = game_of(ladder)
    if strays := [
        name for name in options if name not in game.choices and not (name == "rounds" and game.short_rounds)
    ]:
        raise Refusal(
            _(
                "{title} has no `{option}`. Leave it out, and try again.",
                title=LADDERS[ladder],
                option=strays[0],
            ),
            code="no-such-option",
        )
    if rows.count_games(tx.db, group.id) >= limits.ROUNDS_AT_ONCE:
        raise Refusal(
            _(
                "A class can have up to {most} rounds of games going. "
                "End one with the button on its message.",
                most=limits.ROUNDS_AT_ONCE,
            ),
            code="too-many-rounds",
        )
    games_id = new_id(tx.db, tables.class_games, tx.now, tx.rng)
    tx.schedule(JobKind.CLASS_GAMES, games_id, tx.now + limits.ROLL_CALL_LIFE)
    return _saved(
        tx,
        ClassGames(
            games_id, group.id, group.guild, venue.channel, tx.now, ladder, by_level, clock, options=options
        ),
    )


def note_message(tx: Transaction, games_id: int, message: int, came_down: bool = False) -> None:
    if games := rows.load_games(tx.db, games_id):
        if games.message:
            tx.schedule(JobKind.DELETE_MESSAGE, games.message, channel=games.channel)
        rows.save_games(tx.db, replace(games, message=message, buried=games.buried and not came_down))


def places_kept(tx: Transaction, user: int) -> int:
    return len(rows.roll_calls_answered(tx.db, user))


def attend(tx: Transaction, actor: Actor, games_id: int, is_present: bool) -> GamesOverview:
    games = _load(tx, games_id, roll_call=True)
    access.require_learner(tx, access.load(tx, games.class_id), actor)
    present = rows.present(tx.db, games_id)
    if is_present and actor.user not in present:
        lobby.check_room(tx, actor.user)
        if len(present) >= limits.PLAYERS:
            raise Refusal(
                _(
                    "This round is full: it takes up to {most}. Ask your tutor for another.",
                    most=limits.PLAYERS,
                ),
                code="round-full",
            )
    rows.set_present(tx.db, games, actor.user, is_present)
    return _overview(tx, games)


def join_and_attend(
    tx: Transaction, actor: Actor, games_id: int, class_id: int, handle: str
) -> tuple[Register, bool]:
    """And whether they have a place. Joining stands even if the round is over or full."""
    roll = members.join(tx, actor, class_id, handle)
    try:
        attend(tx, actor, games_id, True)
    except Refusal:
        return roll, False
    tx.schedule(JobKind.CLASS_GAMES, games_id)
    return roll, True


def split(players: Sequence[int], most: int, rng: Random) -> list[list[int]]:
    """As few tables as will do, as even as can be, with neighbours together.

    Everyone sees the tables. So lots decide who is at a smaller one, and the order of tables and seats.
    """
    count = -(-len(players) // most)
    sizes = [(len(players) + index) // count for index in range(count)]
    left = list(players)
    dealt = [[left.pop(rng.randrange(len(left)))] for size in sizes if size == 1]
    sizes = sizes[len(dealt) :]
    rng.shuffle(sizes)
    for size in sizes:
        dealt.append(rng.sample(left[:size], size))
        del left[:size]
    rng.shuffle(dealt)
    return dealt


def _level(tx: Transaction, class_id: int, user: int) -> int:
    """How many facts are secure, less those that have been met and aren't."""
    recent, _histories = marks.facts_of(tx.db, class_id, user)
    return 2 * secure_count(recent) - len(recent)


def _seats(game: Game, table: Sequence[int]) -> list[Seat]:
    seats, short = [Seat(user) for user in table], game.seats[0] - len(table)
    if short <= 0:
        return seats
    if game.computer is None:
        raise Refusal(_("One more player is needed to fill the tables."), code="too-few-players")
    return seats + [Seat(level=game.computer.levels[0])] * short


def deal(tx: Transaction, actor: Actor, games_id: int) -> GamesOverview:
    games = _load(tx, games_id, roll_call=True)
    access.find(tx, actor, games.class_id, Purpose.TEACH)
    players, game = rows.present(tx.db, games_id), game_of(games.ladder)
    if len(players) < 2:
        raise Refusal(
            _("It takes at least two. Ask your learners to tap **I'm here** first."), code="too-few-players"
        )
    tx.rng.shuffle(players)
    if games.by_level:
        players.sort(key=partial(_level, tx, games.class_id))
    options = Terms(clock=games.clock, thread=True, practice=True, rated=False).settled(tx, games.guild)
    venue, started = Venue(games.guild, games.channel, language=actor.venue.language), []
    wishes = {**game.fair_choices, "rounds": game.short_rounds, **games.options}
    for table in split(players, game.most_seats, tx.rng):
        wanted = Challenge(game.key, _seats(game, table), options, game.options_for(games.ladder, wishes))
        match = challenges.draft(tx, wanted, venue, None)
        started.append(changes.save(tx, None, lobby.start(tx, replace(match, class_games=games_id))).id)
        news.post(tx, Dealt(match.id), table, games.guild, _TIME_FOR_THREADS, slow=is_slow(match))
    rows.clear_attendance(tx.db, games_id)
    return _saved(tx, replace(games, matches=tuple(started), buried=True))


def check_ending(tx: Transaction, actor: Actor, games_id: int) -> ClassGames:
    games = _load(tx, games_id, roll_call=False)
    access.find(tx, actor, games.class_id, Purpose.TEACH)
    return games


def end(tx: Transaction, actor: Actor, games_id: int) -> None:
    """Games in play are cancelled, so nobody loses. Their answers still count."""
    games = check_ending(tx, actor, games_id)
    for match_id in games.matches:
        changes.change(tx, match_id, partial(referee.cancel, reason=Ending.CLASS_OVER), redraw=True)
    rows.save_games(tx.db, replace(games, called_off=True))
    tx.schedule(JobKind.CLASS_GAMES, games_id)


def look(tx: Transaction, games_id: int) -> GamesOverview | None:
    """For the job. A roll call that was never dealt lapses."""
    games = rows.load_games(tx.db, games_id)
    if games and not games.matches and tx.now >= games.created + limits.ROLL_CALL_LIFE:
        return _saved(tx, replace(games, called_off=True))
    return _overview(tx, games) if games else None
