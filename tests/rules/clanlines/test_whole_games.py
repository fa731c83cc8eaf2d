import json
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from rules import clanlines
from rules.clanlines import moves
from rules.clanlines.parts import DECK, Card, Die, Off, neighbours, on_board
from rules.clanlines.state import ROLLS
from rules.errors import IllegalMove
from rules.game import replay
from rules.grid import Direction, Square, runs
from tests.rules.strategies import seeded
from tests.support.players import line_builder


@cache
def rough_game(seed):
    """Players aim for a line, but now and then move at random, run out of time or leave."""
    rng = Random(seed)
    setup = clanlines.deal({"squares": ("crossing", "anywhere")[seed % 2]}, 2 + seed % 3, rng)
    states, log = [clanlines.start(setup)], []
    while not (state := states[-1]).outcome:
        choices = [
            line_builder(state, rng),
            rng.choice(state.legal_moves()),
            moves.Skip(),
            moves.Leave(rng.choice(state.playing)),
        ]
        move = clanlines.throw(rng.choices(choices, weights=[200, 30, 6, 1])[0], rng)
        log.append(str(move))
        states.append(state.apply(move))
    return setup, log, states


SEEDS = range(18)
games = st.sampled_from(SEEDS).map(rough_game)


def near_misses(state, rng):
    """Moves of every kind, on the squares where they have the best chance of being accepted."""
    near = {beside for square in state.rolled_squares for beside in neighbours(square)}
    stray = {Square(0, 1), Square(13, 13), Square(rng.randint(1, 12), rng.randint(1, 12))}
    yield from (*ROLLS, moves.Pass(), moves.PlayAgain(), *map(moves.PlayMultiplier, Die))
    yield from map(moves.ChooseNumber, range(14))
    for square in {*state.rolled_squares, *state.occupants, *near, *stray}:
        yield moves.PlayRemove(square)
        yield from (moves.Place(square, piece) for piece in range(-1, 6))
        yield from (kind(square, way) for kind in (moves.Nudge, moves.PlayNudge) for way in Direction)


def accepts(state, move, rng):
    try:
        state.apply(clanlines.throw(move, rng))
    except IllegalMove:
        return False
    return True


def test_these_games_hold_every_kind_of_move_and_ending():
    played = [rough_game(seed) for seed in SEEDS]
    kinds = {type(clanlines.read_move(notation)) for _, log, _ in played for notation in log}
    assert kinds == set(moves.Move.__args__)
    assert {states[-1].outcome.reason for _, _, states in played} == {"five in a row", "last player left"}


@seeded(len(SEEDS))
@given(games)
def test_pieces_and_cards_are_conserved(game):
    for state in game[2]:
        assert Counter(sum(state.hands, state.deck)) == Counter(DECK)
        assert all(len(places) == 5 for places in state.pieces)
        placed = [place for places in state.pieces for place in places if not isinstance(place, Off)]
        assert len(placed) == len(set(placed))
        assert all(on_board(square) and state.owner(square) in state.playing for square in placed)


@seeded(len(SEEDS))
@given(games)
def test_exactly_the_offered_moves_are_accepted(game):
    rng, states = Random(1), game[2]
    with_cards = [state for state in states if state.card_plays()]
    for state in [*rng.sample(states, min(4, len(states))), *with_cards[:3], states[-1]]:
        offered = state.legal_moves()
        assert len(set(offered)) == len(offered)
        assert {move for move in near_misses(state, rng) if accepts(state, move, rng)} == set(offered)


@seeded(len(SEEDS))
@given(games)
def test_play_goes_on_until_somebody_has_won(game):
    for state in game[2][:-1]:
        assert state.legal_moves()
        assert state.to_move in state.playing
        assert not any(any(runs(state.squares_of(seat), 5)) for seat in state.playing)
    assert game[2][-1].outcome.winner in game[2][-1].playing


@seeded(len(SEEDS))
@given(games)
def test_a_hand_grows_only_by_one_card_as_its_holders_turn_ends(game):
    for before, after in pairwise(game[2]):
        for seat, hand in enumerate(after.hands):
            assert len(hand) - len(before.hands[seat]) <= (seat == before.to_move != after.to_move)


@seeded(len(SEEDS))
@given(games)
def test_the_stored_log_replays_to_the_same_states(game):
    setup, log, states = game
    assert replay(clanlines, json.loads(json.dumps(setup)), log) == states


@seeded(len(SEEDS))
@given(games)
def test_a_view_is_the_same_whatever_the_deck_and_the_other_hands_hold(game):
    for state in game[2][::3]:
        for viewer in (None, *state.playing):
            hands = [
                hand if seat == viewer else (Card.AGAIN,) * len(hand) for seat, hand in enumerate(state.hands)
            ]
            other = replace(state, hands=tuple(hands), deck=(Card.REMOVE,) * len(state.deck))
            assert other.view(viewer) == state.view(viewer)
        assert state.view(state.to_move).legal_moves() == state.legal_moves()
