"""The three computer opponents of Clan Lines, and its hint. They see only a player's view."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from rules.clanlines import Move, State
from rules.clanlines.moves import ChooseNumber, PlayAgain, PlayMultiplier, PlayNudge, PlayRemove, Roll
from rules.clanlines.parts import NUMBERS
from rules.clanlines.state import ROLLS
from rules.computer.clans.planner import WON, Planner, throws
from rules.computer.clans.prospects import SQUARES, fullest_lines
from rules.computer.masks import members
from rules.grid import Square

LEVELS = ("easy", "medium", "hard")

_ATTENTION = {"easy": 0.55, "medium": 0.8, "hard": 1.0}
"""The chance that a level thinks a decision through, rather than going by a glance."""
_GAIN_TO_PLAY: dict[type, float] = {PlayMultiplier: 0.1, PlayRemove: 0.08, PlayNudge: 0.05, PlayAgain: 0.02}
"""What a card must gain to be played now rather than kept. A fuller hand spends more freely."""
_CARD_PLAYS_FOLLOWED = 4
_DANGEROUS_LINE = 3


@dataclass(frozen=True, slots=True)
class Advice:
    odds: tuple[tuple[Roll, int], ...]
    """Each choice of dice with its useful throws out of 36, best first. Empty once a die is thrown."""
    useful: tuple[Square, ...]
    """Where a piece would add to the player's best line or break a rival's, best first."""
    move: Move


def choose(view: State, level: str, seed: int) -> Move:
    """The next move of the seat to move. One turn takes several."""
    if level not in LEVELS:
        raise ValueError(f"there is no level called {level!r}")
    if view.outcome:
        raise ValueError("the game is over")
    rng, planner = Random(seed), Planner(view)
    rated = list(_rated_moves(planner))
    rng.shuffle(rated)
    worth, best = max(rated, key=lambda pair: pair[0])
    wins = worth > 1
    if wins or rng.random() < _ATTENTION[level]:
        return best
    return _at_a_glance(planner, rng) or best


def advise(view: State) -> Advice:
    planner, move = Planner(view), choose(view, "hard", seed=0)
    if view.roll:
        return Advice((), _useful_squares(planner, [view.roll]), move)
    if view.lone_die is not None:
        return Advice((), _useful_squares(planner, [(view.lone_die, number) for number in NUMBERS]), move)
    counts = {roll: sum(bool(_useful_squares(planner, [throw])) for throw in throws(roll)) for roll in ROLLS}
    ranked = sorted(ROLLS, key=lambda roll: (counts[roll], planner.worth_of_roll(roll)), reverse=True)
    # Any square will do for a first piece, and naming all 144 would help nobody.
    useful = _useful_squares(planner, throws(ranked[0])) if view.squares_of(view.to_move) else ()
    odds = tuple((roll, counts[roll]) for roll in ranked)
    return Advice(odds, useful, ranked[0] if isinstance(move, Roll) else move)


def _rated_moves(planner: Planner) -> Iterator[tuple[float, Move]]:
    view = planner.view
    if view.lone_die is not None:
        for number in NUMBERS:
            yield planner.best_action((view.lone_die, number))[0], ChooseNumber(number)
        return
    if view.roll:
        yield from ((planner.worth(planner.after(move)), move) for move in planner.actions(view.roll))
    else:
        yield from ((planner.worth_of_roll(roll), roll) for roll in ROLLS)
    for worth, card in _rated_cards(planner):
        yield worth - _GAIN_TO_PLAY[type(card)] / len(view.hands[view.to_move]), card


def _rated_cards(planner: Planner) -> Iterator[tuple[float, Move]]:
    view = planner.view
    shifts = []
    for card in view.card_plays():
        if isinstance(card, PlayMultiplier):
            yield planner.worth_of_multiplier(card), card
        elif isinstance(card, PlayRemove | PlayNudge):
            shifts.append((planner.worth(planner.after(card)), card))
        elif view.roll:
            worth, action = planner.best_action(view.roll)
            if worth < WON:
                second = Planner(view.apply(PlayAgain()).apply(action))
                yield max(map(second.worth_of_roll, ROLLS)), card
    shifts.sort(key=lambda pair: pair[0], reverse=True)
    for worth, card in shifts[:_CARD_PLAYS_FOLLOWED]:
        if abs(worth) == WON:
            yield worth, card
        elif view.roll:
            # Short of a win, these cards wait for the roll, which shows where they do most.
            yield Planner(view.apply(card)).best_action(view.roll)[0], card


def _at_a_glance(planner: Planner, rng: Random) -> Move | None:
    """Any dice, or any use of the roll that leaves the clan's own line no shorter."""
    view = planner.view
    if view.roll is None:
        return rng.choice(ROLLS) if view.lone_die is None else None
    most = fullest_lines(planner.board[view.to_move])[0]
    moves = [
        m for m in planner.actions(view.roll) if fullest_lines(planner.after(m)[view.to_move])[0] >= most
    ]
    return rng.choice(moves) if moves else None


def _useful_squares(planner: Planner, possible: list[tuple[int, int]]) -> tuple[Square, ...]:
    me = planner.view.to_move
    before = [fullest_lines(own)[0] for own in planner.board]
    worths: dict[Square, float] = {}
    for throw in possible:
        for board in map(planner.after, planner.actions(throw)):
            after = [fullest_lines(own)[0] for own in board]
            breaks = any(
                was >= _DANGEROUS_LINE and after[seat] < was for seat, was in enumerate(before) if seat != me
            )
            if breaks or after[me] > before[me]:
                square = SQUARES[next(members(board[me] & ~planner.board[me]))]
                worths[square] = max(worths.get(square, 0), planner.worth(board))
    return tuple(sorted(worths, key=worths.__getitem__, reverse=True))
