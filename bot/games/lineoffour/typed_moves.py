"""Moves of Line of Four as they are typed in any language, and which of them to suggest."""

import re
from dataclasses import dataclass

from bot.games.lineoffour.options import LineOptions
from bot.games.lineoffour.reasons import label
from bot.locales import vocabulary as words
from bot.locales.typed_words import Topic, folded, forms_of, value_of_label
from bot.matches.game.game import Reading, Request
from bot.matches.game.parts import Planner
from rules.lineoffour import Cover, Move, State, Swap
from rules.lineoffour.typed import reads_as_move, understand
from rules.typed import Sum, bare, read_sum, tidy

MOVES = Topic(
    (words.TIMES, words.AND, words.EQUALS, words.THEN, words.SWAP, words.MARKER),
    skipped=(words.THE, words.SMALL_WORDS),
    written_as={words.EQUALS: "="},
)


def move_in_english(state: State, text: str, *, conceal: bool = False) -> str:
    if reads_as_move(text):
        return text
    offered = ((label(move, conceal=conceal), str(move)) for move in state.legal_moves())
    return value_of_label(text, offered) or MOVES.in_english(text, reads_as_move)


def fits(move: Move, typed: str, *, conceal: bool) -> bool:
    """Whether what has been typed so far may be the start of this move."""
    numbers = re.findall(r"[0-9]+", tidy(typed))
    if not numbers:
        names = {str(move), folded(label(move, conceal=conceal))}
        if not isinstance(move, Cover):
            names |= (
                forms_of(words.SWAP) if isinstance(move, Swap) else {"marker on", *forms_of(words.MARKER)}
            )
        return any(name.startswith(folded(typed)) for name in names)
    if not isinstance(move, Cover):
        return numbers == [str(move)]
    factors = [str(move.low), str(move.high)]
    if len(numbers) > 1:
        return sorted(numbers[:2]) == factors
    return numbers[0] in factors or (not conceal and str(move.product).startswith(numbers[0]))


_MOVE = re.compile(
    r"""
    [0-9]+ \ ? (?: [x×✕✖⨯╳❌*∗·⋅∙•хχ] | times | by ) \ ? [0-9]+ (?: \ ?=\ ? [0-9]+ )?
    # These signs also part moves, so they join only two lone digits with no space between.
    | [0-9] [,./&-] [0-9] (?! [0-9] | \ ?[x×*] )
    | marker \ (?: on\ )? [0-9]+
    | [^\s,;/|>→()`'"-]+
    """,
    re.VERBOSE,
)
_JOINING_WORDS = {"then", "and", "."}


def _parts(text: str) -> list[str]:
    return [word for word in _MOVE.findall(bare(text)) if word not in _JOINING_WORDS]


class LinePlanner(Planner[State, Move]):
    example = "4x5 5x6 6x6 6x9"

    def split(self, text: str) -> list[str]:
        return _parts(MOVES.in_english(text, lambda english: all(map(reads_as_move, _parts(english)))))

    def read(self, state: State, text: str) -> Move:
        return understand(state, text)


@dataclass(frozen=True, slots=True)
class Typed(Request[State, Move, LineOptions]):
    """A move as people type it. In quiz mode a product in it is the player's answer."""

    text: str

    def read(self, state: State, options: LineOptions, *, practising: bool) -> Reading[Move]:
        text = move_in_english(state, self.text, conceal=practising)
        match read_sum(text) if practising else None:
            case Sum(a, b, product):
                return Reading([understand(state, f"{a}x{b}")], product, a)
            case int(product) if not state.sets_one_marker:
                return Reading([], product)
        return Reading([understand(state, text)])
