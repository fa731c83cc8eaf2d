"""The languages on offer: English, and one for each `.po` file in `catalogues/`."""

import gettext
import hashlib
import io
import os
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

from babel import Locale

from bot.locales import ENGLISH, Language, pgettext, speaking

T = TypeVar("T")

FOLDER = Path(__file__).with_name("catalogues")
DEFAULT = "en"
AUTOMATIC = "auto"
"""The choice that takes a setting back, so that Discord's own language counts again."""


@cache
def languages() -> Mapping[str, Language]:
    """By Discord's code, such as `de` or `pt-BR`. The first call reads the files."""
    return {DEFAULT: ENGLISH} | read_folder(FOLDER)


@lru_cache(maxsize=128)
def code_for(locale: str) -> str:
    """The language on offer for any locale: `es` for `es-ES`, and English where there is none."""
    wanted = locale.replace("_", "-").lower()
    by_lower_case = {code.lower(): code for code in languages()}
    return by_lower_case.get(wanted) or by_lower_case.get(wanted.partition("-")[0], DEFAULT)


def language(locale: str) -> Language:
    """For a stored code too, whose catalogue may since have been taken away."""
    return languages()[code_for(locale)]


def in_language(code: str) -> AbstractContextManager[None]:
    return speaking(language(code))


def call_in_language(code: str, work: Callable[[], T]) -> T:
    """For a worker process, which doesn't know who asked."""
    with in_language(code):
        return work()


def code_of(spoken: Language) -> str:
    return next((code for code, each in languages().items() if each is spoken), DEFAULT)


def own_name(code: str) -> str:
    """What a language calls itself, so that someone who is lost in another can find it."""
    # Babel knows too, but would load a megabyte of data for each language that nobody may be using.
    with in_language(code):
        return pgettext("the name of the catalogue's own language", "English")


def read_folder(folder: Path) -> dict[str, Language]:
    """A region's file, such as `es_419.po`, needs only what differs from its language's."""
    found: dict[str, Language] = {}
    for path in sorted(folder.glob("*.po"), key=lambda path: path.stem):
        source = path.read_bytes()
        edition = hashlib.sha256(source).hexdigest()[:16]
        locale = Locale.parse(path.stem)
        catalogue = gettext.GNUTranslations(io.BytesIO(_compiled(path, source, edition)))
        if wider := found.get(locale.language):
            catalogue.add_fallback(wider.catalogue)
        found[path.stem.replace("_", "-")] = Language(locale, catalogue, edition)
    return found


def _compiled(path: Path, source: bytes, edition: str) -> bytes:
    """Kept beside Python's own bytecode where that is allowed, as parsing would add seconds to each start."""
    kept = path.parent / "__pycache__" / f"{path.stem}.{edition}.mo"
    with suppress(OSError):
        return kept.read_bytes()

    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(source), path.stem))
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        for outdated in kept.parent.glob(f"{path.stem}.*.mo"):
            outdated.unlink()
        # Another process must never read half of it.
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_bytes(compiled.getvalue())
        partial.replace(kept)
    return compiled.getvalue()
