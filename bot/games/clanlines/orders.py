"""Standing orders in Clan Lines: the dice to throw, and whether to pass a roll that is of no use."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.games.clanlines.options import ClanOptions
from bot.locales import N_, _, listing
from bot.locales.signs import tight_fact
from bot.matches.game.parts import Instruction, Orders, Steward
from rules.clanlines import Move, State
from rules.clanlines.moves import CardPlay, Pass, Roll
from rules.clanlines.parts import Die
from rules.clanlines.state import ROLLS
from rules.computer.clans import orders as judging
from rules.computer.clans.orders import Stop

_REASONS = {
    Stop.PIECE_LOST: N_("A piece was sent off."),
    Stop.PIECE_NUDGED: N_("A piece was nudged."),
    Stop.RIVAL_AT_FOUR: N_("A rival got four in line."),
    Stop.TIMED_OUT: N_("A turn ran out of time."),
    Stop.CARD: N_("A card can be played."),
    Stop.LAST_ROUNDS: N_("These are the last rounds."),
}


def dice_of(orders: Orders) -> Roll:
    return next(roll for roll in ROLLS if str(roll) == orders.roll)


@dataclass(frozen=True, slots=True)
class Give(Instruction[State]):
    """What is left out stays as it was. Stopped orders carry on."""

    first: Die | None = None
    second: Die | None = None
    passing: bool | None = None

    def orders(self, old: Orders | None, view: State, seat: int) -> Orders | None:
        first, second = self.first, self.second
        if old:
            first, second = first or dice_of(old).first, second or dice_of(old).second
        if not (first and second):
            return None
        passing = bool(old and old.passing) if self.passing is None else self.passing
        return Orders(str(Roll(first, second).choice), passing, old.cards_kept if old else 0)


@dataclass(frozen=True, slots=True)
class KeepCards(Instruction[State]):
    seen: int
    """How many the player was shown, so that one won since is not waived."""

    def orders(self, old: Orders | None, view: State, seat: int) -> Orders | None:
        return old and Orders(old.roll, old.passing, min(self.seen, len(view.hands[seat])))


class ClanSteward(Steward[State, Move, ClanOptions]):
    def serves(self, options: ClanOptions) -> bool:
        return not options.own_dice

    def follow(self, orders: Orders, seat: int, before: State, moves: Sequence[Move], after: State) -> Orders:
        """Rolling their dice by hand says that stopped orders still suit."""
        for move in moves if before.to_move == seat else ():
            if isinstance(move, Roll) and str(move.choice) == orders.roll:
                orders = replace(orders, stop=None)
            elif isinstance(move, CardPlay):
                # Or the next card that they win would pass for one that they chose to keep.
                orders = replace(orders, cards_kept=0)
        return replace(orders, stop=judging.alarm(before, after, seat) or orders.stop)

    def obstacle(self, orders: Orders, view: State) -> str | None:
        return judging.obstacle(view, orders.cards_kept)

    def passing_move(self, view: State) -> Move | None:
        return Pass() if judging.is_idle(view) else None

    def report(self, moves: Sequence[Move]) -> str:
        thrown = (move.values for move in moves if isinstance(move, Roll) and move.values)
        rolls = [tight_fact(*values, conceal=True) for values in thrown]
        if isinstance(moves[-1], Pass):
            return _("Standing orders passed {rolls}.", rolls=listing(rolls))
        if len(rolls) == 1:
            return _("Standing orders rolled {roll}.", roll=rolls[0])
        return _(
            "Standing orders passed {rolls}, then rolled {roll}.", rolls=listing(rolls[:-1]), roll=rolls[-1]
        )

    def reason(self, stop: str) -> str:
        return _(_REASONS[Stop(stop)])
