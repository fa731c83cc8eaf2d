"""Every heading, mark and figure of a lesson or a hint in Clan Lines, checked against the rules alone."""

import re
from dataclasses import replace
from random import Random

import pytest

from bot.games.clanlines.computer import ClanCoach
from bot.games.clanlines.options import ClanOptions
from bot.games.clanlines.reviews import ClanReview
from bot.pictures.marks import Mark, unsigned
from rules import clanlines
from rules.clanlines.moves import CardPlay, ChooseNumber, Nudge, Pass, Place, PlayMultiplier, Roll, read_move
from rules.clanlines.parts import DECK, LETTERS, NUMBERS, POWER_CARDS, Off
from rules.clanlines.state import ROLLS, State
from rules.computer.clans.advice import advise, follow_up
from rules.computer.clans.review import review
from rules.grid import Square
from tests.rules.clanlines.games import play, position
from tests.support.clan_counts import Here, in_line, is_useful, results, spans, throws_of, useful_throws

ME, RIVAL = 0, 1


def crowded(seed):
    """Each clan has part of a line, and perhaps some stray pieces."""
    rng, taken, pieces = Random(seed), set(), []
    for _seat in (ME, RIVAL):
        line = sorted(rng.choice(spans(Square(rng.choice(NUMBERS), rng.choice(NUMBERS)))))
        strays = [Square(rng.choice(NUMBERS), rng.choice(NUMBERS)) for _ in range(rng.choice([0, 4, 4]))]
        own = [at for at in dict.fromkeys(rng.sample(line, rng.randint(1, 4)) + strays) if at not in taken][
            :5
        ]
        taken |= set(own)
        pieces.append((*own, *[Off.FRESH] * (5 - len(own))))
    state = play(replace(State.new(2, DECK), pieces=tuple(pieces)), "skip skip")
    state = replace(state, hands=(tuple(rng.sample(POWER_CARDS, rng.randrange(2))), ()))
    state = replace(state, rounds_left=rng.choice([None, None, None, 1, 3]))
    near = rng.choice(sorted(taken))
    throw = tuple(min(max(part + rng.choice([0, 0, 1, -1]), 1), 12) for part in near)
    return rng, rng.choice(
        [state, replace(state, roll=throw), replace(state, roll=throw), replace(state, lone_die=throw[0])]
    )


def marked(marks, wanted):
    return {at for at, mark in marks if mark is wanted}


def row(state, seat):
    return state.standings[seat].length


def reached(state, after):
    return set(after.squares_of(ME)) - set(state.squares_of(ME))


def left(state, after):
    return set(state.squares_of(ME)) - set(after.squares_of(ME))


def completed(state, move):
    after, then = state.apply(move), follow_up(state.view(ME), move)
    return after.apply(then) if then else after


def adding_throws(state, seat):
    state, most = replace(state, to_move=seat, rounds_left=None), in_line(state, seat)
    adds = (
        [any(in_line(after, seat) > most for after in results(state, t)) for t in throws_of(r)] for r in ROLLS
    )
    return max(map(sum, adds))


def touch(one, other):
    return max(abs(one.row - other.row), abs(one.column - other.column)) == 1


def check_beside(text, marks, state):
    """The pieces that are named are the player's own, and are the marked ones."""
    anchors, said = marked(marks, Mark.ROLLED), re.search(r"Rolling your 🎲 \*\*([A-E])", text)
    assert anchors <= set(state.squares_of(ME)) and ("Rolling a 🎲 piece" in text) == (len(anchors) > 1)
    if len(anchors) < 2:
        assert anchors == ({state.pieces[ME][LETTERS.index(said[1])]} if said else set())
    return anchors


def check_steps(text, marks, state, moves):
    """A square that was not rolled is accounted for, and a piece that is taken is named."""
    anchors = check_beside(text, marks, state)
    assert anchors <= set(state.rolled_squares)
    for move in moves:
        if isinstance(move, Nudge):
            assert move.square in anchors
        elif isinstance(move, Place) and move.square not in state.rolled_squares:
            assert any(touch(move.square, own) for own in anchors)
        elif isinstance(move, Place) and state.owner(move.square) == RIVAL and "You moved" not in text:
            assert f"Take their {LETTERS[state.occupants[move.square][1]]} with {LETTERS[move.piece]}" in text
    assert text.count("Take their") <= sum(
        isinstance(m, Place) and m.square in state.occupants for m in moves
    )


def check_warning(text, marks, state):
    if "one away from five" in text:
        assert len(marked(marks, Mark.LINE) & set(state.squares_of(RIVAL))) == 4 == in_line(state, RIVAL)
    elif "their 🟨 line" in text and "wrong piece" not in text:
        assert len(marked(marks, Mark.LINE) & set(state.squares_of(RIVAL))) == 3


def check_chance(text, marks, state, pick, others):
    """Both counts of throws, and that the marked squares are the ones counted."""
    targets = marked(marks, Mark.TARGET)
    (achieves,) = [
        check
        for words, check in {
            "wins the game": lambda after: in_line(after, ME) == 5,
            "square adds to": lambda after: in_line(state, ME) < in_line(after, ME) < 5,
            "lengthens your": lambda after: row(after, ME) > row(state, ME),
            "from their line": lambda after: len(after.squares_of(RIVAL)) < len(state.squares_of(RIVAL)),
            "help you most": lambda after: True,
        }.items()
        if words in unsigned(text)
    ]

    def hits(dice):
        throws = (
            [[throw] for throw in throws_of(dice)]
            if isinstance(dice, Roll)
            else [[(face, number) for number in NUMBERS] for face in dice.die.faces] * 6
        )
        afters = ([after for throw in ways for after in results(state, throw)] for ways in throws)
        return [
            {
                at
                for after in each
                if achieves(after) and (state.rounds_left or is_useful(state, after))
                for at in reached(state, after)
            }
            for each in afters
        ]

    count = int(re.search(r"\*\*(\d+)(?: in 36)?\*\*", text)[1])
    rest = 0 if "no chance" in text else int(re.search(r"(?::|give) ([1-9]\d*) in 36", text)[1])
    assert targets and count >= rest and text.index("🟩") < text.index(" 36")
    line, owner = marked(marks, Mark.LINE), RIVAL if "from their" in text else ME
    assert targets <= line if "🟨" in text else not line
    dice = [pick.first, pick.second] if isinstance(pick, Roll) else [pick.die]
    assert all(f"{min(die.faces)}\N{EN DASH}{max(die.faces)}" in text for die in dice)
    anchors = check_beside(text, marks, state)
    if isinstance(pick, Roll) and "help you most" not in text:
        rolled = {at for throw in throws_of(pick) for at in replace(state, roll=throw).rolled_squares}
        assert anchors <= rolled
        assert all(at in rolled or any(touch(at, own) for own in anchors) for at in targets)
    check_warning(text, marks, state)
    if "🟨" in text and not state.rounds_left:
        assert line in spans(min(line)) and len(line & set(state.squares_of(owner))) == in_line(state, owner)
    if state.rounds_left:
        # There a move that shortens the player's own row is not counted.
        assert count <= sum(bool(each & targets) for each in hits(pick))
        return
    assert count == sum(bool(each & targets) for each in hits(pick))
    if "help you most" in text:
        assert rest == max(sum(bool(each & targets) for each in hits(other)) for other in others)
    else:
        assert targets == set().union(*hits(pick))
        assert rest == max(sum(map(bool, hits(other))) for other in others)


def check_figures(text, marks, after, other):
    """`other` is the position that the words compare with."""
    line, checked = marked(marks, Mark.LINE), []
    for pattern, measure, seat in [
        (r"Your line then has \*\*(\d) of 5\*\*, not (\d)", in_line, ME),
        (r"breaks their line: \*\*(\d) of 5\*\*, not (\d)", in_line, RIVAL),
        (r"Your unbroken row is then \*\*(\d)\*\* long, not (\d)", row, ME),
        (r"Their unbroken row is then \*\*(\d)\*\* long, not (\d)", row, RIVAL),
        (r"your chance to add to your line is \*\*(\d+) in 36\*\*(?:, not (\d+))?", adding_throws, ME),
        (
            r"\*\*(\d+) in 36\*\* throws add to it(?:, not (\d+))?",
            adding_throws,
            RIVAL,
        ),
    ]:
        if found := re.search(pattern, unsigned(text)):
            assert int(found[1]) == measure(after, seat)
            assert found[2] is None or int(found[2]) == measure(other, seat) != int(found[1])
            checked.append((found.start(), measure, seat))
    assert line or "🟨" not in text
    if "blocks their 🟨" in text:
        assert line & set(after.squares_of(ME))
    if row_made := re.search(r"\*\*(\d)\*\* in a (🟨 )?row", text):
        assert 3 <= int(row_made[1]) == row(after, ME)
        assert not row_made[2] or len(line & set(after.squares_of(ME))) == len(line) == row(after, ME)
    if "five in a row" in text or "That wins" in text:
        assert after.outcome.winner == ME and line == set(after.winning_line)
    elif "That draws" in text:
        assert after.outcome.winner is None
    elif "earns a card" in text:
        assert len(after.hands[ME]) > len(other.hands[ME])
    elif second := re.search(r"second roll reaches .* \*\*(\d+) in 36", text):
        assert after.to_move == ME and marked(marks, Mark.TARGET)
        assert after.rounds_left or int(second[1]) == max(useful_throws(after, roll) for roll in ROLLS)
    elif checked and line:
        _start, measure, seat = min(checked, key=lambda each: each[0])
        assert measure is row or line in spans(min(line))
        if seat == ME:
            assert len(line & set(after.squares_of(ME))) == (row if measure is row else in_line)(after, ME)
        else:
            assert len(line & set(other.squares_of(RIVAL))) >= (1 if measure is row else 3)


def taught(state, played):
    found = review(state, [played])
    whole = ClanReview([state, state.apply(played)], [played], found.choices, found.throws)
    return (whole, found.choices[0].better, whole.teach(0)) if found.choices else None


def check_lesson(state, played):
    if (found := taught(state, played)) is None:
        return None
    whole, better, lesson = found
    text, heading = "\n".join(lesson.sentences), lesson.heading
    crosses, ticks = marked(lesson.marks, Mark.PLAYED), marked(lesson.marks, Mark.BETTER)
    assert better in state.legal_moves() and not crosses & ticks
    assert len(unsigned(f"{heading} {text}").split()) <= 45
    if "one away" not in heading:
        assert ("card would" in heading) == isinstance(better, CardPlay)
        assert ("to pass" in heading) == isinstance(better, Pass)
        assert ("number" in heading) == isinstance(better, ChooseNumber)
        assert ("Other dice" in heading) == isinstance(better, Roll)
    if isinstance(better, Roll | PlayMultiplier):
        assert whole.shown(0).roll == played.values
        check_chance(f"{heading} {text}", lesson.marks, state, better, [played])
        return heading
    after, actual = completed(state, better), completed(state, played)
    check_figures(text, lesson.marks, after, actual)
    check_warning(f"{heading} {text}", lesson.marks, state)
    if state.roll and not isinstance(better, CardPlay):
        check_steps(text, lesson.marks, state, [played, better])
    if "wrong piece" in heading:
        assert reached(state, after) == reached(state, actual) == marked(lesson.marks, Mark.TARGET)
        assert (crosses, ticks) == (left(state, actual), left(state, after))
        (square,) = reached(state, after)
        assert re.findall(r"moved? \*\*([A-E])\*\*", text) == [
            LETTERS[each.occupants[square][1]] for each in (actual, after)
        ]
    elif "Another square" in heading or "piece and square" in heading:
        moved = {each.occupants[at] for each in (actual, after) for at in reached(state, each)}
        assert len(moved) == 1 + ("piece" in heading)
        assert reached(state, actual) == crosses and reached(state, after) == ticks and crosses and ticks
        assert marked(lesson.marks, Mark.SOURCE) == left(state, after)
    elif "out of your" in text:
        assert crosses == left(state, actual) <= marked(lesson.marks, Mark.LINE)
    assert lesson.marks or isinstance(better, Pass)
    return heading


@pytest.mark.parametrize("first", range(0, 60, 20))
def test_every_claim_of_a_lesson_holds(first):
    headings = set()
    for rng, state in map(crowded, range(first, first + 20)):
        plain = [move for move in state.legal_moves() if not isinstance(move, CardPlay)]
        headings.add(check_lesson(state, clanlines.throw(rng.choice(plain), rng)))
    assert len(headings - {None}) >= 3


@pytest.mark.parametrize("first", range(0, 40, 20))
async def test_every_claim_of_a_hint_holds(first):
    for _rng, state in map(crowded, range(first, first + 20)):
        hint = await ClanCoach().advise(Here(), state.view(ME), ClanOptions(), False)
        _pick, why = hint.reason.splitlines()
        assert hint.move in state.legal_moves() and why and len(unsigned(hint.reason).split()) <= 50
        if isinstance(hint.move, Roll | PlayMultiplier):
            if " 36" in why:
                others = [each for each in ROLLS if each != hint.move]
                check_chance(hint.reason, hint.marks, state, hint.move, others)
            continue
        after = completed(state, hint.move)
        check_figures(why, hint.marks, after, state)
        check_warning(why, hint.marks, state)
        if state.roll and not isinstance(hint.move, CardPlay):
            check_steps(hint.reason, hint.marks, state, [hint.move])
        assert reached(state, after) <= marked(hint.marks, Mark.BETTER)
        if state.roll and not state.rounds_left and not isinstance(hint.move, CardPlay):
            could_help = any(is_useful(state, each) for each in results(state, state.roll))
            assert not (could_help and "no useful square" in why)
            assert is_useful(state, after) or not could_help or "throws add to it" in why


@pytest.mark.parametrize(
    ("played", "roll", "heading"),
    [
        ("place:9x10:A", "9x10", "Right square, wrong piece."),
        ("place:2x2:A", "2x2", "It was better to pass."),
        ("place:10x9:D", "9x10", "Another square was better."),
        ("place:10x9:A", "9x10", "Another piece and square were better."),
        ("pass", "9x10", "There was a better move."),
    ],
)
def test_a_heading_names_the_real_difference(played, roll, heading):
    state = play(position("9x7 9x8 9x9 8x10 10x6" if roll == "2x2" else "9x7 9x8 9x9 1x1 12x1", "5x5"), roll)
    assert check_lesson(state, read_move(played)) == heading


def test_a_useful_square_is_never_passed_over_for_a_guess():
    state = position("6x7", "1x1")
    for square in advise(state.view(ME)).figures[0].targets:
        rolled = replace(state, roll=tuple(square))
        assert in_line(rolled.apply(advise(rolled.view(ME)).move), ME) == 2
