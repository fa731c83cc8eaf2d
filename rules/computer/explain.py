"""Puts a good move of Line of Four or Line of Six into plain words."""

from typing import NamedTuple

from rules.computer.judgement import threats, turned
from rules.computer.masks import Bits, layout, lines, members
from rules.lineoffour import Cover, Move, Opening, SetMarker, State, Swap
from rules.lineoffour.board import SIDE
from rules.phrases import CountedPhrase, Either, Phrase


class Words(NamedTuple):
    nudge: Phrase
    reason: Phrase
    line: tuple[int, ...] = ()
    """The cells of the line that the words are about."""
    is_theirs: bool = False
    winning: tuple[int, ...] = ()
    """The free cells that the reason names, on which that side would win."""


_SWAP_QUESTION = Phrase(
    "You may take their first checker as your own. Would you rather have it, or move next?"
)


def explain(state: State, move: Move, *, conceal: bool = False) -> Words:
    """`conceal` leaves out the move's product."""
    match move:
        case Swap():
            return Words(_SWAP_QUESTION, Phrase("Swap. Their first checker is a good one, so make it yours."))
        case SetMarker(digit):
            return Words(
                Phrase("They get to multiply your number. Which times table has the least useful squares?"),
                Phrase(
                    "Put the marker on {digit}. The {digit} times table gives them the least to start with.",
                    digit=digit,
                ),
            )
        case Cover():
            words = _tactics(state, move, conceal) or _opening(state) or _plan(state, move)
            return words._replace(reason=_move_and_why(move, words.reason, conceal))


def with_promise(reason: Phrase, plies: int | None) -> Phrase:
    """For a move that is proved to win."""
    if plies is None:
        return Phrase("{reason} With best play from there, you win.", reason=reason)
    return CountedPhrase(
        "{reason} With best play from there, you win in {count} more move.",
        "{reason} With best play from there, you win in {count} more moves.",
        plies // 2,
        reason=reason,
    )


def _move_and_why(move: Cover, why: Phrase, conceal: bool) -> Phrase:
    if conceal:
        return Phrase("Try {a} × {b}. {why}", a=move.low, b=move.high, why=why)
    return Phrase("{a} × {b} = {product}. {why}", a=move.low, b=move.high, product=move.product, why=why)


def _tactics(state: State, move: Cover, conceal: bool) -> Words | None:
    after, line = state.apply(move), state.line
    if after.winning_lines:
        return Words(
            Phrase("You can win right now! Which free square finishes your line?"),
            Phrase("That wins the game!"),
            after.winning_lines[0],
        )
    if after.outcome:
        return Words(
            Phrase("Can you leave them with no move at all?"),
            Phrase("They have no move after that, so it is a draw."),
        )
    before, then = Bits.of(state), Bits.of(after)
    theirs = threats(line, before.theirs, before.mine)
    if lost := _in_reach(after, threats(line, then.mine, then.theirs)):
        return Words(
            Phrase("This is a tough spot: they can win next whatever you do. Can you see their square?"),
            Phrase("They can still win, but they have to spot it. Keep going!"),
            _line_made(line, then.mine, then.theirs, lost[0]),
            is_theirs=True,
        )
    if state.cell_of(move) in theirs:
        return Words(
            Phrase("They threaten a square: which factors make it?")
            if conceal
            else Phrase("They threaten {number}: which factors make it?", number=move.product),
            Phrase("Cover it yourself, and their line is blocked."),
            _line_made(line, before.theirs, before.mine, state.cell_of(move)),
            is_theirs=True,
        )
    mine = threats(line, then.theirs, then.mine)
    if new := sorted(set(mine) - set(threats(line, before.mine, before.theirs))):
        return Words(
            Phrase("You can get one square away from winning. Which of your lines could grow?"),
            Phrase("Then you need only {numbers} to win.", numbers=_either(state, mine)),
            _line_made(line, then.theirs, then.mine, new[0]),
            winning=tuple(mine),
        )
    if theirs:
        return Words(
            Phrase(
                "They threaten {number}: which factors make it? Keep the markers off those.",
                number=state.board[theirs[0]],
            ),
            Phrase("From there they can't reach {numbers}.", numbers=_either(state, theirs)),
            _line_made(line, before.theirs, before.mine, theirs[0]),
            is_theirs=True,
            winning=tuple(theirs),
        )
    if mine:
        return Words(
            Phrase(
                "You need {numbers} to win. Can you leave them few safe places for a marker?",
                numbers=_either(state, mine),
            ),
            Phrase(
                "If they leave a marker where you can make {numbers}, you win.", numbers=_either(state, mine)
            ),
            _line_made(line, then.theirs, then.mine, mine[0]),
            winning=tuple(mine),
        )
    return None


def _opening(state: State) -> Words | None:
    if state.can_swap:
        return Words(_SWAP_QUESTION, Phrase("Their first checker is nothing special, so place your own."))
    if state.opening is Opening.SWAP and state.turn == 0:
        return Words(
            Phrase("They may take your first checker. Which square is not too good and not too bad?"),
            Phrase("That is a fair start, whether they swap or not."),
        )
    return None


def _plan(state: State, move: Cover) -> Words:
    kept = move.low if move.low in state.markers else move.high
    if kept in state.markers:
        nudge = Phrase(
            "Try keeping a marker on {digit}. Which free squares are in the {digit} times table?", digit=kept
        )
    elif state.line == 4:
        nudge = Phrase("Squares near the middle are often the most useful. Which of them could you make?")
    else:
        nudge = Phrase("Squares on the edges are often the most useful. Which of them could you make?")
    if state.line == 6 and (merit := _merit_in_six(state, move)):
        return Words(nudge, merit)
    return _building(state, state.cell_of(move), nudge)


def _merit_in_six(state: State, move: Cover) -> Phrase | None:
    edges = sum(place in (0, SIDE - 1) for place in divmod(state.cell_of(move), SIDE))
    if edges == 2:
        return Phrase("A checker in a corner stays yours: they can never trap it between two of theirs.")
    if edges:
        return Phrase(
            "On an edge it is hard for them to trap your checker between two of theirs and turn it."
        )
    if count := len(state.apply(move).turned):
        return CountedPhrase(
            "That wins you {count} of their checkers.",
            "That wins you {count} of their checkers.",
            count,
        )
    return None


def _building(state: State, cell: int, nudge: Phrase) -> Words:
    mine, theirs, _, _ = Bits.of(state)
    through = [line for line in lines(state.line) if line >> cell & 1]
    through.sort(key=lambda line: (line & (mine | theirs)).bit_count(), reverse=True)
    if blocked := [line for line in through if (line & theirs).bit_count() > 1 and not line & mine]:
        reason = Phrase("That gets in the way of a line they are building.")
        return Words(nudge, reason, tuple(members(blocked[0])), is_theirs=True)
    if not (free := [line for line in through if not line & theirs]):
        return Words(nudge, Phrase("That is a safe square for now."))
    if free[0] & mine:
        reason = Phrase("That lines up with a checker of yours, with room to grow.")
        return Words(nudge, reason, tuple(members(free[0])))
    return Words(nudge, Phrase("That gives you room to start a line."))


def _line_made(line: int, mine: int, theirs: int, cell: int) -> tuple[int, ...]:
    held = mine | 1 << cell | turned(line, mine, theirs, cell)
    return tuple(members(next(whole for whole in lines(line) if held & whole == whole)))


def _in_reach(state: State, cells: list[int]) -> list[int]:
    moves = Bits.of(state).moves
    return [cell for cell in cells if moves & layout(state.board).pairs_of_cell[cell]]


def _either(state: State, cells: list[int]) -> Either:
    return Either(state.board[cell] for cell in cells)
