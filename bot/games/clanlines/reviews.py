"""The review of a game of Clan Lines: what was luck, and what was choice.

Each choice comes with a figure that can be checked on the board, and one without is left out. There is no
**Try again from here**, which would show other hands.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.games.clanlines import reasons, words
from bot.locales import _, ngettext
from bot.matches.game.reviewing import MOST_LESSONS, Learner, Reader, Review, Reviewer, Teaching
from bot.pictures.marks import Mark
from bot.workers import Pool, Workers
from rules.clanlines import Move, State
from rules.clanlines.moves import ChooseNumber, Leave, Nudge, Pass, Place, PlayMultiplier, Roll, Skip
from rules.clanlines.parts import LETTERS
from rules.computer.clans import review
from rules.computer.clans.prospects import THROWS_OF_A_ROLL
from rules.computer.clans.reasons import Reason, landing
from rules.computer.clans.review import Choice, Throw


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
    secret: frozenset[int] = frozenset()

    def lessons(self, learner: Learner) -> list[int]:
        """A card that was never played stays secret after the game too."""
        own = (each for each in self.choices if learner.answers_for(each.seat, each.index))
        return [each.index for each in own if each.seat == learner.seat or not each.shows_a_card][
            :MOST_LESSONS
        ]

    def without(self, is_secret: Callable[[State], bool]) -> Self:
        secret = frozenset(index for index, state in enumerate(self.states) if is_secret(state))
        return replace(
            self, choices=[each for each in self.choices if each.index not in secret], secret=secret
        )

    def shown(self, index: int) -> State:
        """A roll is shown with the dice that it threw, and not with those of the turn before."""
        return self.states[index + any(isinstance(move, Roll) for move in self.moves[index : index + 1])]

    def teach(self, index: int) -> Teaching:
        state, choice = self.states[index], next(each for each in self.choices if each.index == index)
        lesson = _other_dice(state, choice) or _wrong_piece(state, choice) or _other_move(state, choice)
        anchors = reasons.anchors(state, choice.figures[:1], choice.better, choice.then)
        if not choice.shows_a_card:
            anchors |= reasons.anchors(state, (), choice.played)
        rule, marks = reasons.beside(anchors)
        marks = [*reasons.marks_of_figures(choice.figures[0]), *marks, *lesson.marks]
        return replace(lesson, sentences=[*lesson.sentences, *rule], marks=marks)

    def comment(self, index: int, reader: Reader) -> str:
        throws = (each for each in self.throws if each.index == index and index not in self.secret)
        return "\n".join([self._next_move(index, reader), *map(_luck_of, throws)])

    def summary(self, reader: Reader) -> list[str]:
        return [line for seat, name in enumerate(reader.names) if (line := self._luck(seat, name))]

    def _luck(self, seat: int, player: str) -> str | None:
        throws = [throw for throw in self.throws if throw.seat == seat]
        if not throws:
            return None
        return ngettext(
            "{player}: {useful} of {count} throw useful (average luck: {expected})",
            "{player}: {useful} of {count} throws useful (average luck: {expected})",
            len(throws),
            player=player,
            useful=sum(throw.was_useful for throw in throws),
            expected=round(sum(throw.odds for throw in throws) / THROWS_OF_A_ROLL),
        )

    def _next_move(self, index: int, reader: Reader) -> str:
        if index == len(self.moves):
            return _("The game ended here.")
        move, player = self.moves[index], reader.names[self.states[index].to_move]
        if isinstance(move, Leave):
            # The log does not say whether they left or were put out by the clock.
            return _("From here on, {player} was out of the game.", player=reader.names[move.seat])
        if isinstance(move, Skip):
            return _("Here {player} ran out of time.", player=player)
        return _("From here {player} chose: **{move}**.", player=player, move=words.label(move))


def _other_dice(state: State, choice: Choice) -> Teaching | None:
    """The aim comes first, so that the reader knows what the throws are counted for."""
    figures, played = choice.figures[0], choice.played
    if figures.reason is not Reason.THROWS or not isinstance(played, Roll):
        return None
    pick = choice.better
    assert isinstance(pick, Roll | PlayMultiplier)
    dice = reasons.with_faces(words.dice(played), played)
    better = reasons.with_faces(words.dice(pick) if isinstance(pick, Roll) else words.label(pick), pick)
    sentences = [
        reasons.reason(figures),
        _("❌ You rolled {dice}: {count} in 36 throws reach one.", dice=dice, count=figures.played)
        if figures.played
        else _("❌ You rolled {dice}: no chance of one.", dice=dice),
        _("✅ Better: {move}: **{count} in 36**.", move=better, count=figures.better),
    ]
    return Teaching(choice.seat, _heading(state, choice), sentences, [])


def _wrong_piece(state: State, choice: Choice) -> Teaching | None:
    """Two moves to one square differ only in the piece, so the pieces get the cross and the tick."""
    square, why = landing(choice.better), reasons.reason(choice.figures[0])
    if choice.shows_a_card or square is None or square != landing(choice.played):
        return None
    sentences = [
        _("❌ You moved **{piece}** to the 🟩 square.", piece=_letter(state, choice.played)),
        _("✅ Better: move **{piece}** there. {why}", piece=_letter(state, choice.better), why=why),
    ]
    pieces = ((choice.played, Mark.PLAYED), (choice.better, Mark.BETTER))
    marks = [(at, mark) for move, mark in pieces if (at := reasons.origin(state, move))]
    return Teaching(choice.seat, _("Right square, wrong piece."), sentences, [(square, Mark.TARGET), *marks])


def _letter(state: State, move: Move) -> str:
    assert isinstance(move, Place | Nudge)
    return LETTERS[move.piece if isinstance(move, Place) else state.occupants[move.square][1]]


def _other_move(state: State, choice: Choice) -> Teaching:
    figures, played = choice.figures[0], choice.played
    heading, why = _heading(state, choice), reasons.reason(figures, choice.better, choice.then)
    move = reasons.in_steps(state, choice.better, choice.then)
    better = _("✅ Better: {move}. {why}", move=move, why=why)
    marks = reasons.marks_of_move(state, choice.better, choice.then)
    if choice.shows_a_card and not isinstance(played, Roll):
        # What was played may well be right, once the card is.
        return Teaching(choice.seat, heading, [better], marks)
    square = landing(played) or reasons.origin(state, played)
    fault = _("❌ Played: **{move}**.", move=reasons.named(state, played))
    if isinstance(choice.better, Pass) and (left := reasons.origin(state, played)) in figures.line:
        square = left
        fault = _("❌ You moved **{piece}** out of your 🟨 line.", piece=_letter(state, played))
    crosses = [(square, Mark.PLAYED)] if square else []
    return Teaching(choice.seat, heading, [fault, better], [*marks, *crosses])


def _heading(state: State, choice: Choice) -> str:
    if reasons.is_urgent(state, choice.figures[0]):
        return _("They were one away from five.")
    if choice.shows_a_card:
        return _("A card would have helped.")
    match choice.better:
        case Roll():
            return _("Other dice had better odds.")
        case ChooseNumber():
            return _("Another number was better.")
        case Pass():
            return _("It was better to pass.")
    if landing(choice.played) and landing(choice.better):
        if _letter(state, choice.played) != _letter(state, choice.better):
            return _("Another piece and square were better.")
        return _("Another square was better.")
    return _("There was a better move.")


def _luck_of(throw: Throw) -> str:
    if throw.was_useful:
        return _("🎲 The throw was useful. The chance of that was {odds} in 36.", odds=throw.odds)
    return _("🎲 The throw was no help. The chance of a useful one was {odds} in 36.", odds=throw.odds)
