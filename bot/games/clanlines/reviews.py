"""The review of a game of Clan Lines: what was luck, and what was choice.

Each choice comes with a figure that can be checked on the board, and one without is left out. There is no
**Try again from here**, which would show other hands.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.games.clanlines import words
from bot.locales import _, ngettext
from bot.matches.game.reviewing import Comment, Reader, Review, Reviewer
from bot.pictures.marks import Mark, Marks
from bot.workers import Pool, Workers
from rules.clanlines import Move, State
from rules.clanlines.moves import Leave, Nudge, Place, PlayNudge, PlayRemove, Roll, Skip
from rules.computer.clans import review
from rules.computer.clans.prospects import THROWS_OF_A_ROLL
from rules.computer.clans.review import Choice, Figures, Reason, Throw


class ClanReviewer(Reviewer[State, Move]):
    async def review(
        self, workers: Workers, states: Sequence[State], moves: Sequence[Move], loser: int | None
    ) -> "ClanReview":
        found = await workers.run(Pool.STUDY, review.review, states[0], moves)
        return ClanReview(states, moves, found.choices, found.throws)


@dataclass(frozen=True)
class ClanReview(Review[State]):
    states: Sequence[State]
    moves: Sequence[Move]
    choices: Sequence[Choice]
    throws: Sequence[Throw]

    def lessons(self, seat: int | None) -> list[int]:
        return [choice.index for choice in self._open_to(seat) if seat in (None, choice.seat)][
            : review.CHOICES_KEPT
        ]

    def without(self, is_secret: Callable[[State], bool]) -> Self:
        return replace(
            self, choices=[each for each in self.choices if not is_secret(self.states[each.index])]
        )

    def comment(self, index: int, reader: Reader) -> Comment:
        choice = next((each for each in self._open_to(reader.seat) if each.index == index), None)
        sentences = self._taught(choice, reader) if choice else [self._next_move(index, reader)]
        sentences += [_luck_of(throw, self.moves[index]) for throw in self.throws if throw.index == index]
        marks = [*_marks(choice.played, Mark.PLAYED), *_marks(choice.better, Mark.BETTER)] if choice else []
        return Comment("\n".join(sentences), marks)

    def summary(self, reader: Reader) -> list[str]:
        luck = [self._luck(seat, name) for seat, name in enumerate(reader.names)]
        note = _(
            "A useful throw adds to your best line or breaks a rival's. "
            "My choices and averages are estimates, from what the player could see then."
        )
        return [*filter(None, luck), note]

    def _open_to(self, seat: int | None) -> list[Choice]:
        """A card that was never played stays secret after the game too."""
        return [choice for choice in self.choices if choice.seat == seat or not choice.shows_a_card]

    def _luck(self, seat: int, player: str) -> str | None:
        throws = [throw for throw in self.throws if throw.seat == seat]
        if not throws:
            return None
        return ngettext(
            "🎲 {player}: {useful} of {count} throw was useful. Average luck gives about {expected}.",
            "🎲 {player}: {useful} of {count} throws were useful. Average luck gives about {expected}.",
            len(throws),
            player=player,
            useful=sum(throw.was_useful for throw in throws),
            expected=round(sum(throw.odds for throw in throws) / THROWS_OF_A_ROLL),
        )

    def _next_move(self, index: int, reader: Reader) -> str:
        if index == len(self.moves):
            if self.lessons(reader.seat):
                return _("The game ended here.")
            return _("The game ended here. I found no choice that another would clearly have bettered.")
        move, player = self.moves[index], reader.names[self.states[index].to_move]
        if isinstance(move, Leave):
            return _("Here {player} left the game.", player=reader.names[move.seat])
        if isinstance(move, Skip):
            return _("Here {player} ran out of time.", player=player)
        return _("From here {player} chose: **{move}**.", player=player, move=words.label(move))

    def _taught(self, choice: Choice, reader: Reader) -> list[str]:
        player = reader.names[choice.seat]
        if choice.shows_a_card:
            heading = _("A card would have helped {player}.", player=player)
        elif isinstance(choice.better, Roll):
            heading = _("{player} had better dice to pick.", player=player)
        else:
            heading = _("{player} had a better square.", player=player)
        why = " ".join(_reason(figures, reader) for figures in choice.figures)
        better = _("✅ Better: **{move}**. {why}", move=words.label(choice.better), why=why)
        if choice.then:
            moves = {"move": words.label(choice.better), "then": words.label(choice.then)}
            better = _("✅ Better: **{move}**, and then **{then}**. {why}", why=why, **moves)
        return [
            f"**{heading}**",
            _("❌ Played: **{move}**.", move=words.label(choice.played)),
            better,
        ]


def _marks(move: Move, mark: Mark) -> Marks:
    return [(move.square, mark)] if isinstance(move, Place | Nudge | PlayNudge | PlayRemove) else []


def _luck_of(throw: Throw, move: Move) -> str:
    assert isinstance(move, Roll) and move.values
    facts = {"a": move.values[0], "b": move.values[1], "odds": throw.odds}
    if throw.was_useful:
        return _("🎲 The throw was {a} and {b}: useful. The chance of that was {odds} in 36.", **facts)
    return _("🎲 The throw was {a} and {b}: no help. The chance of a useful one was {odds} in 36.", **facts)


def _reason(figures: Figures, reader: Reader) -> str:
    rival = "" if figures.rival is None else reader.names[figures.rival]
    facts = {"better": figures.better, "played": figures.played, "rival": rival}
    match figures.reason:
        case Reason.WINS:
            return _("That makes five in a row.")
        case Reason.WINS_ON_ROWS:
            return _("That wins, as the rounds are over.")
        case Reason.DRAWS_ON_ROWS:
            return _("That draws, as the rounds are over.")
        case Reason.LONGER_ROW:
            return _("That leaves an unbroken row of **{better}**, against {played}.", **facts)
        case Reason.BREAKS_ROW:
            return _("It leaves {rival} an unbroken row of **{better}**, against {played}.", **facts)
        case Reason.THROWS:
            return _("The chance of a useful throw is **{better} in 36**, against {played}.", **facts)
        case Reason.SECOND_ROLL:
            return _("The same move then gets a second roll, useful **{better} in 36** times.", **facts)
        case Reason.LONGER_LINE:
            return _("That gets **{better} of 5** in line, against {played}.", **facts)
        case Reason.NEXT_THROWS:
            return _("Next turn, **{better} in 36** throws add to the line, against {played}.", **facts)
        case Reason.BREAKS_LINE:
            return _("It leaves {rival} **{better} of 5** in line, against {played}.", **facts)
        case Reason.RIVAL_THROWS:
            return _(
                "It leaves {rival} **{better} in 36** throws that add to their line, against {played}.",
                **facts,
            )
