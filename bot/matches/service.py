"""One method for each thing that a person can do with a match. Each checks that they may."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar, TypeVarTuple, cast

from bot.core import Core
from bot.errors import Stale
from bot.matches import changes, levels, snapshot, turns
from bot.matches.actions import (
    acting,
    agreements,
    challenges,
    finding,
    joining,
    lobby,
    moves,
    private,
    referee,
    teams,
    voting,
)
from bot.matches.actions.challenges import Challenge, Terms
from bot.matches.actions.finding import ById
from bot.matches.actions.moves import Tapped
from bot.matches.actions.outcomes import MayVote, Outcome
from bot.matches.boards.boards import Boards
from bot.matches.export import export
from bot.matches.game.game import GameOptions, OptionsT, Request
from bot.matches.model import JoinRequest, Match, Proposal, Question, Seat
from bot.matches.rows import matches
from bot.matches.snapshot import Snapshot
from bot.people import news
from bot.people.actor import Actor, require_manager
from bot.store.jobs import JobKind
from bot.store.transaction import Transaction
from rules.game import MoveT, StateT

T = TypeVar("T", bound=Snapshot | Outcome)
Arguments = TypeVarTuple("Arguments")


class MatchService:
    def __init__(self, core: Core, boards: Boards) -> None:
        self._core, self._boards = core, boards

    # Getting a match going

    async def challenge(
        self, actor: Actor, game: str, seats: Sequence[Seat], terms: Terms, game_options: GameOptions
    ) -> Snapshot:
        def issue(tx: Transaction) -> Snapshot:
            wanted = Challenge(game, seats, terms.settled(tx, actor.venue.guild), game_options, terms.private)
            return snapshot.take(tx, challenges.issue(tx, wanted, actor.venue, actor.user))

        return await self._core.write(issue)

    async def rematch(self, actor: Actor, match_id: int, harder: bool | None = None) -> Snapshot:
        """`harder` first moves their level against `auto`, up or down."""

        def ask(tx: Transaction) -> Snapshot:
            if harder is not None:
                levels.ask_for(tx, actor.user, changes.load(tx, match_id), harder=harder)
            match = challenges.rematch(tx, match_id, actor.user, actor.venue)
            news.seen(tx, actor.user, match_id)
            news.seen(tx, actor.user, match.id)
            if actor.from_afar:
                tx.schedule(JobKind.BOARD, match.id)
            return snapshot.take(tx, match)

        return await self._core.write(ask)

    async def start_from(
        self, actor: Actor, source_id: int, log: Sequence[str], level: str | None = None
    ) -> Snapshot:
        """A private game with a finished match's options and deal, in which these moves have been played.

        The actor is to move. Without a `level`, the computer plays at that match's, or else at its usual one.
        """
        return await self._core.write(
            lambda tx: snapshot.take(tx, private.start_from(tx, actor, source_id, log, level))
        )

    async def clock_for_challenge(self, actor: Actor, guest: int) -> str:
        """This server's usual clock. It refuses now what a challenge to this guest would be refused for."""
        return await self._core.read(challenges.usual_clock, actor.venue, actor.user, guest)

    async def accept(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._do(actor, ref, lobby.accept)

    async def decline(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._do(actor, ref, lobby.back_out)

    async def withdraw(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._do(actor, ref, lobby.withdraw)

    async def join(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._do(actor, ref, lobby.join, None)

    async def pick_emblem(self, actor: Actor, ref: ById, emblem: str) -> Snapshot:
        return await self._do(actor, ref, lobby.pick_emblem, emblem)

    async def add_computer(self, actor: Actor, ref: ById, seat: int, level: str) -> Snapshot:
        return await self._do(actor, ref, lobby.add_computer, seat, level)

    async def start(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._do(actor, ref, lobby.start_by_host)

    # Playing

    async def play(
        self, actor: Actor, ref: ById, request: Tapped | Request[StateT, MoveT, OptionsT]
    ) -> Outcome:
        """A game's own request comes from that game's commands and controls, so it fits the match."""
        return await self._write(actor, ref, acting.play, cast(Tapped | Request, request))

    async def answer(
        self, actor: Actor, ref: ById, product: int, fact: tuple[int, int] | None = None
    ) -> Outcome:
        """`fact` is what the player was shown, in case another question has taken its place."""
        return await self._write(actor, ref, acting.answer, product, fact)

    async def take_step(self, actor: Actor, ref: ById, step: str) -> Snapshot:
        return await self._do(actor, ref, moves.take_step, ref.version, step)

    async def resign(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._do(actor, ref, agreements.resign)

    async def propose(self, actor: Actor, ref: ById, kind: str) -> Snapshot:
        return await self._do(actor, ref, agreements.propose, kind)

    async def consider(self, actor: Actor, ref: ById, serial: int) -> tuple[Match, Proposal]:
        """An offer that the actor could agree to."""
        match = (await self.look(actor, ref)).match
        return match, agreements.consider(match, actor.user, serial)

    async def agree(self, actor: Actor, ref: ById, serial: int) -> Snapshot:
        return await self._do(actor, ref, agreements.agree, serial)

    async def turn_down(self, actor: Actor, ref: ById, serial: int) -> Snapshot:
        return await self._do(actor, ref, agreements.turn_down, serial)

    # Teams

    async def join_side(self, actor: Actor, ref: ById, team: str) -> Snapshot:
        return await self._do(actor, ref, joining.join, team)

    async def join_requests(self, actor: Actor, ref: ById) -> tuple[Match, list[JoinRequest]]:
        """Those that wait for the actor, as a captain."""
        match = (await self.look(actor, ref)).match
        return match, joining.waiting_for(match, actor.user)

    async def answer_request(self, actor: Actor, ref: ById, user: int, welcome: bool) -> Snapshot:
        return await self._do(actor, ref, joining.answer, user, welcome)

    async def leave_side(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._do(actor, ref, teams.leave_lobby)

    async def close_vote(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._do(actor, ref, voting.close_by_host, ref.version)

    async def name_captain(self, actor: Actor, ref: ById, captain: int, roles: Collection[int]) -> Snapshot:
        return await self._do(actor, ref, teams.hand_over, captain, roles)

    async def concede(self, actor: Actor, ref: ById) -> Snapshot:
        return await self._do(actor, ref, agreements.concede)

    # Moderating

    async def open_here(self, actor: Actor, player: int) -> list[Match]:
        """A player's open matches in the actor's server, those in this channel first."""
        guild = require_manager(actor)
        theirs = await self._core.read(lambda tx: matches.open_for(tx.db, player))
        here = [match for match in theirs if match.guild == guild]
        return sorted(here, key=lambda match: match.channel != actor.venue.channel)

    async def end_stuck(self, actor: Actor, match_id: int) -> None:
        await self._core.write(referee.end_by_moderator, match_id, require_manager(actor))

    def thread_locked(self, thread: int) -> None:
        self._core.scheduler.ask(JobKind.THREAD_LOCKED, thread)

    # Looking

    async def look(self, actor: Actor, ref: ById) -> Snapshot:
        seen = await finding.look(self._core, actor, ref)
        if seen.match.repost and not ref.typed:
            self._catch_up(ref)
        return seen

    async def _look_from_side(self, actor: Actor, ref: ById) -> Snapshot:
        """Whoever plays by role takes their side first, for good, so nobody sees two sides' secrets."""
        seen = await self.look(actor, ref)
        if teams.needs_admitting(seen.match, actor.user, actor.roles):
            seen = await self._do(actor, ById(seen.match.id), lambda tx, match, user: match)
            teams.require_role(seen.match, actor.user)
        return seen

    async def look_as_player(self, actor: Actor, ref: ById) -> tuple[Snapshot, int]:
        """A match in play, and the actor's seat in it."""
        seen = await self._look_from_side(actor, ref)
        turns.require_active(seen.match)
        return seen, turns.require_seat(seen.match, actor.user)

    async def look_as_mover(self, actor: Actor, ref: ById) -> Snapshot:
        seen = await self._look_from_side(actor, ref)
        moves.require_mover(seen.match, actor.user, ref.version)
        return seen

    async def question(self, actor: Actor, ref: ById) -> Question | MayVote:
        seen = await self._look_from_side(actor, ref)
        if voting.is_ahead_of_side(seen.match, actor.user):
            return MayVote(seen)
        return moves.open_question(seen.match, actor.user)

    async def export(self, actor: Actor, ref: ById) -> tuple[Match, dict[str, object]]:
        match = (await self.look(actor, ref)).match
        return match, export(match, actor.user, actor.roles)

    async def result_to_share(self, actor: Actor, match_id: int) -> Snapshot:
        return await self._core.read(private.result_to_share, actor, match_id)

    async def open_matches(self, actor: Actor) -> list[Snapshot]:
        """Wherever they are: their turn first, and the nearest deadline first."""
        return await self._core.scan(finding.by_urgency, actor.user)

    async def _do(
        self,
        actor: Actor,
        ref: ById,
        action: Callable[[Transaction, Match, int, *Arguments], Match],
        *arguments: *Arguments,
    ) -> Snapshot:
        return await self._write(
            actor, ref, lambda tx, actor, ref: acting.do(tx, actor, ref, action, *arguments)
        )

    async def _write(
        self,
        actor: Actor,
        ref: ById,
        work: Callable[[Transaction, Actor, ById, *Arguments], T],
        *arguments: *Arguments,
    ) -> T:
        def act(tx: Transaction) -> T:
            done = work(tx, actor, ref, *arguments)
            news.seen(tx, actor.user, (done if isinstance(done, Snapshot) else done.snapshot).match.id)
            return done

        try:
            warm_up = partial(acting.read_ahead, ref=ref)
            return await self._core.write_warm(warm_up, act)
        except Stale:
            # A stale tap may mean that the live board itself is behind, as when an edit was lost.
            if not (ref.typed or actor.on_private_panel):
                self._catch_up(ref)
            raise

    def _catch_up(self, ref: ById) -> None:
        if not self._boards.on_screen.is_answering(ref.id):
            self._boards.redraw(ref.id)
