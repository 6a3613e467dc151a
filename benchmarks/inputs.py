"""Inputs to time, made of Python's standard library, which nothing in codegloss was tuned to."""

import ast
import random
import sysconfig
import warnings
from collections.abc import Iterator
from pathlib import Path

LIBRARY = Path(sysconfig.get_path("stdlib"))
Definition = ast.FunctionDef | ast.AsyncFunctionDef


def modules() -> Iterator[tuple[Path, str, list[Definition]]]:
    """Each module's relative path, text and functions, in a fixed random order."""
    paths = sorted(path for path in LIBRARY.rglob("*.py") if "site-packages" not in path.parts)
    random.Random(0).shuffle(paths)
    for path in paths:
        try:
            with warnings.catch_warnings(action="ignore"):
                text, tree = path.read_text("ascii"), ast.parse(path.read_bytes())
        except (SyntaxError, ValueError):  # the parser's own test data
            continue
        functions = [node for node in ast.walk(tree) if isinstance(node, Definition)]
        yield path.relative_to(LIBRARY), text, functions


def project(folder: Path) -> Path:
    (folder / ".git").mkdir(parents=True)
    return folder


def tree(folder: Path, functions: int, files: int = 0) -> tuple[int, int]:
    """Copy modules, again if need be, up to these counts. Gives the functions and files made.

    Tests get other names, so that no tool skips them.
    """
    project(folder)
    made = count = 0
    while True:
        for path, text, found in modules():
            if made >= functions and count >= files:
                return made, count
            if len(found) <= functions / 10:
                name = f"part{count // 50}/{path.stem.replace('test', 'case')}{count}.py"
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_text(text, "ascii")
                made, count = made + len(found), count + 1


def long_file(folder: Path) -> Path:
    """About 10,000 lines."""
    names = ("_pydecimal.py", "tarfile.py", "shlex.py", "calendar.py")
    path = project(folder) / "long.py"
    path.write_text("".join((LIBRARY / name).read_text("utf-8") for name in names), "utf-8")
    return path


def scattered(folder: Path, count: int) -> list[str]:
    """PATH:LINE of one function in each of `count` files, each a project of its own."""
    places = []
    for path, text, found in modules():
        sized = [f for f in found if len(f.body) > 1 and not f.name.startswith(("__", "test"))]
        if sized and len(places) < count:
            file = project(folder / str(len(places))) / path.name
            file.write_text(text, "ascii")
            places.append(f"{file}:{sized[len(sized) // 2].lineno}")
    return places
