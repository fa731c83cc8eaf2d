"""Print-and-play kits, as vector PDFs."""

from random import Random

from rules import lineoffour

GAMES = ("lineoffour", "clanlines")
PAPERS = ("a4", "letter", "a3")


def make_kit(game: str, paper: str, *, scrambled: bool = False, seed: int | None = None) -> bytes:
    """The kit for one of `GAMES` on one of `PAPERS`. The same seed gives the same scrambled board."""
    if game not in GAMES:
        raise ValueError(f"There is no kit for {game!r}. Choose {' or '.join(GAMES)}.")
    if paper not in PAPERS:
        raise ValueError(f"There is no paper called {paper!r}. Choose one of {', '.join(PAPERS)}.")
    if scrambled and game != "lineoffour":
        raise ValueError("Only Line of Four has a scrambled board. Choose the standard one.")

    # Imported late: fpdf takes much time and memory, and most runs of the bot never print.
    from bot.printing import clanlines_kit, lineoffour_kit

    if game == "clanlines":
        return clanlines_kit.make(paper)
    setup = lineoffour.deal({"board": "scrambled" if scrambled else "standard"}, 2, Random(seed))
    return lineoffour_kit.make(paper, lineoffour.start(setup).board)
