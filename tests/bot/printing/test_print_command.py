import argparse

import pytest

from bot.cli import print_kit


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    parser = argparse.ArgumentParser()
    print_kit.add_arguments(parser)
    return lambda line: print_kit.run(parser.parse_args(line.split()))


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("clanlines --paper Letter", "clanlines-letter.pdf"),
        ("clanlines --output kit.pdf", "kit.pdf"),
        ("lineoffour --board scrambled --output .", "lineoffour-scrambled-a4.pdf"),
    ],
)
def test_it_saves_the_kit_and_says_where(command, tmp_path, capsys, line, saved):
    assert command(line) == 0
    assert (tmp_path / saved).read_bytes().startswith(b"%PDF-")
    assert f"Saved {saved}." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("clanlines --board scrambled", "clanlines has no scrambled board"),
        ("clanlines --output missing/kit.pdf", "there is no folder missing"),
    ],
)
def test_a_mistake_gets_one_line_and_saves_nothing(command, tmp_path, capsys, line, cause):
    assert command(line) != 0
    (message,) = capsys.readouterr().err.splitlines()
    assert cause in message
    assert not list(tmp_path.iterdir())
