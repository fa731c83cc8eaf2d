"""Clan Lines' computer opponents and its hint."""

from bot.games.clanlines import words
from bot.games.clanlines.options import ClanOptions
from bot.games.parts import Advice, Coach, Computer
from bot.locales import N_, _, percent
from bot.workers import Pool, Workers
from rules.clanlines import Move, State
from rules.clanlines.moves import PlayMultiplier, Roll
from rules.computer import clanlines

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
        if advice.odds:
            lines.append(_("The chance of a useful square:"))
            lines += [
                _(
                    "- {dice}: **{throws} in 36** ({share})",
                    dice=words.capitalised(words.dice(roll)),
                    throws=throws,
                    share=percent(throws / 36),
                )
                for roll, throws in advice.odds
            ]
        if advice.odds and advice.useful:
            squares = "; ".join(map(words.spot, advice.useful[:_SQUARES_NAMED]))
            lines.append(_("-# Useful squares include {squares}.", squares=squares))
        needs_faces = options.own_dice and isinstance(advice.move, Roll | PlayMultiplier)
        return Advice("\n".join(lines), None if needs_faces else advice.move)
