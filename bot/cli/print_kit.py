"""`factorline print`: saves a kit to print and play."""

import argparse
import sys
from pathlib import Path

from bot.locales import speaking
from bot.locales.languages import DEFAULT, code_for, language, languages
from bot.printing import GAMES, PAPERS, make_kit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", type=str.lower, choices=GAMES, help="the game to print")
    parser.add_argument(
        "--paper", type=str.lower, choices=PAPERS, default=PAPERS[0], help="the paper size (default: a4)"
    )
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="where to save the PDF (default: GAME-PAPER.pdf)"
    )
    parser.add_argument(
        "--board",
        type=str.lower,
        choices=("standard", "scrambled"),
        default="standard",
        help="the order of the numbers in Line of Four (default: standard)",
    )
    parser.add_argument(
        "--language", type=_code, default=DEFAULT, metavar="CODE", help="such as de or pt-BR (default: en)"
    )


def _code(typed: str) -> str:
    on_offer = [code for code in languages() if code.lower().startswith(typed.lower())]
    code = on_offer[0] if len(typed) == 2 and on_offer else code_for(typed)
    if code == DEFAULT and not typed.lower().startswith(DEFAULT):
        raise argparse.ArgumentTypeError(f"there is no {typed}. Choose from {', '.join(languages())}")
    return code


def run(arguments: argparse.Namespace) -> int:
    scrambled = arguments.board == "scrambled"
    try:
        with speaking(language(arguments.language)):
            kit = make_kit(arguments.game, arguments.paper, scrambled=scrambled)
    except ValueError as error:
        print(error, file=sys.stderr)
        return 2
    name = f"{arguments.game}{'-scrambled' if scrambled else ''}-{arguments.paper}.pdf"
    output = arguments.output or Path(name)
    try:
        if output.is_dir():
            output /= name
        output.write_bytes(kit)
    except OSError as error:
        reason = (
            f"there is no folder {output.parent}" if isinstance(error, FileNotFoundError) else error.strerror
        )
        print(f"Can't save {output}: {reason}. Choose another place with --output.", file=sys.stderr)
        return 1
    print(f"Saved {output}. Print it one-sided at actual size, so that the pieces fit the board.")
    return 0
