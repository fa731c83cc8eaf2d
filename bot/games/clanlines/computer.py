"""Clan Lines' computer opponents and its hint."""

from bot.games.clanlines import reasons
from bot.games.clanlines.options import ClanOptions
from bot.locales import N_, _
from bot.matches.game.parts import AUTO, Advice, Coach, Computer, Fitting
from bot.workers import Pool, Workers
from rules.clanlines import Move, State
from rules.clanlines.moves import CardPlay, Pass, PlayMultiplier, Roll
from rules.computer import clanauto, clanlines
from rules.computer.clans import advice
from rules.computer.clans.reasons import Figures, Reason
from rules.grid import Square
from rules.strength import STRONGEST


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
        found = await workers.run(Pool.ERRAND, advice.advise, view)
        first = found.figures[:1]
        rule, anchors = reasons.beside(reasons.anchors(view, first, found.move, found.then))
        sentences = [
            _setting(view, found),
            *(text for each in first for text in (*reasons.warning(view, each), _hinted(each, found))),
            *(reasons.without_line(_hinted(each, found)) for each in found.figures[1:]),
            *rule,
        ]
        marks = [
            *(mark for each in first for mark in reasons.marks_of_figures(each)),
            *anchors,
            *reasons.marks_of_move(view, found.move, found.then),
        ]
        needs_faces = options.own_dice and isinstance(found.move, Roll | PlayMultiplier)
        text = f"{reasons.in_steps(view, found.move, found.then)}\n{' '.join(filter(None, sentences))}"
        return Advice(text, None if needs_faces else found.move, marks=marks)

    def helps_with(self, live: State, shown: State) -> bool:
        """Every game starts from the empty board, so that is a copy of none."""
        return bool(live.occupants) and _layout(live) == _layout(shown)


def _layout(state: State) -> set[frozenset[Square]]:
    """Whatever the clans' seats and the pieces' letters."""
    return {frozenset(state.squares_of(seat)) for seat in state.playing}


def _hinted(figures: Figures, found: advice.Advice) -> str:
    """A hint has no played move to compare with, so it says what it does compare with."""
    facts = {"better": figures.better, "played": figures.played}
    match figures.reason:
        case Reason.THROWS:
            own = (
                _("Two dice can fall 36 ways, and **{better}** of them would reach one.", **facts)
                if isinstance(found.move, Roll)
                else _("**{better} in 36** throws reach one.", **facts)
            )
            others = (
                _("Other dice give {played} in 36 at most.", **facts)
                if figures.played
                else _("Other dice have no chance.")
            )
            return f"{reasons.reason(figures)} {own} {others}"
        case Reason.LONGER_LINE if figures.better == 1:
            return _("That starts your line.")
        case Reason.NEXT_THROWS:
            return _(
                "Next turn your chance to add to your line is **{better} in 36**. "
                "After my second choice it is {played} in 36.",
                **facts,
            )
        case Reason.RIVAL_THROWS:
            count = _(
                "**{better} in 36** throws add to it, against {played} after my second choice.", **facts
            )
            return f"{reasons.hindrance(figures, found.move, found.then)} {count}"
    return reasons.reason(figures)


def _setting(view: State, found: advice.Advice) -> str | None:
    """What there is to say when the move achieves nothing at once."""
    if isinstance(found.move, CardPlay) or any(
        each.reason is not Reason.NEXT_THROWS for each in found.figures
    ):
        return None
    if isinstance(found.move, Pass):
        return _("This throw gives no useful square, so leave your pieces where they are.")
    if not isinstance(found.move, Roll):
        guess = "" if found.figures else " " + _("I'd guess that this move keeps the best chances.")
        return _("This throw gives no useful square yet, so this move is for later.") + guess
    if view.squares_of(view.to_move):
        return _("No throw gives a useful square this turn.")
    return _("Any throw gets a piece on. Two dice of one kind hit each of their squares more often.")
