"""What the searches are built from: Numba's parts where it loads, and otherwise plain Python's."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules.computer.kernel import native as _parts
else:
    try:
        from rules.computer.kernel import native as _parts
    except (ImportError, OSError):
        # OSError is llvmlite's, when this machine can't load its library.
        from rules.computer.kernel import plain as _parts

IS_COMPILED = _parts.IS_COMPILED
compiled, inlined = _parts.compiled, _parts.inlined
count, lowest, highest = _parts.count, _parts.lowest, _parts.highest
weigh = _parts.weigh
workspace, Table, words_at, prefetch = _parts.workspace, _parts.Table, _parts.words_at, _parts.prefetch
