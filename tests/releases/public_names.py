"""Lists the public Python names of a release, for `test_public_names.py`.

Run it in the root of a checkout of that release, and never remake a released list:

    python path/to/public_names.py > path/to/VERSION-names.txt

Each line is `module:name`, with the parameters of what can be called. `?` marks one with a default.
"""

import ast
import inspect
import sys
from enum import Enum
from importlib import import_module
from pathlib import Path

PROMISED_PACKAGES = ("rules", "bot.cli", "bot.printing")
PROMISED_MODULES = (
    *(f"bot.{name}" for name in ("app", "client", "settings", "errors", "calendar", "matches.changes")),
    "bot.pictures",
    *(f"bot.pictures.{name}" for name in ("lineoffour", "clanlines", "replay", "heatmap", "text")),
)
_UNPROMISED_PACKAGES = ("rules.computer.kernel",)


def _within(module, packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def is_promised(module):
    promised = module in PROMISED_MODULES or _within(module, PROMISED_PACKAGES)
    return promised and not _within(module, _UNPROMISED_PACKAGES)


def parameters(thing):
    """As in a `def`, without annotations. None for what is not a function or a class of ours."""
    if isinstance(thing, type) and issubclass(thing, Enum):
        return None
    if not callable(thing) or not (inspect.isroutine(inspect.unwrap(thing)) or inspect.isclass(thing)):
        return None
    try:
        signature = inspect.signature(thing)
    except ValueError:
        return None
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("=Ellipsis", "?")


def _defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from ((each.id, node) for each in ast.walk(target) if isinstance(each, ast.Name))


def _names(module, path, *, members):
    yield from getattr(module, "__all__", ())
    for name, node in _defined(ast.parse(path.read_text(encoding="utf-8")).body):
        yield name
        if members and isinstance(node, ast.ClassDef):
            owner = getattr(module, name)
            yield from (f"{name}.{member}" for member, _ in _defined(node.body) if hasattr(owner, member))


def look_up(module, name):
    thing = import_module(module)
    for part in name.split("."):
        thing = getattr(thing, part)
    return thing


def main():
    sys.path.insert(0, "")
    for path in sorted(path for top in ("bot", "cogs", "rules") for path in Path(top).rglob("*.py")):
        module = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
        if _within(module, (*_UNPROMISED_PACKAGES, "bot.__main__", "bot.store.migrations")):
            continue
        promised = is_promised(module)
        for name in sorted(set(_names(import_module(module), path, members=promised))):
            if not any(part.startswith("_") for part in name.split(".")) and name != "log":
                print(f"{module}:{name}{(promised and parameters(look_up(module, name))) or ''}")


if __name__ == "__main__":
    main()
