"""Every claim of a review or a puzzle, checked against the rules alone: nothing here asks the solver."""

import re
from dataclasses import replace
from functools import cache
from itertools import accumulate
from random import Random

import pytest

from bot.games.lineoffour import puzzle_words
from bot.games.lineoffour.computer import LineCoach
from bot.games.lineoffour.options import LineOptions
from bot.games.lineoffour.puzzle_service import Tried
from bot.games.lineoffour.puzzles import Puzzle
from bot.games.lineoffour.reviews import LineReview
from bot.matches.game.reviewing import Learner, Line, Reader
from bot.pictures.marks import Mark, unsigned
from bot.pictures.text.lineoffour import marks_in_words
from rules import lineoffour
from rules.computer import coach, puzzles
from rules.computer.lessons import Kind
from rules.computer.lineoffour import choose
from rules.grid import Square
from rules.lineoffour import Cover, State
from rules.lineoffour.board import SIDE
from tests.support.clan_counts import Here

READER = Reader(["Ann", "Bob"])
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


def plain(text):
    return unsigned(text).replace("\N{NO-BREAK SPACE}", " ")


def marked(state, marks, wanted):
    return {state.board[at.row * SIDE + at.column] for at, mark in marks if mark is wanted}


def held(state, seat):
    return {
        number for number, cell in zip(state.board, state.cells, strict=True) if cell == state.colour_of(seat)
    }


def check_line(text, marks, before, ends):
    """The marked line is made in those `ends`, and whatever the loser holds of it is shown as turned."""
    line, turned = marked(before, marks, Mark.LINE), marked(before, marks, Mark.TURNED)
    assert (
        line
        == set().union(*(each for end in ends for each in line_numbers(end) if set(each) <= line))
        != set()
    )
    said = re.search(f"Trapped between (?:your|their) checkers, {NUMBERS}", text)
    assert turned == line & held(before, 1 - ends[0].outcome.winner) == set(numbers(said[1]) if said else ())


def check_trap(text, marks, state):
    squares = set(numbers(re.search(f"win on {NUMBERS}", text)[1]))
    assert squares == handed_over(state) == marked(state, marks, Mark.WINS)
    ends = [
        end for child in children(state).values() for end in children(child).values() if end.winning_lines
    ]
    check_line(text, marks, state, ends)


def check_harm(text, marks, state, played, end):
    """`text` says what `played` allows, and `end` is where its proof ends."""
    after = state.apply(played)
    if "only draws" in text:
        assert end.outcome.winner is None
        return
    if "swap" in text:
        return
    answer = cover(re.findall(FACT, text)[1])
    answered = after.apply(answer)
    assert marked(state, marks, Mark.REPLY) == {answer.product}
    if marker := re.search(r"(Leaving a marker on|Moving a marker to) (\d)", text):
        assert int(marker[2]) in {*after.markers} & {answer.low, answer.high}
        assert (int(marker[2]) in state.markers) == marker[1].startswith("Leaving")
        check_line(text, marks, after, [answered])
    elif "opens the line" in text:
        assert state.line == 6
        check_line(text, marks, after, [answered])
    elif "lets them win" in text:
        check_trap(text, marks, answered)
    else:
        assert "can force a win" in text and end.outcome.winner == after.to_move
        assert state.line == 6 or marked(state, marks, Mark.LINE) in map(set, line_numbers(end))


def check_merits(text, marks, state, better, end):
    after, rival = state.apply(better), 1 - state.to_move
    if "That finishes" in text:
        check_line(text, marks, state, [after])
    if "lets you win" in text:
        check_trap(text, marks, after)
    if "square that they need" in text:
        theirs = replace(state, turn=state.turn + 1, markers=(0, 0))
        assert theirs.apply(better).winning_lines
    if unmade := re.search(f"no marker can make {NUMBERS}", text):
        assert not {move.product for move in after.covers()} & set(numbers(unmade[1]))
        anywhere = replace(after, markers=(0, 0))
        assert set(numbers(unmade[1])) == marked(state, marks, Mark.WINS) == winning_numbers(anywhere)
    if "avoids the trap" in text or "win at once" in text:
        assert not forces(after, rival, 2 if "trap" in text else 1)
    if "that draws" in text and end:
        assert end.outcome.winner is None
    if "that wins" in text and end:
        assert end.outcome.winner == state.to_move


def check_signs(text, marks):
    """Each mark is named in the words, and each sign in them is on the board."""
    assert {mark for _at, mark in marks} == {mark for mark in Mark if mark.value in text}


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
        if trap := re.search(f"cover {NUMBERS} and win", plain(step.note)):
            assert set(numbers(trap[1])) == handed_over(step.state)
    return states[-1]


def check_lesson(review, lesson):
    state, seat = review.states[lesson.index], lesson.seat
    teaching, proofs = review.teach(lesson.index), review.proofs(lesson.index)
    lost, saved = end_of(review, lesson, Line.PLAYED), end_of(review, lesson, Line.BETTER)
    assert set(proofs) == {line for line, end in [(Line.PLAYED, lost), (Line.BETTER, saved)] if end}
    assert lesson.played or "Why it fails" not in proofs.values()
    words = re.findall(r"[^\W\d]+|\*\*\d.*?\*\*|\d+", " ".join([teaching.heading, *teaching.sentences]))
    assert teaching.seat == seat and len(words) <= 45
    if all(isinstance(move, Cover) for move in (lesson.played, lesson.better) if move):
        check_signs(" ".join(teaching.sentences), teaching.marks)
    for move, mark, end, check in [
        (lesson.played, Mark.PLAYED, lesson.kind is not Kind.MISSED_WIN and lost, check_harm),
        (lesson.better, Mark.BETTER, saved, check_merits),
    ]:
        assert move is None or (move in state.legal_moves() and state.to_move == seat)
        if isinstance(move, Cover):
            (text,) = [plain(each) for each in teaching.sentences if each.startswith(mark.value)]
            assert cover(re.search(FACT, text).groups()) == move
            assert marked(state, teaching.marks, mark) == {move.product}
            if end or mark is Mark.BETTER:
                check(text, teaching.marks, state, move, end)
    assert lesson.played != lesson.better or lesson.played is None
    if lesson.kind is Kind.MISSED_WIN:
        assert forces(state.apply(lesson.better), seat, lesson.moves - 1)
        assert not forces(state.apply(lesson.played), seat, lesson.moves - 1)
    elif lesson.kind is Kind.ALLOWED_LOSS:
        assert forces(state.apply(lesson.played), 1 - seat, lesson.moves)
        assert not forces(state.apply(lesson.better), 1 - seat, lesson.moves)
    elif lesson.kind is Kind.TRAPPED:
        assert handed_over(state)
    elif lesson.kind is Kind.SLIP and lost and saved:
        assert lost.outcome.winner != saved.outcome.winner


def reviewed(start, moves, loser=None, seconds=0.1):
    """Time may run out anywhere, and whatever is claimed must hold all the same."""
    found = coach.review(start, moves, seconds, loser=loser)
    states = list(accumulate(moves, State.apply, initial=start))
    return LineReview(states, moves, found.verdicts, found.lessons)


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
        for strength, sight in ((1, 1), (None, 2), (100, 4)):
            learner = Learner(1 - winner, [1 - winner], strength)
            shown, harder = (
                [lessons[i] for i in each(learner)] for each in (review.lessons, review.harder_lessons)
            )
            assert shown and {each.seat for each in shown + harder} == {1 - winner}
            errors = [each for each in shown if each.played and each.better]
            assert all(each.depth <= sight for each in errors) or [each.depth for each in errors] == [2]
            assert len(shown) == 5 or all(each.depth > sight for each in harder)
    children.cache_clear()


@pytest.mark.parametrize("line", [4, 6])
async def test_a_hint_explains_each_of_its_marks(line, monkeypatch):
    monkeypatch.setattr(coach, "HINT_SECONDS", 0.02)
    rng, state, seen = Random(line), State(line=line), set()
    while not state.outcome:
        hint = await LineCoach().advise(Here(), state, LineOptions(), False)
        check_signs(f"{Mark.BETTER.value} {hint.reason}", hint.marks)
        for mark in (Mark.TURNED, Mark.WINS):
            said = re.search(f"{mark.value}\\s{NUMBERS}", hint.reason)
            assert set(numbers(said[1]) if said else ()) == marked(state, hint.marks, mark)
        turned, shown = (marked(state, hint.marks, mark) for mark in (Mark.TURNED, Mark.LINE))
        assert turned <= held(state, state.to_move if "they would" in hint.reason else 1 - state.to_move)
        assert turned <= (shown or held(state.apply(hint.move), state.to_move))
        assert "change colour" not in hint.reason
        seen |= {mark for _at, mark in hint.marks}
        state = state.apply(rng.choice(state.legal_moves()))
    assert Mark.LINE in seen and (Mark.TURNED in seen) == (line == 6)


def test_a_beginners_quick_loss_shows_the_marker_that_was_handed_over_and_nothing_deep():
    review, beginner = reviewed(State(), TOP_ROW, 1, seconds=1), Learner(1, [1], 10)
    assert review.lessons(beginner) == [5] and 1 not in review.lessons(Learner(1, [1]))
    lesson = review.teach(5)
    assert "Leaving a marker on 1 lets them finish the line with **1 × 4 = 4**" in plain(lesson.sentences[0])
    assert marked(State(), lesson.marks, Mark.LINE) == {1, 2, 3, 4}
    assert review.lessons(Learner(1, [1], since=6)) == []


@pytest.mark.parametrize(("loser", "label"), [(0, "Why it works"), (1, "How it might end")])
def test_after_resigning_the_button_fits_the_lesson(loser, label):
    review = reviewed(State(), TOP_ROW[:6], loser)
    assert list(review.proofs(6).values()) == [label]


def test_the_two_lines_of_a_fork_are_named_apart_for_a_reader_who_hears_the_board():
    marks = [(Square(*divmod(cell, SIDE)), Mark.LINE) for cell in (0, 1, 2, 3, 3, 9, 15, 21)]
    assert marks_in_words(State(), marks) == ["The line: 1, 2, 3, 4.", "The line: 4, 10, 20, 30."]


def test_a_resignation_in_a_won_position_comes_first():
    review = reviewed(State(), TOP_ROW[:-1], 0)
    lesson = review.teach(review.lessons(Learner(0, [0]))[0])
    assert "could still have won" in lesson.heading and "**1 × 4 = 4**" in plain(lesson.sentences[0])
    assert review.can_retry(6)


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
        shown, (text, marks) = puzzle_words.wrong_try(Tried(puzzle, False, verdict.defence, loss), move)
        text = plain(text)
        assert marked(state, marks, Mark.PLAYED) == {move.product}
        if not after.outcome:
            assert shown == after.apply(cover(re.findall(FACT, text)[1]))
        if loss:
            check_harm(text, marks, state, move, loss.states(state)[-1])
        else:
            assert not forces(shown, me, win_in - 1)
    children.cache_clear()
