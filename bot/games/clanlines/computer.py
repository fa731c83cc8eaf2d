"""Clan Lines' computer opponents and its hint."""

from collections.abc import Sequence

from bot.games.clanlines import words
from bot.games.clanlines.options import ClanOptions
from bot.locales import N_, _, listing
from bot.matches.game.parts import AUTO, Advice, Coach, Computer, Fitting
from bot.workers import Pool, Workers
from rules.clanlines import Move, State
from rules.clanlines.moves import PlayMultiplier, Roll
from rules.computer import clanauto, clanlines
from rules.computer.clans.closing import CLOSING_ROUNDS
from rules.grid import Square
from rules.strength import STRONGEST

_SQUARES_NAMED = 3


class _ClanFitting(Fitting[State, Move]):
    strongest = STRONGEST

    def level_near(self, strength: int) -> str:
        return clanauto.level_near(strength)

    async def choose(self, workers: Workers, view: State, strength: int, seed: int) -> Move:
        return await workers.run(Pool.QUICK, clanauto.choose, view, strength, seed)


class ClanComputer(Computer[State, Move, ClanOptions]):
    levels = clanlines.LEVELS
    level_names = {AUTO: N_("auto"), "easy": N_("easy"), "medium": N_("medium"), "hard": N_("hard")}
    usual_level = AUTO
    fitting = _ClanFitting()

    async def choose(self, workers: Workers, view: State, level: str, seed: int) -> Move:
        return await workers.run(Pool.QUICK, clanlines.choose, view, level, seed)


class ClanCoach(Coach[State, Move, ClanOptions]):
    async def advise(
        self, workers: Workers, view: State, options: ClanOptions, conceal: bool
    ) -> Advice[Move]:
        advice = await workers.run(Pool.ERRAND, clanlines.advise, view)
        lines = [_("I'd pick: **{move}**.", move=words.label(advice.move))]
        if advice.dice:
            lines += _ranking(advice.dice)
        if advice.odds and advice.useful:
            squares = "; ".join(map(words.spot, advice.useful[:_SQUARES_NAMED]))
            lines.append(_("-# Useful squares include {squares}.", squares=squares))
        if view.rounds_left and view.rounds_left <= CLOSING_ROUNDS:
            lines.append(_("-# The end is near, so I'm playing for the longest unbroken row."))
        needs_faces = options.own_dice and isinstance(advice.move, Roll | PlayMultiplier)
        return Advice("\n".join(lines), None if needs_faces else advice.move)

    def helps_with(self, live: State, shown: State) -> bool:
        """Every game starts from the empty board, so that is a copy of none."""
        return bool(live.occupants) and _layout(live) == _layout(shown)


def _layout(state: State) -> set[frozenset[Square]]:
    """Whatever the clans' seats and the pieces' letters."""
    return {frozenset(state.squares_of(seat)) for seat in state.playing}


def _ranking(dice: Sequence[clanlines.Dice]) -> list[str]:
    if dice[0].useful_next is None:
        lines = [_("The throws that add to your line or break a rival's:")]
    else:
        lines = [_("Any throw gets your first piece on. The throws that add to it next turn, on average:")]
    lines += [
        _(
            "**#{rank}** {dice}: **{throws} in 36**",
            rank=each.rank,
            dice=words.capitalised(words.dice(each.roll)),
            throws=each.useful if each.useful_next is None else round(each.useful_next),
        )
        for each in dice
    ]
    if equals := [each for each in dice if sum(other.rank == each.rank for other in dice) > 1]:
        lines.append(
            _("These are equally good: {dice}.", dice=listing(words.dice(each.roll) for each in equals))
        )
    return [*lines, _("-# The order is my estimate. It also weighs how good the squares are.")]
