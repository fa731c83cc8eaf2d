"""Which games can be printed, and on what. Each has a module `<key>_kit` here.

A kit's words are in the language of `bot.locales.speaking`. The tests count its parts and check its margins.
To see its pages, run `pdftoppm -png -gray lineoffour-a4.pdf page`.
"""

import pkgutil
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from bot.learning.facts import Problem

PAPERS = ("a4", "letter", "a3")
GAMES = tuple(
    module.name.removesuffix("_kit")
    for module in pkgutil.iter_modules([str(Path(__file__).parent)])
    if module.name.endswith("_kit")
)


def make_kit(game: str, paper: str, *, scrambled: bool = False, seed: int | None = None) -> bytes:
    """The kit for one of `GAMES` on one of `PAPERS`. The same seed gives the same scrambled board."""
    if game not in GAMES:
        raise ValueError(f"There is no kit for {game!r}. Choose {' or '.join(GAMES)}.")
    if paper not in PAPERS:
        raise ValueError(f"There is no paper called {paper!r}. Choose one of {', '.join(PAPERS)}.")
    # Imported late: fpdf takes much time and memory, and most runs of the bot never print.
    kit = import_module(f"bot.printing.{game}_kit")
    if scrambled and not hasattr(kit, "make_scrambled"):
        raise ValueError(f"The kit for {game} has no scrambled board. Choose the standard one.")
    pdf: bytes = kit.make_scrambled(paper, seed) if scrambled else kit.make(paper)
    return pdf


def make_worksheet(topic: str, problems: Sequence[Problem], paper: str) -> bytes:
    """The bot can name this to a worker without loading fpdf itself."""
    from bot.printing.worksheet import make

    return make(topic, problems, paper)
