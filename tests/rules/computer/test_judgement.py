from rules.computer.judgement import READERS, WIN, estimate, threats, turned
from rules.computer.kernel.deepener import Deepener
from rules.computer.masks import PAIRS, Bits, lines, mask, members


def test_the_board_has_54_lines_of_four_and_14_of_six():
    assert (len(set(lines(4))), len(set(lines(6)))) == (54, 14)


def test_a_reader_gives_the_cells_of_its_line_in_order():
    for cells, factor, shift, _ in READERS:
        bits = [(1 << cell) * factor >> shift & 63 for cell in members(cells)]
        assert bits in ([1, 2, 4, 8, 16, 32], [32, 16, 8, 4, 2, 1])
        assert cells * factor >> shift & 63 == 63


def test_moves_turns_and_wins_agree_with_the_rules(random_position):
    for seed in range(120):
        state = random_position(seed, seed % 30, variant=("four", "six")[seed % 3 > 0], board="scrambled")
        mine, theirs, _, moves = Bits.of(state)
        assert [PAIRS[pair] for pair in members(moves)] == state.covers()
        for move in state.covers():
            after, cell = state.apply(move), state.cell_of(move)
            assert turned(state.line, mine, theirs, cell) == mask(after.turned)
            assert (cell in threats(state.line, mine, theirs)) == bool(after.winning_lines)
            then = Bits.of(after)
            assert (estimate(state.line, then.theirs, then.mine) == WIN) == bool(after.winning_lines)


def test_the_compiled_search_of_six_matches_plain_minimax(random_position):
    def minimax(state, plies, deepener):
        if state.outcome:
            return deepener.score(state, 1)
        if not plies:
            return estimate(6, *Bits.of(state)[:2])
        return max(-minimax(state.apply(move), plies - 1, deepener) for move in state.covers())

    for seed in range(12):
        state = random_position(seed, 18 + seed, variant="six", board="scrambled")
        deepener, plies = Deepener(state.board), 3 + seed // 4
        assert deepener.score(state, plies) == minimax(state, plies, deepener)
