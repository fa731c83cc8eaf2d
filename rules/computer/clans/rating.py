"""Each move that is worth weighing, with its worth. A card must gain enough to be spent."""

from collections.abc import Iterator

from rules.clanlines import Move
from rules.clanlines.moves import ChooseNumber, PlayAgain, PlayMultiplier, PlayNudge, PlayRemove
from rules.clanlines.parts import NUMBERS
from rules.clanlines.state import ROLLS
from rules.computer.clans.planner import WON, Planner

_GAIN_TO_PLAY: dict[type, float] = {PlayMultiplier: 0.1, PlayRemove: 0.08, PlayNudge: 0.05, PlayAgain: 0.02}
"""What a card must gain to be played now rather than kept. A fuller hand spends more freely."""
_LEAST_GAIN = 1e-6
"""Even in a short game's last turn, no card is played for nothing."""
_CARD_PLAYS_FOLLOWED = 4


def rated_moves(planner: Planner) -> Iterator[tuple[float, Move]]:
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
        cost = _GAIN_TO_PLAY[type(card)] * planner.use_for_cards / len(view.hands[view.to_move])
        yield worth - max(cost, _LEAST_GAIN), card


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
