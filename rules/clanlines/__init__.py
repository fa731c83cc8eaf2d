"""Clan Lines. This module is the game's `Rules`."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from rules.clanlines.moves import Move, PlayMultiplier, Roll, read_move
from rules.clanlines.parts import DECK, Card
from rules.clanlines.state import State
from rules.game import Setup

__all__ = ["Move", "State", "deal", "read_move", "start", "throw"]


def deal(options: Mapping[str, object], seats: int, rng: Random) -> Setup:
    deck = [card.value for card in DECK]
    rng.shuffle(deck)
    setup: Setup = {"seats": seats, "squares": options.get("squares", "crossing"), "deck": deck}
    return {**setup, "rounds": int(str(rounds))} if (rounds := options.get("rounds")) else setup


def start(setup: Setup) -> State:
    deck = tuple(Card(name) for name in setup["deck"])
    return State.new(
        setup["seats"], deck, anywhere=setup["squares"] == "anywhere", rounds=setup.get("rounds")
    )


def throw(move: Move, rng: Random) -> Move:
    match move:
        case Roll(first, second, None):
            return replace(move, values=(rng.choice(first.faces), rng.choice(second.faces)))
        case PlayMultiplier(die, None):
            return replace(move, value=rng.choice(die.faces))
    return move
