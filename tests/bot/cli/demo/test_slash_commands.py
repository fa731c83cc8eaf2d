import pytest

from bot.cli.demo.slash_commands import Unreadable, read_command


def option(name, kind="string", *, required=False, **choices):
    listed = [{"name": label, "value": value} for value, label in choices.items()]
    return {"name": name, "type": kind, "required": required, "choices": listed, "description": f"A {name}"}


def command(invocation, *options):
    return {"invocation": invocation, "path": invocation.split(), "options": options}


DIE = {"required": True, "high": "high (7 to 12)", "low": "low (1 to 6)"}
COMMANDS = [
    command("games"),
    command("game roll", option("first", **DIE), option("second", **DIE), option("faces")),
    command("game place", option("square", required=True), option("piece")),
    command("game open", option("opponent", "user"), option("seats", "integer"), option("thread", "boolean")),
]
NAMES = {"user": {"Player 1": "11", "Player 2": "22"}}


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("/games ", {}),
        ("/game roll high low", {"first": "high", "second": "low"}),
        (" /Game  ROLL High low (1 to 6) 9 4", {"first": "high", "second": "low", "faces": "9 4"}),
        ("/game roll low First:high", {"first": "high", "second": "low"}),
        ("/game place 3x7 b", {"square": "3x7", "piece": "b"}),
        ("/game place square: 3 x 7 piece: b", {"square": "3 x 7", "piece": "b"}),
        ("/game open @Player 2 3 thread: no", {"opponent": "22", "seats": "3", "thread": False}),
        ("/game open player1 True", {"opponent": "11", "thread": True}),
    ],
)
def test_options_are_read_in_order_or_by_name(line, values):
    assert read_command(line, COMMANDS, NAMES)[1] == values


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/", "Type / to see"),
        ("/game", "Type / to see"),
        ("/games now", "no options"),
        ("/game roll high purple", "needs second: high .* or low"),
        ("/game place", "needs square: A square"),
        ("/game open opponent: nobody", "Player 1 or Player 2"),
        ("/game open seats: many", "seats takes"),
        ("/game open colour: red", "opponent, seats, thread"),
    ],
)
def test_a_line_that_cannot_be_read_says_what_to_type(line, advice):
    with pytest.raises(Unreadable, match=advice):
        read_command(line, COMMANDS, NAMES)
