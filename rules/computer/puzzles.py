"""Puzzles of Line of Four and Line of Six: win in a few moves, or find the only move that holds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from random import Random

from rules.computer import tactics
from rules.computer.lookahead import Lookahead
from rules.computer.proofs import Judge, Proof, toughest
from rules.computer.solver import Solver
from rules.lineoffour import Move, State
from rules.lineoffour.position import write_position

LENGTHS = (2, 3, 4)
SIX_LENGTHS = (2, 3)

_CHECKERS = {4: range(8, 21), 6: range(16, 29)}
"""Enough to make lines from, and few enough to take in at a glance."""
_CHECKERS_TO_HOLD = {4: 12, 6: 20}
"""From here on a position is solved in a moment, even without Numba."""
_FEWEST_PLAUSIBLE_MOVES = 4
"""With fewer, ruling out the moves that lose at once would give the answer."""
_FEWEST_PLAUSIBLE_DEFENCES = 3


@dataclass(frozen=True, slots=True)
class Reply:
    on_track: bool
    defence: Move | None
    """The longest resistance, or the escape if the player has gone wrong. None when the game is over."""


@dataclass(frozen=True, slots=True)
class MissedWin:
    index: int
    """How many moves came before it."""
    state: State
    win_in: int

    @property
    def position(self) -> str:
        return write_position(self.state)


@dataclass(frozen=True, slots=True)
class Played:
    """A finished game, and whose moves to look at."""

    start: State
    moves: Sequence[Move]
    seat: int


def generate(win_in: int, seed: int, line: int = 4) -> str:
    """A position where one move wins in `win_in` moves, none sooner and no other as soon."""
    if (line, win_in) == (4, 1):
        return _first_step(seed)
    if line == 4 and win_in not in LENGTHS:
        raise ValueError(f"a puzzle is a win in 1, 2, 3 or 4, not {win_in}")
    if line == 6 and win_in not in SIX_LENGTHS:
        raise ValueError(f"a puzzle of Line of Six is a win in 2 or 3, not {win_in}")
    sight = _Sight(State(line=line), 2 * win_in - 1)
    return write_position(
        next(state for state in _positions(Random(seed), line) if _is_win(state, 2 * win_in - 1, sight))
    )


def _first_step(seed: int) -> str:
    """A position of Line of Four where one move finishes a line, for those who can't yet look ahead."""
    positions = (
        state for state in _positions(Random(seed), 4) if len(state.covers()) >= _FEWEST_PLAUSIBLE_MOVES
    )
    return write_position(next(state for state in positions if len(tactics.winning_moves(state)) == 1))


def generate_hold(seed: int, line: int = 4) -> str:
    """A position where one move is proved not to lose, and every other loses within two moves."""
    return write_position(next(filter(_is_hold, _positions(Random(seed), line))))


def reply(state: State, moves_left: int) -> Reply:
    """Judges the position after the player's move, when they have `moves_left` more to win in."""
    player = 1 - state.to_move
    if state.outcome:
        return Reply(state.outcome.winner == player, None)
    if state.line == 4:
        found = Solver(state, use_book=False, plies=2 * max(moves_left, 1)).solve(state)
        on_track, defence = moves_left > 0 and found.winner == player, found.move
    else:
        lasts = {move: _lasts(state.apply(move), player, moves_left) for move in state.covers()}
        defence = max(lasts, key=lasts.__getitem__)
        on_track = lasts[defence] <= moves_left
    return Reply(on_track, defence)


def judge(state: State, move: Move, moves_left: int) -> tuple[Reply, Proof | None]:
    """A try at a puzzle with so many moves left, or 0 if it is to hold; and how it loses, if within sight."""
    after = state.apply(move)
    loss = Judge(state).proof(state, move) if tactics.win_in(after, after.to_move) else None
    if loss:
        return Reply(False, loss.moves[1]), loss
    return reply(after, moves_left - 1) if moves_left else Reply(True, None), None


def solution(state: State) -> Move:
    """The quickest win, in a puzzle or part of the way through one."""
    if state.line == 4:
        return Solver(state, use_book=False, plies=2 * max(LENGTHS) - 1).best_move(state)
    most = (tactics.win_in(state, state.to_move, max(SIX_LENGTHS)) or 1) - 1
    return min(state.covers(), key=lambda move: _lasts(state.apply(move), state.to_move, most))


def holding_move(state: State) -> Move:
    return toughest(state)


def missed_wins(game: Played) -> Iterator[MissedWin]:
    """Where the seat could have won in one move or two, and played something else."""
    for index, (state, after) in enumerate(pairwise(accumulate(game.moves, State.apply, initial=game.start))):
        win_in = tactics.win_in(state, game.seat) if state.to_move == game.seat else None
        if win_in and tactics.win_in(after, game.seat, win_in - 1) is None:
            yield MissedWin(index, state, win_in)


def missed_in(games: Mapping[int, Played]) -> list[tuple[int, MissedWin]]:
    return [(key, missed) for key, game in games.items() for missed in missed_wins(game)]


class _Sight:
    """Forced wins within a few plies: by the compiled search in Line of Four, which has longer puzzles."""

    def __init__(self, start: State, plies: int) -> None:
        self._solver = Solver(start, use_book=False, plies=plies) if start.line == 4 else None

    def wins_within(self, state: State, seat: int, plies: int) -> bool:
        if self._solver:
            return self._solver.wins_within(state, seat, plies)
        return tactics.win_in(state, seat, (plies + (seat == state.to_move)) // 2) is not None


def _lasts(state: State, winner: int, most: int) -> int:
    """How many moves the winner needs, or one more than `most`."""
    needed = tactics.win_in(state, winner, most)
    return most + 1 if needed is None else needed


def _positions(rng: Random, line: int) -> Iterator[State]:
    """From endless games between careful but aimless players, so that puzzles look like real play."""
    while True:
        state = State(line=line)
        while not state.outcome and state.turn < _CHECKERS[line].stop:
            if state.turn in _CHECKERS[line]:
                yield state
            state = state.apply(Lookahead(state).choose(state.covers(), 2 if state.turn > 4 else 1, 150, rng))


def _is_win(state: State, plies: int, sight: _Sight) -> bool:
    me = state.to_move
    if not sight.wins_within(state, me, plies) or sight.wins_within(state, me, plies - 2):
        return False
    children = [state.apply(move) for move in state.covers()]
    plausible = [child for child in children if not sight.wins_within(child, 1 - me, 1)]
    right = [child for child in plausible if sight.wins_within(child, me, plies - 1)]
    return len(right) == 1 and len(plausible) >= _FEWEST_PLAUSIBLE_MOVES


def _is_hold(state: State) -> bool:
    rival = 1 - state.to_move
    if state.turn < _CHECKERS_TO_HOLD[state.line] or tactics.win_in(state, state.to_move):
        return False
    losses = {child: tactics.win_in(child, rival) for child in map(state.apply, state.covers())}
    holding = [child for child, loss in losses.items() if loss is None]
    if len(holding) != 1 or sum(loss != 1 for loss in losses.values()) < _FEWEST_PLAUSIBLE_DEFENCES:
        return False
    return Judge(state).solve(holding[0]).winner != rival
