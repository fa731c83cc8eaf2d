"""Every claim of a review or a puzzle, checked against the rules alone: nothing here asks the solver."""

import re
from dataclasses import replace
from functools import cache
from itertools import accumulate
from random import Random

import pytest

from bot.games.lineoffour import puzzle_words
from bot.games.lineoffour.puzzle_service import Tried
from bot.games.lineoffour.puzzles import Puzzle
from bot.games.lineoffour.reviews import LineReview
from bot.matches.game.reviewing import Line, Reader
from bot.pictures.marks import Mark
from rules import lineoffour
from rules.computer import coach, puzzles
from rules.computer.lessons import Kind
from rules.computer.lineoffour import choose
from rules.lineoffour import Cover, State
from rules.lineoffour.board import SIDE

READER = Reader(None, ["Ann", "Bob"])
TOP_ROW = [Cover(1, digit) for digit in (1, 9, 2, 8, 3, 7, 4)]
NUMBERS = r"(\d+(?:(?:, | and | or )\d+)*)"
FACT = r"\*\*(\d) × (\d) = (\d+)\*\*"


@cache
def children(state):
    return {move: state.apply(move) for move in state.legal_moves()}


def forces(state, seat, moves):
    """Whether the seat can force a win in so many moves of its own, by trying everything."""
    if state.outcome:
        return state.outcome.winner == seat
    if not moves:
        return False
    if state.to_move == seat:
        return any(forces(child, seat, moves - 1) for child in children(state).values())
    return all(forces(child, seat, moves) for child in children(state).values())


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def cover(found):
    a, b, product = map(int, found)
    assert a * b == product
    return Cover.of(a, b)


def winning_numbers(state):
    return {move.product for move, after in children(state).items() if after.winning_lines}


def handed_over(state):
    """Every move loses at once. Gives the squares that win."""
    each = [winning_numbers(child) for child in children(state).values()]
    assert all(each)
    return set().union(*each)


def line_numbers(state):
    return [[state.board[cell] for cell in line] for line in state.winning_lines]


def check_harm(text, state, played, end):
    """`text` says what `played` allows, and `end` is where its proof ends."""
    after = state.apply(played)
    if line := re.search(f"the line {NUMBERS}", text):
        assert numbers(line[1]) in line_numbers(end)
    if "only draws" in text:
        assert end.outcome.winner is None
        return
    answer = cover(re.findall(FACT, text)[1])
    answered = after.apply(answer)
    if marker := re.search(r"leaves a marker on (\d)", text):
        assert int(marker[1]) in {*after.markers} & {answer.low, answer.high} and answered.winning_lines
    elif "opens the line" in text:
        assert state.line == 6 and answered.winning_lines
    elif trap := re.search(f"leaves a factor of {NUMBERS}", text):
        assert set(numbers(trap[1])) == handed_over(answered)
    else:
        assert "can force a win" in text and end.outcome.winner == after.to_move


def check_merits(text, state, better, end):
    after, rival = state.apply(better), 1 - state.to_move
    if line := re.search(f"the line {NUMBERS}", text):
        assert numbers(line[1]) in line_numbers(end) and end.outcome.winner == state.to_move
    if "That finishes" in text:
        assert after.winning_lines
    if trap := re.search(f"cover {NUMBERS} and win", text):
        assert set(numbers(trap[1])) == handed_over(after)
    if "covers the square" in text:
        theirs = replace(state, turn=state.turn + 1, markers=(0, 0))
        assert theirs.apply(better).winning_lines
    if unmade := re.search(f"no marker that can make {NUMBERS}", text):
        assert not {move.product for move in after.covers()} & set(numbers(unmade[1]))
    if safe := re.search(r"no (?:forced )?win in (\d)", text):
        assert not forces(after, rival, int(safe[1]))
    if "that draws" in text and end:
        assert end.outcome.winner is None


def end_of(review, lesson, line):
    """Plays a proof through, as its reader would step through it."""
    proof = lesson.punishment if line is Line.PLAYED else lesson.rescue
    steps = review.proof(lesson.index, line, READER)
    if proof is None:
        assert not steps
        return None
    states = list(accumulate(proof.moves, State.apply, initial=review.states[lesson.index]))[1:]
    assert [step.state for step in steps] == states
    assert states[-1].outcome.winner == proof.winner
    assert proof.line in states[-1].winning_lines or proof.winner is None
    assert (proof.winner != lesson.seat) if line is Line.PLAYED else (proof.winner != 1 - lesson.seat)
    for step in steps:
        if trap := re.search(f"cover {NUMBERS} and win", step.note or ""):
            assert set(numbers(trap[1])) == handed_over(step.state)
    return states[-1]


def check_lesson(review, lesson):
    state, seat = review.states[lesson.index], lesson.seat
    comment = review.comment(lesson.index, READER)
    lost, saved = end_of(review, lesson, Line.PLAYED), end_of(review, lesson, Line.BETTER)
    assert set(comment.proofs) == {line for line, end in [(Line.PLAYED, lost), (Line.BETTER, saved)] if end}
    marked = {mark: state.board[at.row * SIDE + at.column] for at, mark in comment.marks}
    for move, mark, end, check in [
        (lesson.played, Mark.PLAYED, lost, check_harm),
        (lesson.better, Mark.BETTER, saved, check_merits),
    ]:
        assert move is None or (move in state.legal_moves() and state.to_move == seat)
        if isinstance(move, Cover):
            (text,) = [line for line in comment.text.splitlines() if line.startswith(mark.value)]
            assert cover(re.search(FACT, text).groups()) == move and marked[mark] == move.product
            if end or mark is Mark.BETTER:
                check(text, state, move, end)
    assert lesson.played != lesson.better or lesson.played is None
    if lesson.kind is Kind.MISSED_WIN:
        assert forces(state.apply(lesson.better), seat, lesson.moves - 1)
        assert not forces(state.apply(lesson.played), seat, lesson.moves - 1)
    elif lesson.kind is Kind.ALLOWED_LOSS:
        assert forces(state.apply(lesson.played), 1 - seat, lesson.moves)
        assert not forces(state.apply(lesson.better), 1 - seat, lesson.moves)
    elif lesson.kind is Kind.TRAPPED:
        assert handed_over(state)
        if lost_by := re.search(r"lost by move (\d+)", comment.text):
            assert {each.winner for each in review.verdicts[int(lost_by[1]) - 1 : lesson.index + 1]} == {
                1 - seat
            }
    elif lesson.kind is Kind.SLIP and lost and saved:
        assert lost.outcome.winner != saved.outcome.winner


def reviewed(start, moves, loser=None, seconds=0.1):
    """Time may run out anywhere, and whatever is claimed must hold all the same."""
    found = coach.review(start, moves, seconds, loser=loser)
    states = list(accumulate(moves, State.apply, initial=start))
    return LineReview(states, moves, loser, found.verdicts, found.lessons)


@pytest.mark.parametrize("variant", ["four", "six"])
@pytest.mark.parametrize("seed", range(6))
def test_every_claim_of_a_review_holds(variant, seed):
    rng = Random(seed)
    options = {
        "opening": ["standard", "split", "swap"][seed % 3],
        "board": ["standard", "scrambled"][seed % 2],
    }
    state = start = lineoffour.start(lineoffour.deal({"variant": variant, **options}, 2, rng))
    moves, resigns_at = [], rng.randrange(6, 40)
    while not state.outcome and len(moves) < resigns_at:
        moves.append(choose(state, rng.choice(["beginner", "easy"]), rng.getrandbits(32)))
        state = state.apply(moves[-1])
    winner = state.outcome.winner if state.outcome else rng.randrange(2)
    review = reviewed(start, moves, None if winner is None else 1 - winner)

    for lesson in review.found:
        check_lesson(review, lesson)
    lessons = {lesson.index: lesson for lesson in review.found}
    for index, (before, move) in enumerate(zip(review.states, moves, strict=False)):
        seat, after = before.to_move, before.apply(move)
        missed = winning_numbers(before) and not after.winning_lines
        avoidable = forces(after, 1 - seat, 1) and not forces(before, 1 - seat, 1)
        assert not (missed or avoidable) or lessons[index].is_within_sight
    if winner is not None:
        first = lessons[review.lessons(1 - winner)[0]]
        seen = [
            each for each in review.found if each.seat != winner and each.is_within_sight and each.punishment
        ]
        assert first.seat != winner and (not seen or first.is_within_sight or first.kind is Kind.STOPPED)
    children.cache_clear()


def test_a_beginners_quick_loss_opens_on_the_marker_that_was_handed_over():
    review = reviewed(State(), TOP_ROW, 1)
    text = review.comment(review.lessons(1)[0], READER).text
    assert "leaves a marker on 1, so Ann can play **1 × 4 = 4** and finish the line 1, 2, 3 and 4" in text


def test_a_resignation_in_a_won_position_comes_first():
    review = reviewed(State(), TOP_ROW[:-1], 0)
    comment = review.comment(review.lessons(0)[0], READER)
    assert "Ann was winning" in comment.text and "**1 × 4 = 4**" in comment.text and review.can_retry(6)


@pytest.mark.parametrize(("line", "win_in"), [(4, 0), (4, 2), (4, 3), (6, 0), (6, 2), (6, 3)])
def test_every_claim_of_a_puzzle_holds(line, win_in):
    position = puzzles.generate(win_in, 4, line) if win_in else puzzles.generate_hold(4, line)
    puzzle = Puzzle(position=position, line=line, win_in=win_in)
    state, me = puzzle.state, puzzle.state.to_move
    right = puzzles.solution(state) if win_in else puzzles.holding_move(state)
    assert not forces(state, me, win_in - 1 if win_in else 2)
    for move, after in children(state).items():
        verdict, loss = puzzles.judge(state, move, win_in)
        assert verdict.on_track == (move == right)
        if verdict.on_track:
            assert forces(after, me, win_in - 1) if win_in else not forces(after, 1 - me, 2)
            continue
        text, _marks = puzzle_words.wrong_try(Tried(puzzle, False, verdict.defence, loss), move)
        if loss:
            check_harm(text, state, move, loss.states(state)[-1])
        elif not after.outcome:
            answered = after.apply(cover(re.findall(FACT, text)[1]))
            assert win_in and not forces(answered, me, win_in - 1)
    children.cache_clear()
