"""Who plays for which side of a team game. `joining` has who may join, and `voting` how a side decides.

A side is kept by whoever plays for it or opens its cards, even after leaving. Only someone who erases their
data is forgotten, and so could then join another side.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot import limits
from bot.errors import Refusal
from bot.locales import _, either
from bot.matches import turns
from bot.matches.actions import lobby
from bot.matches.game.game import Game
from bot.matches.model import JoinRequest, Match, Question, Seat, Status, Team
from bot.people.actor import Venue
from bot.people.person import Person, mention
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction

T = TypeVar("T")

REDRAW_DELAY = 2.0
"""Votes and joins within this many seconds share one edit of the board."""


def team_name(key: str) -> str:
    return _(key)


def seats_for(game: Game, venue: Venue, roles: Sequence[int], count: int | None = None) -> list[Seat]:
    """A side for each role, or else `count` that are joined by button."""
    everyone = venue.require_server(
        _("Team games work only in a server, not in a DM. Try it in a channel there.")
    )
    if len(roles) == 1 or len(set(roles)) < len(roles) or everyone in roles:
        raise Refusal(
            _(
                "Name at least two different roles, each once and none of them @everyone. "
                "Or leave them all out for Join buttons."
            ),
            code="bad-roles",
        )
    if roles and count not in (None, len(roles)):
        raise Refusal(
            _("Name one role for each side, or leave them all out for Join buttons."),
            code="bad-roles",
        )
    wanted: Sequence[int | None] = roles or [None] * (count or game.seats[0])
    emblems = iter(game.emblems)
    return [
        Seat(team=Team(key, role=role), emblem=next(emblems, None))
        for key, role in zip(game.team_keys, wanted, strict=False)
    ]


def _one_side_only() -> Refusal:
    return Refusal(
        _("Nobody plays on both sides, and you started on the other one. Play for that team."),
        code="one-side",
    )


def without(by_user: Mapping[int, T], user: int) -> dict[int, T]:
    return {other: value for other, value in by_user.items() if other != user}


def redraw(tx: Transaction, match: Match, *, merged: bool = True) -> None:
    """A team game's board waits a moment for more taps. Any other is redrawn at once."""
    tx.schedule(JobKind.BOARD, match.id, tx.now + (REDRAW_DELAY if merged and match.has_teams else 0))


def _set_members(match: Match, seat: int, members: tuple[Person, ...]) -> Match:
    team = match.seats[seat].team
    assert team is not None
    return turns.with_seat(match, seat, team=replace(team, members=members))


def remove(match: Match, user: int) -> Match:
    seat = match.seat_of(user)
    if seat is None:
        return match
    match = _set_members(match, seat, tuple(member for member in match.seats[seat].people if member != user))
    if match.ballot:
        match = replace(match, ballot=replace(match.ballot, votes=without(match.ballot.votes, user)))
    departed = {**match.departed, user: seat} if match.status is Status.ACTIVE else {}
    return replace(match, questions=without(match.questions, user), departed=departed)


def others_requests(match: Match, user: int) -> tuple[JoinRequest, ...]:
    return tuple(each for each in match.requests if each.user != user)


def require_place(tx: Transaction, match: Match, user: int, seat: int) -> None:
    if match.departed.get(user, seat) != seat:
        raise _one_side_only()
    if len(match.seats[seat].people) >= limits.TEAM_MEMBERS:
        raise Refusal(
            _("That side is full: it takes up to {most}. You can still watch.", most=limits.TEAM_MEMBERS),
            code="side-full",
        )
    if seat not in match.playing:
        raise Refusal(_("That side is out of the game. You can still watch."), code="side-out")
    if match.seat_of(user) is None and user != match.host:
        lobby.check_room(tx, user)


def enrol(tx: Transaction, match: Match, user: int, seat: int) -> Match:
    require_place(tx, match, user, seat)
    redraw(tx, match)
    match = _set_members(remove(match, user), seat, (*match.seats[seat].people, user))
    return replace(
        _ask_newcomer(match, user, seat),
        departed=without(match.departed, user),
        requests=others_requests(match, user),
    )


def _ask_newcomer(match: Match, user: int, seat: int) -> Match:
    """In a practice match, whoever comes while their side works out its roll is asked for it too."""
    shared = next((each for each in match.questions.values() if each.move is None), None)
    if shared is None or not (match.ballot and match.options.practice):
        return match
    # One who comes back may have answered it already.
    if seat != match.state.to_move or user in match.departed:
        return match
    return replace(match, questions={**match.questions, user: Question(shared.a, shared.b)})


def side_wanted(match: Match, user: int, key: str) -> int:
    """The seat of a side that they may ask for. Sides can be changed until the game starts."""
    if match.status is Status.FINISHED:
        turns.require_active(match)
    seat = next((index for index, seat in enumerate(match.seats) if seat.team and seat.team.key == key), None)
    if seat is None:
        raise Refusal(_("The game started without that side. Join another."), code="side-out")
    current = match.seat_of(user)
    if current == seat:
        raise Refusal(
            _("You're already in {team}. Watch the board for your side's turn.", team=team_name(key)),
            code="already-in",
        )
    if current is not None and match.status is Status.ACTIVE:
        raise _one_side_only()
    return seat


def leave_lobby(tx: Transaction, match: Match, user: int) -> Match:
    """A host who leaves a side goes on hosting."""
    if match.status is Status.ACTIVE:
        raise Refusal(
            _("That game has started. To leave it, tap **More…** under the board, then **Resign**."),
            code="already-started",
        )
    lobby.require_waiting(match)
    if match.seat_of(user) is None:
        raise Refusal(_("You're not on a side, so there is nothing to leave."), code="not-on-a-side")
    redraw(tx, match)
    return remove(match, user)


def needs_admitting(match: Match, user: int, roles: Collection[int]) -> bool:
    """Whether `admit` has anything to do or to refuse."""
    return match.goes_by_role and match.status is Status.ACTIVE and match.seat_seen_by(user, roles) is None


def _sides_by_role(match: Match, roles: Collection[int]) -> list[int]:
    return [index for index, seat in enumerate(match.seats) if seat.team and seat.team.role in roles]


def _role_refusal(match: Match) -> Refusal:
    wanted = either(f"<@&{seat.team.role}>" for seat in match.seats if seat.team)
    return Refusal(
        _("This game is for {roles}. To play, you need one of those roles.", roles=wanted), code="role-needed"
    )


def _side_for(match: Match, user: int, sides: list[int]) -> int:
    """Of those that their roles allow: the one that they left, else the one to move, else one in play."""
    preferred = [match.departed.get(user), match.state.to_move if match.mover else None, *match.playing]
    return next((side for side in preferred if side in sides and side is not None), sides[0])


def admit(tx: Transaction, match: Match, user: int, roles: Collection[int]) -> Match:
    """Checks a member of sides that are named by role. Whoever has several roles keeps their first side."""
    if not match.goes_by_role or match.status is not Status.ACTIVE:
        return match
    sides, current = _sides_by_role(match, roles), match.seat_of(user)
    if current in sides:
        return match
    if current is not None:
        raise Refusal(
            _("You no longer have the role of the side that you play for. Ask the host for it."),
            code="role-lost",
        )
    if sides:
        return enrol(tx, match, user, _side_for(match, user, sides))
    # A teacher runs the game without being on a side.
    if user == match.host:
        return match
    raise _role_refusal(match)


def require_role(match: Match, user: int) -> None:
    """Stops a host whom `admit` let through from playing."""
    if match.goes_by_role and match.status is Status.ACTIVE and match.seat_of(user) is None:
        raise _role_refusal(match)


def require_captain(match: Match, seat: int, user: int) -> None:
    captain = match.seats[seat].people[0]
    if user != captain:
        raise Refusal(
            _(
                "Your captain, {captain}, does that for your side. Tell them what you'd pick.",
                captain=mention(captain),
            ),
            code="captain-only",
        )


def hand_over(tx: Transaction, match: Match, user: int, successor: int, roles: Collection[int]) -> Match:
    """`roles` are the successor's, who on a side named by role need not have tapped yet."""
    if not match.has_teams:
        raise Refusal(
            _("Only team games have captains. Start one with `/{game} teams`.", game=match.game),
            code="no-teams",
        )
    if match.seat_of(successor) is None and (sides := _sides_by_role(match, roles)):
        match = enrol(tx, match, successor, sides[0])
    seat = match.seat_of(successor)
    if seat is None:
        raise Refusal(_("That person isn't on a side. Pick someone who is."), code="not-on-a-side")
    if user not in (match.host, match.seats[seat].people[0]):
        raise Refusal(
            _("Only the host or that side's captain can choose its captain. Ask one of them."),
            code="captain-only",
        )
    captain = match.seats[seat].people[0]
    if match.options.captains and isinstance(captain, int) and (question := match.questions.get(captain)):
        # A roll still has to be worked out, but the move that the old captain had picked is theirs alone.
        match = replace(
            match, questions={} if question.move else {successor: Question(question.a, question.b)}
        )
    others = (member for member in match.seats[seat].people if member != successor)
    return _set_members(match, seat, (successor, *others))
