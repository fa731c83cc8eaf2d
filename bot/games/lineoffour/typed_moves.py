"""Moves of Line of Four as they are typed in any language, and which of them to suggest."""

import re

from bot.games.lineoffour.reasons import label
from bot.locales import vocabulary as words
from bot.locales.typed_words import Topic, folded, forms_of, value_of_label
from rules.lineoffour import Cover, Move, State, Swap
from rules.lineoffour.typed import reads_as_move
from rules.typed import tidy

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
