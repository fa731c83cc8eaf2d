"""Which games can be printed, and on what.

A kit's words are in the language of `bot.locales.speaking`. The tests count its parts and check its margins.
To see its pages, run `pdftoppm -png -gray lineoffour-a4.pdf page`.
"""

from bot.matches.game import registry
from bot.matches.game.game import Game

PAPERS = ("a4", "letter", "a3")


def printable() -> dict[str, Game]:
    return {key: game for key, game in registry.GAMES.items() if game.kit}


GAMES = tuple(printable())


def make_kit(game: str, paper: str, *, scrambled: bool = False, seed: int | None = None) -> bytes:
    """The kit for one of `GAMES` on one of `PAPERS`. The same seed gives the same scrambled board."""
    kits = {key: each.kit for key, each in printable().items() if each.kit}
    if game not in kits:
        raise ValueError(f"There is no kit for {game!r}. Choose {' or '.join(kits)}.")
    if paper not in PAPERS:
        raise ValueError(f"There is no paper called {paper!r}. Choose one of {', '.join(PAPERS)}.")
    if scrambled and not kits[game].scrambles:
        able = " and ".join(registry.GAMES[key].title for key, kit in kits.items() if kit.scrambles)
        raise ValueError(f"Only {able} has a scrambled board. Choose the standard one.")
    return kits[game].make(paper, scrambled=scrambled, seed=seed)
