"""Real dice: reading their faces, and showing what they count as."""

from msgspec.structs import replace

from bot.client import Interaction
from bot.errors import Refusal
from bot.matches import moves
from bot.matches.model import Match
from bot.store.transaction import Transaction
from cogs.boards import moving
from cogs.boards.answers import Target
from rules.clanlines.moves import PlayMultiplier, Roll
from rules.clanlines.parts import Die
from rules.clanlines.typed import convert_face, understand_faces
from rules.typed import read_sum


def conversion(*dice: tuple[Die, int]) -> str:
    """Each die with the value that it counts as."""
    parts = [
        f"high {value - 6} + 6 = **{value}**" if die is Die.HIGH else f"low **{value}**"
        for die, value in dice
    ]
    return f"🎲 Dice: {', '.join(parts)}."


def roll_conversion(roll: Roll) -> str:
    assert roll.values is not None
    return conversion((roll.first, roll.values[0]), (roll.second, roll.values[1]))


def throw(tx: Transaction, match: Match, user: int, move: Roll | PlayMultiplier, faces: str | None) -> Match:
    """Rolls for the player, or takes the faces that they typed if the match uses their own dice."""
    if not match.options.own_dice:
        if faces is not None:
            raise Refusal("I roll the dice in this match. Leave out the faces, and try again.")
        return moves.choose(tx, match, user, move)
    if isinstance(move, Roll):
        if faces is None:
            raise Refusal("This match uses your own dice. Roll them, and add their `faces`, like `3 5`.")
        move = understand_faces(move.first, move.second, faces)
        remark = roll_conversion(move)
    else:
        face = read_sum(faces or "")
        if not isinstance(face, int):
            raise Refusal("This match uses your own dice. Roll one, and give its `face` from 1 to 6.")
        value = convert_face(move.die, face)
        move, remark = PlayMultiplier(move.die, value), conversion((move.die, value))
    return replace(moves.choose(tx, match, user, move), remark=remark)


async def play_throw(
    interaction: Interaction,
    target: Target,
    move: Roll | PlayMultiplier,
    faces: str | None,
    version: int | None = None,
) -> None:
    user = interaction.user.id
    await moving.play_with(
        interaction, target, lambda tx, match: throw(tx, match, user, move, faces), version
    )
