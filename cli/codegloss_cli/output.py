"""Exit codes, messages, progress and diffs."""

import difflib
import io
import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

DONE, FAILED = 0, 2
FOUND_WORK = REFUSED = 1
T = TypeVar("T")


def complain(message: str) -> None:
    print(f"codegloss: {message}", file=sys.stderr)


def with_progress(results: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Show a bar on stderr while several results come in, if a person is watching."""
    if total < 2 or not sys.stderr.isatty():
        yield from results
        return
    from rich.console import Console
    from rich.progress import Progress

    on_screen = sys.stdout.isatty()
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=on_screen) as bar:
        yield from bar.track(results, total, description=label)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def diff_folder(paths: Iterable[Path]) -> Path:
    """Where a diff of these files applies: here, unless one lies outside, which git refuses."""
    folders, here = {Path(os.path.realpath(path)).parent for path in paths}, Path.cwd()
    if all(folder.is_relative_to(here) for folder in folders):
        return here
    common = Path(os.path.commonpath(list(folders)))
    complain(f"the diff's paths start at {common}")
    return common


def unified_diff(folder: Path, path: Path, old: bytes, new: bytes) -> bytes:
    """A diff that `git apply` takes in `folder`."""
    name = os.fsencode(path.resolve().relative_to(folder).as_posix())
    end = b"\t" if b" " in name else b""
    # Only LF ends a line for git.
    before, after = (io.BytesIO(data).readlines() for data in (old, new))
    lines = difflib.diff_bytes(
        difflib.unified_diff, before, after, b"a/" + name + end, b"b/" + name + end
    )
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in lines
    )
