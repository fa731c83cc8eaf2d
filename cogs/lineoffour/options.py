"""The options that Line of Four's commands share."""

from cogs.ui.options import Option, plain

OPENINGS = {
    "standard": "standard: the first player sets both markers",
    "split": "split: each player sets one marker",
    "swap": "swap: the second player may take the first checker",
}

OPTIONS: dict[str, Option] = {
    "variant": ("Which game", {"four": "Line of Four", "six": "Line of Six, with checkers that turn"}),
    "opening": ("How play starts", OPENINGS),
    "board": ("The order of the numbers", plain(("standard", "scrambled"))),
    "first": ("Who moves first", plain(("random", "me", "them"))),
}
