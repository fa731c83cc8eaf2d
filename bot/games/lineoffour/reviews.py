"""The review of a game of Line of Four or Line of Six.

Its lessons are those that the reader could have seen at their level. `Lesson.urgency` gives their order.
No move next to an unsolved position is called a deep mistake, and in Line of Six a proof is not always the
shortest win.

`tests/bot/games/test_coach_claims.py` checks these sentences against the rules alone, and plays every
proof to its end. That a deep one has no better defence rests on the solvers' tests.
"""

from bisect import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Self

from bot.games.lineoffour import reasons
from bot.games.lineoffour.reasons import Told
from bot.locales import _, listing, ngettext
from bot.matches.game.reviewing import MOST_LESSONS, Learner, Line, Reader, Review, Reviewer, Step, Teaching
from bot.pictures.marks import Mark
from bot.workers import Pool, Workers
from rules.computer import coach, tactics
from rules.computer.coach import Verdict
from rules.computer.lessons import Kind, Lesson
from rules.computer.lineauto import RUNGS
from rules.computer.proofs import Proof
from rules.lineoffour import Move, State

SECONDS = {4: 20.0, 6: 6.0}
"""By the length of a line. The opening of Line of Six is out of reach, so there the time always runs out."""
_FURTHER_SIGHT = [RUNGS[level] for level in ("beginner", "medium", "hard")]
"""From each of these levels on, a player sees one more move ahead."""
_UNKNOWN = Verdict(None, False, None)


class LineReviewer(Reviewer[State, Move]):
    async def review(
        self, workers: Workers, states: Sequence[State], moves: Sequence[Move], loser: int | None
    ) -> "LineReview":
        study = partial(coach.review, states[0], moves, SECONDS[states[0].line], loser=loser)
        found = await workers.run(Pool.STUDY, study)
        return LineReview(states, moves, found.verdicts, found.lessons)


@dataclass(frozen=True)
class LineReview(Review[State]):
    states: Sequence[State]
    moves: Sequence[Move]
    verdicts: Sequence[Verdict]
    found: Sequence[Lesson]
    """The most useful first."""
    secret: frozenset[int] = frozenset()

    def lessons(self, learner: Learner) -> list[int]:
        """Whoever lost gets one, even if it is beyond a beginner, or only shows that no move was left."""
        own = self._own(learner)
        sight = tactics.SIGHT if learner.strength is None else 1 + bisect(_FURTHER_SIGHT, learner.strength)
        errors = [each for each in own if each.played and each.better]
        seen = [each for each in errors if each.depth <= sight]
        seen = seen or [each for each in errors if each.is_within_sight][:1]
        endings = (Kind.STOPPED,) if any(each.punishment for each in seen) else (Kind.STOPPED, Kind.TRAPPED)
        return [each.index for each in own if each in seen or each.kind in endings][:MOST_LESSONS]

    def harder_lessons(self, learner: Learner) -> list[int]:
        plain = self.lessons(learner)
        errors = (each.index for each in self._own(learner) if each.played and each.better)
        return [index for index in errors if index not in plain][:MOST_LESSONS]

    def _own(self, learner: Learner) -> list[Lesson]:
        return [each for each in self.found if learner.answers_for(each.seat, each.index)]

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

    def teach(self, index: int) -> Teaching:
        state, lesson = self.states[index], self._lesson(index)
        assert lesson is not None
        parts = []
        if lesson.played:
            # A missed win is told by the better move alone.
            is_told = lesson.kind is not Kind.MISSED_WIN
            why = reasons.harm(state, lesson.punishment) if lesson.punishment and is_told else Told("")
            text = _(
                "❌ Played: **{move}**. {why}", move=reasons.as_keyed(state, lesson.played), why=why.text
            )
            parts.append(Told(text, [*why.marks, *reasons.on_move(Mark.PLAYED, state, lesson.played)]))
        if lesson.better:
            why, move = self._merit(lesson, lesson.better), reasons.as_keyed(state, lesson.better)
            if lesson.played:
                text = _("✅ Better: **{move}**. {why}", move=move, why=why.text)
            else:
                text = _("✅ A move to go on with: **{move}**. {why}", move=move, why=why.text)
            parts.append(Told(text, [*why.marks, *reasons.on_move(Mark.BETTER, state, lesson.better)]))
        elif lesson.played:
            parts.append(Told(_("No other move was safe. Cover a square that they need while you can.")))
        sentences = [part.text.rstrip() for part in parts]
        return Teaching(lesson.seat, self._heading(lesson), sentences, reasons.joined(*parts).marks)

    def comment(self, index: int, reader: Reader) -> str:
        return "\n".join(filter(None, (self._next_move(index, reader), self._verdict(index, reader))))

    def proofs(self, index: int) -> Mapping[Line, str]:
        if (lesson := self._lesson(index)) is None:
            return {}
        how = _("How it might end")
        labels = {Line.PLAYED: _("Why it fails") if lesson.played else how} if lesson.punishment else {}
        if lesson.rescue:
            labels[Line.BETTER] = _("Why it works") if lesson.better else how
        return dict(reversed(labels.items())) if lesson.kind is Kind.MISSED_WIN else labels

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
        states = pairwise(proof.states(self.states[index]))
        notes = [
            (after, _note(proof, before, after, reader, first=number == 0))
            for number, (before, after) in enumerate(states)
        ]
        return [Step(after, note.text, note.marks) for after, note in notes]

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

    def _heading(self, lesson: Lesson) -> str:
        match lesson.kind:
            case Kind.MISSED_WIN:
                return (
                    _("You could have won here.") if lesson.moves == 1 else _("You had a win in two moves.")
                )
            case Kind.ALLOWED_LOSS:
                return (
                    _("You left them a winning move.") if lesson.moves == 1 else _("You walked into a trap.")
                )
            case Kind.TRAPPED:
                return _("You had no way out by now.")
            case Kind.HASTENED:
                return _("You could have held out longer.")
            case Kind.SLIP:
                is_drawn = self.verdicts[lesson.index].winner is None
                return _("A draw slipped away here.") if is_drawn else _("A win slipped away here.")
            case Kind.STOPPED:
                return self._at_the_stop(lesson)

    def _at_the_stop(self, lesson: Lesson) -> str:
        verdict = self.verdicts[lesson.index]
        if verdict.winner == lesson.seat:
            return _("You could still have won!")
        if tactics.win_in(self.states[lesson.index], 1 - lesson.seat):
            return _("You had no way out by now.")
        return _("You could have played on.")

    def _merit(self, lesson: Lesson, better: Move) -> Told:
        state, verdict = self.states[lesson.index], self.verdicts[lesson.index]
        if tactics.win_in(state.apply(better), lesson.seat, 1) is not None:
            return reasons.quick_win(state, better)
        if lesson.kind is Kind.ALLOWED_LOSS and lesson.moves:
            return reasons.defence(state, better, lesson.moves)
        if not verdict.known:
            return Told("")
        if verdict.winner is None:
            return Told(_("With best play that draws."))
        if verdict.winner == lesson.seat:
            return Told(_("With best play that wins."))
        return Told(_("That holds out longer.") if lesson.played else _("They still have to find the win."))


def _note(proof: Proof, before: State, after: State, reader: Reader, *, first: bool) -> Told:
    if proof.winner is None:
        return Told(_("It ends in a draw.") if after.outcome else "")
    winner = reader.names[proof.winner]
    if after.outcome:
        # The board shows a line that is made by itself.
        line = listing(after.board[cell] for cell in proof.line)
        return Told(_("That finishes the line {line}, and {player} wins.", line=line, player=winner))
    notes = []
    if before.to_move != proof.winner and not first:
        notes.append(Told(_("No other move would have saved the game.")))
    if after.to_move != proof.winner and tactics.win_in(after, proof.winner, 1):
        cells = tactics.squares_handed_over(after)
        numbers = Mark.WINS.on(reasons.any_of(after, cells))
        text = _("Every move then lets {player} cover {numbers} and win.", player=winner, numbers=numbers)
        notes.append(Told(text, reasons.on_cells(Mark.WINS, cells)))
    elif cells := tactics.squares_needed(after, proof.winner):
        numbers = Mark.WINS.on(reasons.any_of(after, cells))
        text = _("{player} needs only {numbers}.", player=winner, numbers=numbers)
        notes.append(Told(text, reasons.on_cells(Mark.WINS, cells)))
    else:
        notes.append(Told(_("Watch the 🟨 line.")))
    return reasons.joined(*notes, reasons.line_to_make(after, proof.line, proof.winner, None))
