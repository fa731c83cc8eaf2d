"""What `/lineoffour move` asks for."""

from dataclasses import dataclass

from bot.games.lineoffour.options import LineOptions
from bot.games.lineoffour.typed_moves import move_in_english
from bot.matches.game.game import Reading, Request
from rules.lineoffour import Move, State
from rules.lineoffour.typed import understand
from rules.typed import Sum, read_sum


@dataclass(frozen=True, slots=True)
class Typed(Request[State, Move, LineOptions]):
    """A move as people type it. In practice mode a product in it is the player's answer."""

    text: str

    def read(self, state: State, options: LineOptions, *, practising: bool) -> Reading[Move]:
        text = move_in_english(state, self.text, conceal=practising)
        match read_sum(text) if practising else None:
            case Sum(a, b, product):
                return Reading([understand(state, f"{a}x{b}")], product, a)
            case int(product) if not state.sets_one_marker:
                return Reading([], product)
        return Reading([understand(state, text)])
