"""Clan Lines' squares, dice and moves in words."""

from bot.locales import _, either, pgettext, series, worded
from bot.locales.signs import fact
from bot.pictures.text.places import spot
from rules.clanlines import Move
from rules.clanlines import moves as m
from rules.clanlines.parts import LETTERS, Card, Die, squares_for

__all__ = ["capitalised", "conversion", "dice", "dice_button", "label", "spot", "squares_of_roll"]


def capitalised(label: str) -> str:
    """Unlike `str.capitalize`, it leaves the later capitals alone."""
    return label[:1].upper() + label[1:]


def dice(roll: m.Roll) -> str:
    return pgettext(
        "two dice, each low or high",
        "{first} × {second}",
        first=worded(roll.first.label),
        second=worded(roll.second.label),
    )


def dice_button(roll: m.Roll) -> str:
    """All three must fit one row of a phone."""
    highs = (roll.first, roll.second).count(Die.HIGH)
    return (_("Low × low"), _("High × low"), _("High × high"))[highs]


def label(move: Move) -> str:
    match move:
        case m.Roll():
            return _("Roll {dice}", dice=dice(move))
        case m.Place(square, piece):
            return _("Put {piece} on {square}", piece=LETTERS[piece], square=spot(square))
        case m.Nudge(square, way):
            return _("Nudge {square} {direction}", square=spot(square), direction=worded(way.label))
        case m.ChooseNumber(number):
            return _("Choose {number}", number=number)
        case m.PlayMultiplier(Die.HIGH):
            return _("Play {card} with a high die", card=worded(Card.MULTIPLIER.heading))
        case m.PlayMultiplier():
            return _("Play {card} with a low die", card=worded(Card.MULTIPLIER.heading))
        case m.PlayRemove(square):
            return _("Play {card} on {square}", card=worded(Card.REMOVE.heading), square=spot(square))
        case m.PlayNudge(square, way):
            return _(
                "Play {card}: {square}, {direction}",
                card=worded(Card.NUDGE.heading),
                square=spot(square),
                direction=worded(way.label),
            )
        case m.PlayAgain():
            return _("Play {card}", card=worded(Card.AGAIN.heading))
    return _("Pass")


def conversion(move: Move) -> str | None:
    """What the faces of real dice count as, if this move threw any."""
    match move:
        case m.Roll(first, second, (int(a), int(b))):
            thrown = [(first, a), (second, b)]
        case m.PlayMultiplier(die, int(value)):
            thrown = [(die, value)]
        case _:
            return None
    counted = [
        _("high {face} + 6 = **{value}**", face=value - 6, value=value)
        if die is Die.HIGH
        else _("low **{value}**", value=value)
        for die, value in thrown
    ]
    return _("🎲 Dice: {dice}.", dice=series(counted))


def squares_of_roll(a: int, b: int) -> str:
    return _("**{fact}**: {squares}.", fact=fact(a, b), squares=either(map(spot, squares_for(a, b, False))))
