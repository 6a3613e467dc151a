"""Inputs to time, made of Python's standard library, which nothing in codegloss was tuned to."""

import ast
import random
import re
import sysconfig
import warnings
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from codegloss.syntax.declarations import Function
from codegloss.syntax.source import Edit, Source

LIBRARY = Path(sysconfig.get_path("stdlib"))
Definition = ast.FunctionDef | ast.AsyncFunctionDef
LEDGER = "def add_up_rows(rows):\n    return sum(row.amount for row in rows if row.is_valid)\n"
_copies = count()


class Case(NamedTuple):
    label: str
    path: Path
    line: int  # of a function to rename
    rounds: int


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
    made = copied = 0
    while True:
        for path, text, found in modules():
            if made >= functions and copied >= files:
                return made, copied
            if len(found) <= functions / 10:
                name = f"part{copied // 50}/{path.stem.replace('test', 'case')}{copied}.py"
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_text(text, "ascii")
                made, copied = made + len(found), copied + 1


def ledger_in_tree(folder: Path) -> Path:
    """A file of one function, which 20 files of a tree of 100,000 functions use."""
    tree(folder, 100_000, files=2000)
    # A rename is refused where names are looked up at run time.
    dynamic = re.compile(r"globals\(|locals\(|vars\(|eval\(|exec\(|import \*")
    plain = [p for p in sorted(folder.glob("part*/*.py")) if not dynamic.search(p.read_text())]
    for path in plain[:2000:100]:
        with path.open("a") as file:
            file.write("\nfrom ledger import add_up_rows\n\nadd_up_rows([])\n")
    (folder / "ledger.py").write_text(LEDGER)
    return folder / "ledger.py"


def cases(folder: Path) -> list[Case]:
    """The three sizes on which each interface is timed."""
    small, long = project(folder / "small") / "ledger.py", project(folder / "long") / "long.py"
    small.write_text(LEDGER)
    names = ("_pydecimal.py", "tarfile.py", "shlex.py", "calendar.py")
    text = "".join((LIBRARY / name).read_text("utf-8") for name in names)
    long.write_text(text, "utf-8")
    return [
        Case("one function", small, 1, 20),
        Case("10,000 lines", long, text.count("\n", 0, text.index("def _log10_lb(")) + 1, 3),
        Case("one function in the large tree", ledger_in_tree(folder / "tree"), 1, 5),
    ]


def unseen_copies(path: Path, rounds: int) -> Iterator[Path]:
    """One at a time. The model reads a file's name, so it remembers no answer for these."""
    for _ in range(rounds):
        copy = path.with_stem(f"{path.stem}{next(_copies)}")
        copy.write_bytes(path.read_bytes())
        yield copy
        copy.unlink()


def without_docstring(function: Function) -> tuple[Source, int]:
    """The function's source and line."""
    if not function.docstring:
        return function.source, function.line
    return function.source.edited(Edit(*function.docstring.byte_range, "pass")), function.line


def scattered(folder: Path, files: int) -> list[str]:
    """PATH:LINE of one function in each of so many files, each a project of its own."""
    places = []
    for path, text, found in modules():
        sized = [f for f in found if len(f.body) > 1 and not f.name.startswith(("__", "test"))]
        if sized and len(places) < files:
            file = project(folder / str(len(places))) / path.name
            file.write_text(text, "ascii")
            places.append(f"{file}:{sized[len(sized) // 2].lineno}")
    return places
