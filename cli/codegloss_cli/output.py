"""Exit codes, messages, progress and diffs."""

import difflib
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from codegloss.errors import SourceError

DONE, FAILED = 0, 2
FOUND_WORK = REFUSED = 1
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE
_NEEDS_ESCAPE = re.compile(rb'["\\\x00-\x1f\x7f]')
_ESCAPES = {b"\t": rb"\t", b"\n": rb"\n", b"\r": rb"\r", b'"': rb"\"", b"\\": rb"\\"}
T = TypeVar("T")


def complain(message: str) -> None:
    print(f"codegloss: {message}", file=sys.stderr)


def with_progress(results: Iterable[T], total: int, label: str) -> Iterator[T]:
    """Show a bar on stderr while several results come in, if a person is watching."""
    if total < 2 or not sys.stderr.isatty():
        return iter(results)
    from codegloss_cli.progress import track

    return track(results, total, label)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def diff_folder(paths: Iterable[Path]) -> Path:
    """Where a diff of these files applies: here, unless one lies outside, which git refuses."""
    from codegloss.workspace.project import (
        current_folder,  # `--version` and `--help` need none of that
    )

    here = current_folder()
    folders = {Path(os.path.realpath(path)).parent for path in paths}
    if all(folder.is_relative_to(here) for folder in folders):
        return here
    try:
        common = Path(os.path.commonpath(list(folders)))
    except ValueError as error:
        raise SourceError("one diff cannot hold files from different drives") from error
    complain(f"the diff's paths start at {common}")
    return common


def unified_diff(folder: Path, path: Path, old: bytes, new: bytes) -> bytes:
    """A diff that `git apply` takes in `folder`."""
    name = os.fsencode(path.resolve().relative_to(folder).as_posix())
    # Only LF ends a line for git.
    before, after = (io.BytesIO(data).readlines() for data in (old, new))
    lines = difflib.diff_bytes(
        difflib.unified_diff, before, after, _label(b"a/" + name), _label(b"b/" + name)
    )
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in lines
    )


def _label(name: bytes) -> bytes:
    """A file's name as git writes it in a diff, with `core.quotePath` off."""
    escaped = _NEEDS_ESCAPE.sub(lambda odd: _ESCAPES.get(odd[0], b"\\%03o" % ord(odd[0])), name)
    return (name if escaped == name else b'"%b"' % escaped) + b"\t" * (b" " in name)
