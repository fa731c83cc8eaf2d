import re
from collections import Counter, defaultdict

import pytest

from bot.locales import speaking
from bot.pictures.art import checkers, heraldry
from bot.printing import booklet, make_kit
from rules.clanlines.parts import POWER_CARDS
from rules.lineoffour.board import STANDARD_BOARD
from tests.support.pseudo import PSEUDO, untranslated


@pytest.fixture
def words(monkeypatch):
    """What gets written on each page, by page number. Fails on anything outside the printable area."""
    written = defaultdict(list)

    def record(name, words_at):
        original = getattr(booklet.Page, name)

        def recording(page, *arguments, **options):
            written[page._pdf.page].append(arguments[words_at])
            end = original(page, *arguments, **options)
            assert end is None or end <= booklet.HEIGHT
            return end

        monkeypatch.setattr(booklet.Page, name, recording)

    def on_paper(page, point, original=booklet.Page._on_paper):
        assert -1 <= point[0] <= booklet.WIDTH + 1 and 0 <= point[1] <= booklet.HEIGHT
        return original(page, point)

    record("text", 1)
    record("paragraph", 2)
    monkeypatch.setattr(booklet.Page, "_on_paper", on_paper)
    return written


def count_by_page(monkeypatch, module, name):
    """Counts calls of a piece of artwork by page and by its last argument, and leaves it undrawn."""
    counts = defaultdict(list)
    monkeypatch.setattr(module, name, lambda page, *arguments: counts[page._pdf.page].append(arguments[-1]))
    return counts


def numbers(page):
    return [int(word) for word in page if word.isdigit()]


@pytest.mark.parametrize(
    ("game", "paper", "pages", "size"),
    [
        ("lineoffour", "letter", 11, (612, 792)),
        ("clanlines", "a4", 4, (595, 842)),
        ("clanlines", "a3", 4, (842, 1191)),
    ],
)
def test_a_kit_is_a_vector_pdf_inside_the_margins_of_its_paper(game, paper, pages, size, words):
    kit = make_kit(game, paper)
    assert kit.startswith(b"%PDF-")
    assert b"/Subtype /Image" not in kit
    assert len(re.findall(rb"/Type /Page\b", kit)) == pages
    assert (
        tuple(round(float(side)) for side in re.search(rb"/MediaBox \[0 0 (\S+) (\S+)\]", kit).groups())
        == size
    )
    rules = " ".join(words[1])
    assert {"lineoffour": "Jamie York Press", "clanlines": "Lexedio"}[game] in rules
    assert "not affiliated" in rules


def test_the_line_of_four_kit_has_every_part(words, monkeypatch):
    drawn = count_by_page(monkeypatch, checkers, "checker")
    make_kit("lineoffour", "a4")
    assert numbers(words[2]) == [*STANDARD_BOARD, *range(1, 10)]
    assert Counter(drawn[3]) == {checkers.BLACK_CHECKER: 18, checkers.WHITE_CHECKER: 18, checkers.MARKER: 2}
    assert Counter(drawn[4]) == {checkers.BLACK_CHECKER: 36, checkers.WHITE_CHECKER: 36}
    assert numbers(words[11]) == list(range(1, 10))


def test_a_seed_fixes_the_scrambled_board_and_the_poster_matches_it(words, monkeypatch):
    count_by_page(monkeypatch, checkers, "checker")
    boards = []
    for seed in (1, 1, 2):
        words.clear()
        make_kit("lineoffour", "a4", scrambled=True, seed=seed)
        boards.append(numbers(words[2])[:36])
    assert boards[0] == boards[1] != boards[2]
    assert sorted(boards[2]) == list(STANDARD_BOARD)
    poster = [
        numbers(words[5 + row // 3 * 3 + column // 2])[row % 3 * 2 + column % 2]
        for row in range(6)
        for column in range(6)
    ]
    assert poster == boards[2]


def test_the_clan_lines_kit_has_every_part(words, monkeypatch):
    drawn = count_by_page(monkeypatch, heraldry, "crest")
    make_kit("clanlines", "letter")
    assert {row * column for row in range(1, 13) for column in range(1, 13)} == set(numbers(words[2]))
    assert numbers(words[2])[-12:] == [1, 7, 2, 8, 3, 9, 4, 10, 5, 11, 6, 12]
    assert [drawn[3].count(arms) for arms in heraldry.ARMS.values()] == [5] * 4
    assert sorted(numbers(words[3])) == sorted([*range(1, 13)] * 2)
    assert words[3].count("glue") == 4 * 7
    assert [words[4].count(card.heading) for card in POWER_CARDS] == [4] * 4


@pytest.mark.parametrize(("game", "scrambled"), [("lineoffour", True), ("clanlines", False)])
def test_a_kit_leaves_nothing_untranslated(game, scrambled, words, monkeypatch):
    count_by_page(monkeypatch, checkers, "checker")
    with speaking(PSEUDO):
        kit = make_kit(game, "a4", scrambled=scrambled)
    assert untranslated(" ".join(text for page in words.values() for text in page)) == []
    assert b"/Lang (el)" in kit


@pytest.mark.parametrize(("game", "paper", "cause"), [("chess", "a4", "chess"), ("clanlines", "a5", "a5")])
def test_an_unknown_game_or_paper_is_refused(game, paper, cause):
    with pytest.raises(ValueError, match=cause):
        make_kit(game, paper)
