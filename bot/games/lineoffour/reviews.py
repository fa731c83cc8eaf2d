"""The review of a game of Line of Four or Line of Six.

It opens at the reader's first lesson, or for an onlooker at the loser's. `Lesson.urgency` gives their order.
No move next to an unsolved position is called a deep mistake, and in Line of Six a proof is not always the
shortest win.

`tests/bot/games/test_coach_claims.py` checks these sentences against the rules alone, and plays every
proof to its end. That a deep one has no better defence rests on the solvers' tests.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Self

from bot.games.lineoffour import reasons
from bot.locales import _, ngettext
from bot.matches.game.reviewing import Comment, Line, Reader, Review, Reviewer, Step
from bot.pictures.marks import Mark, Marks
from bot.workers import Pool, Workers
from rules.computer import coach, tactics
from rules.computer.coach import Verdict
from rules.computer.lessons import Kind, Lesson
from rules.computer.proofs import Proof
from rules.grid import Square
from rules.lineoffour import Cover, Move, State
from rules.lineoffour.board import SIDE

SECONDS = {4: 20.0, 6: 6.0}
"""By the length of a line. The opening of Line of Six is out of reach, so there the time always runs out."""
_OWN_LESSONS, _OTHER_LESSONS = 5, 2
_UNKNOWN = Verdict(None, False, None)


class LineReviewer(Reviewer[State, Move]):
    async def review(
        self, workers: Workers, states: Sequence[State], moves: Sequence[Move], loser: int | None
    ) -> "LineReview":
        study = partial(coach.review, states[0], moves, SECONDS[states[0].line], loser=loser)
        found = await workers.run(Pool.STUDY, study)
        return LineReview(states, moves, loser, found.verdicts, found.lessons)


def marks_of(
    state: State, line: Sequence[int], played: Move | None = None, better: Move | None = None
) -> Marks:
    cells = [(cell, Mark.LINE) for cell in line]
    moves = ((played, Mark.PLAYED), (better, Mark.BETTER))
    cells += [(state.cell_of(move), mark) for move, mark in moves if isinstance(move, Cover)]
    return [(Square(*divmod(cell, SIDE)), mark) for cell, mark in cells]


@dataclass(frozen=True)
class LineReview(Review[State]):
    states: Sequence[State]
    moves: Sequence[Move]
    loser: int | None
    verdicts: Sequence[Verdict]
    found: Sequence[Lesson]
    """The most useful first."""
    secret: frozenset[int] = frozenset()

    def lessons(self, seat: int | None) -> list[int]:
        learner = self.loser if seat is None else seat
        own = [lesson.index for lesson in self.found if learner in (None, lesson.seat)]
        others = [lesson.index for lesson in self.found if lesson.index not in own]
        return own[:_OWN_LESSONS] + others[:_OTHER_LESSONS]

    def without(self, is_secret: Callable[[State], bool]) -> Self:
        secret = {index for index, state in enumerate(self.states) if is_secret(state)}

        def tells(lesson: Lesson) -> bool:
            proofs = filter(None, (lesson.punishment, lesson.rescue))
            shown = (state for proof in proofs for state in proof.states(self.states[lesson.index]))
            return not secret.isdisjoint((lesson.index, lesson.index + 1)) or any(map(is_secret, shown))

        return replace(
            self,
            verdicts=[_UNKNOWN if index in secret else each for index, each in enumerate(self.verdicts)],
            found=[lesson for lesson in self.found if not tells(lesson)],
            secret=frozenset(secret),
        )

    def comment(self, index: int, reader: Reader) -> Comment:
        state, lesson = self.states[index], self._lesson(index)
        if lesson is None:
            return Comment(
                "\n".join(filter(None, (self._next_move(index, reader), self._verdict(index, reader))))
            )
        proofs = {Line.PLAYED: _("Why it fails")} if lesson.punishment else {}
        if lesson.rescue:
            proofs[Line.BETTER] = _("Why it works")
        told = lesson.rescue if lesson.kind is Kind.MISSED_WIN else lesson.punishment or lesson.rescue
        # A line that is still far off would only clutter the board.
        near = told is not None and len(told.moves) <= 2 * tactics.SIGHT
        line = told.line if told and near else ()
        sentences = self._stopped(lesson, reader) if lesson.played is None else self._taught(lesson, reader)
        if line and reasons.line_of(state, line) not in " ".join(sentences):
            sentences.append(_("🔶 One line that can win: {line}.", line=reasons.line_of(state, line)))
        marks = marks_of(state, line, lesson.played, lesson.better)
        return Comment("\n".join(sentences), marks, proofs)

    def can_retry(self, index: int) -> bool:
        lesson = self._lesson(index)
        return lesson is not None and lesson.better is not None

    def summary(self, reader: Reader) -> list[str]:
        def sign(verdict: Verdict) -> str:
            if not verdict.known:
                return "❔"
            return "🤝" if verdict.winner is None else reader.badges[verdict.winner]

        if not reader.badges:
            return []
        return [_("Who was ahead after each move: {strip}", strip="".join(map(sign, self.verdicts[1:])))]

    def proof(self, index: int, line: Line, reader: Reader) -> Sequence[Step[State]]:
        lesson = self._lesson(index)
        proof = lesson and (lesson.punishment if line is Line.PLAYED else lesson.rescue)
        if not proof:
            return ()
        return [
            Step(
                after,
                _note(proof, before, after, reader, first=number == 0),
                marks_of(after, _ahead(proof, after)),
            )
            for number, (before, after) in enumerate(pairwise(proof.states(self.states[index])))
        ]

    def _lesson(self, index: int) -> Lesson | None:
        return next((lesson for lesson in self.found if lesson.index == index), None)

    def _next_move(self, index: int, reader: Reader) -> str | None:
        if index == len(self.moves):
            return _("The game ended here.")
        state = self.states[index]
        move = reasons.as_keyed(state, self.moves[index])
        return _("From here {player} played **{move}**.", player=reader.names[state.to_move], move=move)

    def _verdict(self, index: int, reader: Reader) -> str | None:
        verdict = self.verdicts[index]
        if index in self.secret:
            return _("One of your games against a person is at this point, so I keep my opinion to myself.")
        if self.states[index].outcome:
            return None
        if not verdict.known:
            return _("This position is too deep for me to be sure who is ahead.")
        if verdict.winner is None:
            return _("With best play on this board, it's a draw.")
        player = reader.names[verdict.winner]
        if verdict.plies is None:
            return _("With best play on this board, {player} wins.", player=player)
        return ngettext(
            "With best play on this board, {player} wins in {count} move.",
            "With best play on this board, {player} wins in {count} moves.",
            (verdict.plies + 1) // 2,
            player=player,
        )

    def _taught(self, lesson: Lesson, reader: Reader) -> list[str]:
        assert lesson.played is not None
        state, player, rival = (
            self.states[lesson.index],
            reader.names[lesson.seat],
            reader.names[1 - lesson.seat],
        )
        if lesson.punishment:
            harm = reasons.harm(state, lesson.punishment, rival)
        elif self.verdicts[lesson.index + 1].winner == lesson.seat:
            harm = _("That can still win, but it takes longer.")
        else:
            harm = ""
        played = _("❌ Played: **{move}**. {why}", move=reasons.as_keyed(state, lesson.played), why=harm)
        sentences = [f"**{self._heading(lesson, player, rival)}**", played.rstrip()]
        if lesson.better is None:
            numbers = reasons.any_of(state, tactics.squares_handed_over(state))
            trap = _(
                "Every other move also leaves a factor of {numbers}. Cover such squares while you can.",
                numbers=numbers,
            )
            sentences.append(trap if len(state.covers()) > 1 else _("It was the only move left."))
            return [*sentences, *self._blameless(lesson, player)]
        why = " ".join(self._merits(lesson, lesson.better, player, rival))
        better = _("✅ Better: **{move}**. {why}", move=reasons.as_keyed(state, lesson.better), why=why)
        return [*sentences, better]

    def _blameless(self, lesson: Lesson, player: str) -> list[str]:
        """If the trap is all that there is to show, this says why."""
        if self.secret or any(each.seat == lesson.seat and each.better for each in self.found):
            return []
        since = lesson.index
        while since and self.verdicts[since - 1].winner == 1 - lesson.seat:
            since -= 1
        return [
            _(
                "I can prove no mistake by {player}. Against best play the game was lost by move {number}.",
                player=player,
                number=since + 1,
            )
        ]

    def _heading(self, lesson: Lesson, player: str, rival: str) -> str:
        if lesson.kind is Kind.MISSED_WIN:
            if lesson.moves == 1:
                return _("{player} could have won on the spot.", player=player)
            return _("{player} had a win in two moves.", player=player)
        if lesson.kind is Kind.ALLOWED_LOSS:
            if lesson.moves == 1:
                return _("{player} gave away the winning square.", player=player)
            return _("{player} walked into a trap.", player=player)
        if lesson.kind is Kind.TRAPPED:
            return _("{player} had no way out by now.", player=player)
        if lesson.kind is Kind.HASTENED:
            return _("{player} could have held out longer.", player=player)
        if self.verdicts[lesson.index].winner is None:
            return _("{player} let a draw slip, though that was hard to see.", player=player)
        return _("{player} let a win slip, though that was hard to see.", player=player)

    def _merits(self, lesson: Lesson, better: Move, player: str, rival: str) -> list[str]:
        state, verdict = self.states[lesson.index], self.verdicts[lesson.index]
        merits = []
        if lesson.kind is Kind.ALLOWED_LOSS and lesson.moves:
            merits.append(reasons.defence(state, better, lesson.moves, rival))
        if lesson.rescue:
            merits.append(reasons.gain(state, lesson.rescue, player))
        elif verdict.winner == 1 - lesson.seat and verdict.plies:
            merits.append(
                ngettext(
                    "Perfect play still wins for {rival}, but takes {count} move.",
                    "Perfect play still wins for {rival}, but takes {count} moves.",
                    verdict.plies // 2,
                    rival=rival,
                )
            )
        elif verdict.winner == 1 - lesson.seat:
            merits.append(_("Perfect play still wins for {rival}, but is harder to find.", rival=rival))
        elif verdict.known:
            merits.append(
                _("With best play that draws.") if verdict.winner is None else _("With best play that wins.")
            )
        return merits

    def _stopped(self, lesson: Lesson, reader: Reader) -> list[str]:
        state, verdict = self.states[lesson.index], self.verdicts[lesson.index]
        player, rival = reader.names[lesson.seat], reader.names[1 - lesson.seat]
        if not verdict.known:
            heading = _(
                "{player} could have played on: there was no forced loss in two moves.", player=player
            )
        elif verdict.winner == lesson.seat:
            heading = _("{player} was winning when the game ended!", player=player)
        elif verdict.winner is None:
            heading = _("{player} could still have held a draw.", player=player)
        elif tactics.win_in(state, 1 - lesson.seat):
            heading = _("{player} had no way out by now.", player=player)
        else:
            heading = _("{player} was behind, but the win still had to be found.", player=player)
        sentences = [f"**{heading}**"]
        if lesson.better:
            why = " ".join(self._merits(lesson, lesson.better, player, rival))
            move = reasons.as_keyed(state, lesson.better)
            sentences.append(_("✅ A move to go on with: **{move}**. {why}", move=move, why=why).rstrip())
        elif verdict.known:
            sentences.append(self._verdict(lesson.index, reader) or "")
        return sentences


def _ahead(proof: Proof, state: State) -> Sequence[int]:
    """The line to watch. Once it is made, the board shows it by itself."""
    return () if state.outcome else proof.line


def _note(proof: Proof, before: State, after: State, reader: Reader, *, first: bool) -> str | None:
    if proof.winner is None:
        return _("It ends in a draw.") if after.outcome else None
    winner, line = reader.names[proof.winner], reasons.line_of(after, proof.line)
    if after.outcome:
        return _("That finishes the line {line}, and {player} wins.", line=line, player=winner)
    notes = []
    if before.to_move != proof.winner and not first:
        notes.append(_("No other move would have saved the game."))
    if after.to_move != proof.winner and tactics.win_in(after, proof.winner, 1):
        notes.append(reasons.no_way_out(after, winner))
    elif needed := tactics.squares_needed(after, proof.winner):
        notes.append(
            _("{player} needs only {numbers}.", player=winner, numbers=reasons.any_of(after, needed))
        )
    return "\n".join([*notes, _("🔶 Watch the line {line}.", line=line)])
