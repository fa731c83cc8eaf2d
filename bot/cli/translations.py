"""Brings the catalogues up to date with the source: `python -m bot.cli.translations [CODE…]`."""

import argparse
import asyncio
import io
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from discord import app_commands

from bot.app import App
from bot.client import Factorline
from bot.client.translator import COMMAND, OPTION
from bot.locales import extract
from bot.locales.languages import FOLDER
from bot.matches.game.registry import GAMES
from bot.settings import Settings

_NEEDLESS_HEADER = re.compile(rb'(?m)^"(?:Project-Id|Report-|POT?-|Last-Tr|Language-Team|Generated-By).*\n')
"""Babel fills these with placeholders and dates, which would change with every run."""


def _names(bot: Factorline) -> Iterator[tuple[str, str, str]]:
    """Each name with its context, and the command that has it. The games' own names stay."""
    for command in bot.tree.walk_commands():
        if command.qualified_name not in GAMES:
            yield command.name, COMMAND, command.qualified_name
        for option in command.parameters if isinstance(command, app_commands.Command) else ():
            yield option.display_name, OPTION, command.qualified_name


async def template() -> Catalog:
    """Every marked text, and the names of commands and options, which come from those of functions."""
    texts = extract.template()
    with tempfile.TemporaryDirectory() as folder:
        app = await App.open(Settings(database_url=f"sqlite:///{folder}/empty.db"))
        try:
            bot = Factorline(app)
            await bot.load_cogs()
        finally:
            await app.close()
    for name, context, command in _names(bot):
        texts.add(name, context=context, auto_comments=[f"/{command}"])
    return texts


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, path.stem)


def is_regional(path: Path) -> bool:
    """Whether it holds only what differs from another file, as `es_419.po` does from `es.po`."""
    return "_" in path.stem and path.with_stem(path.stem.partition("_")[0]).exists()


def update(path: Path, texts: Catalog) -> int:
    """Gives how many texts are left to translate. One whose English has changed is marked fuzzy."""
    new = Catalog(path.stem, header_comment="", charset="utf-8", fuzzy=False)
    catalogue = read(path) if path.exists() else new
    catalogue.update(texts, no_fuzzy_matching=is_regional(path), update_creation_date=False)
    for message in list(catalogue):
        message.flags.discard("python-format")
        if is_regional(path) and not any(message.string or ()):
            catalogue.delete(message.id, message.context)
    written = io.BytesIO()
    write_po(written, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(_NEEDLESS_HEADER.sub(b"", written.getvalue()).lstrip())
    return sum(bool(each.id) and (each.fuzzy or not any(each.string or ())) for each in catalogue)


def main(arguments: list[str] | None = None, folder: Path = FOLDER) -> None:
    parser = argparse.ArgumentParser(prog="python -m bot.cli.translations", description=__doc__)
    parser.add_argument("codes", nargs="*", metavar="CODE", help="only these, old or new: de, pt-BR")
    try:
        locales = [Locale.parse(code.replace("-", "_")) for code in parser.parse_args(arguments).codes]
    except (ValueError, UnknownLocaleError) as error:
        parser.error(f"{error}. Give a language's code, such as it or sv-SE.")
    texts = asyncio.run(template())
    for path in [folder / f"{locale}.po" for locale in locales] or sorted(folder.glob("*.po")):
        print(f"{path.name}: {update(path, texts)} left to translate")


if __name__ == "__main__":
    main()
