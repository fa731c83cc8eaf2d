import argparse
import io
import json

import pytest

from bot.cli import solve
from rules.lineoffour import Cover
from rules.lineoffour.position import read_position

EMPTY = "." * 36
AFTER_4X7 = "....................X............... 4 7"
AFTER_1X5 = "....X............................... 1 5"
WIN_IN_NINE = "...O......X...X.O....O....X......... 1 4"


@pytest.fixture
def run(monkeypatch, capsys):
    def run_with(text, *options):
        parser = argparse.ArgumentParser()
        solve.add_arguments(parser)
        data = text if isinstance(text, bytes) else text.encode()
        stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), encoding="utf-8", newline="\n")
        monkeypatch.setattr("sys.stdin", stdin)
        status = solve.run(parser.parse_args(options))
        output = capsys.readouterr()
        return status, [json.loads(line) for line in output.out.splitlines()], output.err

    return run_with


def test_answers_each_position_in_order_and_skips_blank_lines(run):
    status, answers, errors = run(f"{AFTER_4X7}\n\n{WIN_IN_NINE}\r\n{EMPTY} 0 0\n")
    assert (status, errors) == (0, "")
    assert [(answer["result"], answer["plies"]) for answer in answers] == [
        ("loss", 18),
        ("win", 9),
        ("win", 19),
    ]
    assert list(answers[1]) == ["result", "plies", "move", "nodes"]
    assert Cover(*answers[1]["move"]) in read_position(WIN_IN_NINE).covers()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_any_editors_file_is_read(run, encoding, line_end):
    status, answers, errors = run(line_end.join([AFTER_4X7, "", AFTER_1X5, "oops"]).encode(encoding))
    assert (status, [answer.get("plies") for answer in answers]) == (1, [18, 30, None])
    assert "line 4: " in errors


@pytest.mark.parametrize(
    "line",
    [
        f'"{AFTER_4X7}" ',
        f"\ufeff{AFTER_4X7}\u200b",
        f"{AFTER_4X7}\r\n\x1a",
        AFTER_4X7.replace("...", "…"),
        AFTER_4X7.replace(" 4 7", "\u00a0４\t７"),
    ],
)
def test_a_position_is_read_as_it_is_pasted(run, line):
    assert run(line) == run(AFTER_4X7)


def test_no_book_searches_and_agrees(run):
    (with_book,), (without,) = run(AFTER_4X7)[1], run(AFTER_4X7, "--no-book")[1]
    assert with_book["nodes"] == 0 < without["nodes"]
    assert with_book["plies"] == without["plies"]


def test_a_draw_has_no_plies(run):
    (answer,) = run(".OXOOXOO..XX..XX.O..OOXOOX..XO.XXOX. 1 5")[1]
    assert (answer["result"], answer["plies"]) == ("draw", None)


def test_solves_a_lone_marker(run):
    (answer,) = run(f"{EMPTY} 0 7")[1]
    assert (answer["result"], answer["plies"]) == ("win", 19)
    assert 7 in answer["move"]


def test_a_finished_game_has_no_move(run):
    assert run("XXXX..OOO........................... 1 4")[1] == [
        {"result": "loss", "plies": 0, "move": None, "nodes": 0}
    ]


def test_out_of_time_is_unknown_with_a_move(run):
    (answer,) = run(AFTER_1X5, "--no-book", "--seconds", "0")[1]
    assert (answer["result"], answer["plies"]) == ("unknown", None)
    assert Cover(*answer["move"]) in read_position(AFTER_1X5).covers()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"XO 1 2", "2 cells"),
        (b"XX" + b"." * 34 + b" 1 2", "2 X and 0 O"),
        (AFTER_4X7.encode() + b" 1,2,3", "36 products"),
        (b"\xff" * 36 + b" 1 2", "each cell"),
    ],
)
def test_a_bad_line_is_named_with_its_cause_and_the_rest_are_answered(run, line, cause):
    status, answers, errors = run(b"\n".join([AFTER_4X7.encode(), line, AFTER_4X7.encode()]))
    assert status == 1
    assert "line 2: " in errors
    assert cause in errors
    assert cause in answers[1]["error"]
    assert answers[0] == answers[2]


@pytest.mark.parametrize("seconds", ["-1", "nan", "soon"])
def test_refuses_a_time_that_is_not_one(run, capsys, seconds):
    with pytest.raises(SystemExit):
        run("", "--seconds", seconds)
    assert "number of seconds" in capsys.readouterr().err


def test_line_of_six_has_the_same_answers_without_a_distance(run):
    positions = "X..XXO.XO.OO..X.OO..XOXOO.O.X.XO.... 2 7\n..OX..X...XOXO..OO.OOO.OXOOXXXOOOOX. 2 7\n"
    status, answers, _ = run(positions, "--variant", "six")
    assert status == 0
    assert [(answer["result"], answer["plies"]) for answer in answers] == [("loss", None), ("draw", None)]
    assert list(answers[0]) == ["result", "plies", "move", "nodes"]
    assert run(positions)[0] == 1


def test_the_book_answers_the_empty_board_of_line_of_six(run):
    empty = "." * 36 + " 0 0"
    assert run(empty, "--variant", "six")[1] == [{"result": "win", "plies": None, "move": [2, 3], "nodes": 0}]
    assert run(empty, "--variant", "six", "--no-book", "--seconds", "0")[1][0]["result"] == "unknown"


@pytest.mark.parametrize("encoding", ["utf-32", "utf-16-le"])
def test_input_that_cannot_be_read_is_told_why(run, encoding):
    status, answers, errors = run(AFTER_4X7.encode(encoding))
    assert (status, answers) == (1, []) and "Save it as UTF-8" in errors
