"""Replace several files, all or none, and keep what it takes to recover if the process is killed.

The journal lies in the user's state folder, so a repository cannot supply one. It holds each
file's old and new bytes, and is complete before the first file changes. Only the user decides
what becomes of one that is left behind.
"""

import json
import os
from base64 import b64decode, b64encode
from collections.abc import Sequence
from contextlib import AbstractContextManager, ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_state_path

from codegloss.errors import SourceError, blaming

VERSION = 2  # release 0.2 would complete a journal of version 1 unasked


class Write(NamedTuple):
    path: Path
    old: bytes
    new: bytes


@dataclass(frozen=True)
class Journal:
    """Work that was cut short."""

    file: Path
    title: str
    writes: list[Write]
    request: dict[str, Any]  # what it takes to plan the work again; release 0.2 kept none

    @property
    def root(self) -> Path:
        folders = [write.path.parent for write in self.writes]
        return Path(self.request.get("root") or os.path.commonpath(folders))

    def done(self) -> list[Write]:
        return [write for write in self.writes if _holds(write.path, write.new)]

    def undo(self) -> list[Path]:
        """Put the old bytes back, and return the files that have changed since and so were left."""
        if not os.path.isdir(self.root):
            raise SourceError(f"{self.root}: not there now, so nothing was undone")
        write_all(
            f"the undoing of {self.title}", [Write(w.path, w.new, w.old) for w in self.done()], {}
        )
        self.discard()
        return [write.path for write in self.writes if not _holds(write.path, write.old)]

    def discard(self) -> None:
        """Remove the journal, and any half-written copy that its work left beside a file."""
        with blaming(self.file), _locked(self.file.parent):
            for folder in {write.path.parent for write in self.writes}:
                for leftover in folder.glob(".codegloss-*.tmp"):
                    if any(write.new.startswith(leftover.read_bytes()) for write in self.writes):
                        leftover.unlink()
            self.file.unlink(missing_ok=True)


def write_all(title: str, writes: Sequence[Write], request: dict[str, Any]) -> None:
    """Make every write, or raise `SourceError` with none made."""
    if not writes:
        return
    files = [[str(w.path.absolute()), *(b64encode(b).decode() for b in w[1:])] for w in writes]
    record = json.dumps({"version": VERSION, "title": title, "files": files, "request": request})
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
            _apply(journal, writes)


def unfinished() -> tuple[list[Journal], list[str]]:
    """The journals left behind, and a message for each that cannot be read. Changes no source."""
    folder, journals, problems = _folder(), [], []
    with suppress(OSError):
        if not any(folder.glob("*.json")):
            return [], []
        with _locked(folder):
            for file in sorted(folder.glob("*.json")):
                try:
                    journal = _read(file)
                except SourceError as error:
                    problems.append(str(error))
                    continue
                if len(journal.done()) < len(journal.writes):
                    journals.append(journal)
                else:  # only its own removal was left to do
                    file.unlink()
    return journals, problems


def _read(file: Path) -> Journal:
    try:
        record = json.loads(file.read_bytes())
        if record["version"] > VERSION:
            raise SourceError(f"{file}: a newer codegloss was cut short; run that one to recover")
        writes = [Write(Path(p), b64decode(old), b64decode(new)) for p, old, new in record["files"]]
        return Journal(file, record["title"], writes, dict(record.get("request", {})))
    except (ValueError, KeyError, TypeError) as error:
        file.replace(file.with_suffix(".damaged"))
        raise SourceError(f"{file}: a rename was cut short, and its journal is damaged") from error


def _apply(journal: Path, writes: Sequence[Write]) -> None:
    from codegloss.workspace.files import replace_file

    done = []
    try:
        for write in writes:
            replace_file(*write)
            done.append(write)
    except SourceError as error:
        try:
            for write in done:
                replace_file(write.path, write.new, write.old)
        except SourceError as second:  # the journal stays, so that the user can recover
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
