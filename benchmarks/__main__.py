"""Runs the headline benchmarks, or one by name: `python -m benchmarks [NAME [its options]]`.

It fails if a target is missed. `list` says what there is.
"""

import ast
import subprocess
import sys
from pathlib import Path

HEADLINE = ("footprint", "throughput", "uncached", "latency", "heavy", "notices --size 1000", "requests")
_HERE = Path(__file__).parent
_SUPPORT = ("mix", "rig", "traffic")


def _sources() -> dict[str, Path]:
    paths = sorted([*_HERE.glob("[a-z]*.py"), *_HERE.glob("load/[a-z]*.py")], key=lambda path: path.stem)
    return {path.stem: path for path in paths if path.stem not in _SUPPORT}


def _listing() -> str:
    docstrings = {
        name: ast.get_docstring(ast.parse(path.read_text("utf-8"))) or "" for name, path in _sources().items()
    }
    return "\n".join(f"{name:13}{text.splitlines()[0]}" for name, text in docstrings.items())


def _run(name: str, *options: str) -> int:
    """In a process of its own, so that none inherits another's memory."""
    print(f"\n# {' '.join([name, *options])}", flush=True)
    module = [f"benchmarks.{name}"] if _sources()[name].parent == _HERE else ["benchmarks.load", name]
    return subprocess.run([sys.executable, "-m", *module, *options], cwd=_HERE.parent).returncode


def main(arguments: list[str]) -> int:
    if arguments in (["list"], ["-h"], ["--help"]):
        print(_listing())
        return 0
    wanted = [arguments] if arguments else [each.split() for each in HEADLINE]
    if unknown := [name for name, *_options in wanted if name not in _sources()]:
        sys.exit(f"There is no benchmark called {unknown[0]}. These are all:\n{_listing()}")
    if failed := [each[0] for each in wanted if _run(*each)]:
        print(f"\nMissed a target, or failed: {', '.join(failed)}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
