"""Clan Lines' computer opponents and its hint."""

from collections.abc import Sequence

from bot.games.clanlines import words
from bot.games.clanlines.options import ClanOptions
from bot.games.parts import Advice, Coach, Computer
from bot.locales import N_, _, listing, ngettext
from bot.workers import Pool, Workers
from rules.clanlines import Move, State
from rules.clanlines.moves import PlayMultiplier, Roll
from rules.computer import clanlines
from rules.computer.clans.prospects import THROWS_OF_A_ROLL
from rules.grid import Square

_SQUARES_NAMED = 3


class ClanComputer(Computer[State, Move, ClanOptions]):
    levels = clanlines.LEVELS
    level_names = {"easy": N_("easy"), "medium": N_("medium"), "hard": N_("hard")}
    usual_level = "easy"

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
        needs_faces = options.own_dice and isinstance(advice.move, Roll | PlayMultiplier)
        return Advice("\n".join(lines), None if needs_faces else advice.move)

    def helps_with(self, live: State, shown: State) -> bool:
        """Every game starts from the empty board, so that is a copy of none."""
        return bool(live.occupants) and _layout(live) == _layout(shown)


def _layout(state: State) -> set[frozenset[Square]]:
    """Whatever the clans' seats and the pieces' letters."""
    return {frozenset(state.squares_of(seat)) for seat in state.playing}


def _ranking(dice: Sequence[clanlines.Dice]) -> list[str]:
    # For a first piece every throw is useful, which tells the choices apart in no way.
    any_will_do = all(each.useful == THROWS_OF_A_ROLL for each in dice)
    lines = [_("Any throw gets you on. What counts is how easy it is to build on:")] if any_will_do else []
    for each in dice:
        facts = {"rank": each.rank, "dice": words.capitalised(words.dice(each.roll))}
        turns = ngettext("about {count} turn to five", "about {count} turns to five", round(each.turns))
        if any_will_do:
            lines.append(_("**#{rank}** {dice}: {turns}", turns=turns, **facts))
        else:
            useful = _("**{throws} in 36** are useful", throws=each.useful)
            lines.append(_("**#{rank}** {dice}: {useful}, {turns}", useful=useful, turns=turns, **facts))
    if equals := [
        words.dice(each.roll) for each in dice if sum(other.rank == each.rank for other in dice) > 1
    ]:
        lines.append(_("These are equally good: {dice}.", dice=listing(equals)))
    return [
        *lines,
        _("-# The turns are estimates, for a clan that is left alone. The ranks count rivals too."),
    ]
