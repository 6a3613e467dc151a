"""Replace several files, all or none, even if the process is killed half-way.

The journal lies in the user's state folder, so a repository cannot supply one. It holds each
file's old and new bytes, and is complete before the first file changes.
"""

import json
import os
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from codegloss.errors import SourceError, blaming

VERSION = 1


class Write(NamedTuple):
    path: Path
    old: bytes
    new: bytes


def write_all(title: str, writes: Sequence[Write]) -> None:
    """Make every write, or raise `SourceError` with none made."""
    files = [[str(w.path.absolute()), *(b64encode(b).decode() for b in w[1:])] for w in writes]
    record = json.dumps({"version": VERSION, "title": title, "files": files})
    folder = _folder()
    journal, draft = folder / f"{os.urandom(8).hex()}.json", folder / "draft"
    with ExitStack() as held:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            held.enter_context(_locked(folder))
            with draft.open("w") as file:
                file.write(record)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(journal)
        except OSError as error:
            hint = "; XDG_STATE_HOME chooses another folder" * (os.name == "posix")
            raise SourceError(
                f"nothing was changed: cannot keep a journal in {folder} ({error.strerror}){hint}"
            ) from error
        with blaming(journal):
            _apply(journal, writes, [])


def finish_interrupted() -> list[str]:
    """Complete whatever was cut short, and say so. With nothing to do this lists one folder."""
    folder, messages = _folder(), []
    with suppress(OSError):
        if any(folder.glob("*.json")):
            with _locked(folder):
                messages += [_finish(journal) for journal in sorted(folder.glob("*.json"))]
    return messages


def _finish(journal: Path) -> str:
    try:
        record = json.loads(journal.read_bytes())
        if record["version"] > VERSION:
            return f"{journal}: a newer codegloss was cut short; run that one to complete its work"
        title = record["title"]
        writes = [Write(Path(p), b64decode(old), b64decode(new)) for p, old, new in record["files"]]
    except (ValueError, KeyError, TypeError):
        journal.replace(journal.with_suffix(".damaged"))
        return f"{journal}: a rename was cut short, and its journal is damaged"
    for folder in {write.path.parent for write in writes}:
        for leftover in folder.glob(".codegloss-*.tmp"):
            if any(write.new.startswith(leftover.read_bytes()) for write in writes):
                leftover.unlink()
    done = [write for write in writes if _holds(write.path, write.new)]
    waiting = [write for write in writes if _holds(write.path, write.old)]
    if not done or len(done) + len(waiting) < len(writes):  # the user has moved on
        journal.unlink()
        left = ", ".join(str(write.path) for write in waiting)
        if len(waiting) == len(writes):
            return f"{title} was cut short, and no file is changed"
        return (
            f"{title} was cut short, and files have changed since; not yet done: {left or 'none'}"
        )
    try:
        _apply(journal, waiting, done)
    except SourceError as error:
        return f"{title} was cut short and cannot be completed: {error}"
    return f"completed {title}, which was cut short"


def _apply(journal: Path, waiting: Sequence[Write], done: list[Write]) -> None:
    from codegloss.workspace.files import replace_file

    try:
        for write in waiting:
            replace_file(*write)
            done.append(write)
    except SourceError as error:
        try:
            for write in done:
                replace_file(write.path, write.new, write.old)
        except SourceError as second:  # the journal stays, so that a later command can go on
            raise SourceError(f"{error}; and undoing the rest failed: {second}") from error
        journal.unlink()
        raise SourceError(f"{error}; no other file was changed") from error
    journal.unlink()


def _holds(path: Path, data: bytes) -> bool:
    with suppress(OSError):
        return path.read_bytes() == data
    return False


def _folder() -> Path:
    return user_state_path("codegloss") / "journal"


def _locked(folder: Path) -> AbstractContextManager[object]:
    """Wait for any other writer. The system frees the lock of a process that dies."""
    from filelock import FileLock

    return FileLock(folder / "lock")
