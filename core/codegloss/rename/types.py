"""What a rename gives back: edits for each file, or a refusal."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from codegloss.errors import CodeglossError
from codegloss.syntax.declarations import Function
from codegloss.syntax.source import Edit, Source
from codegloss.workspace.files import SourceFile


@dataclass(frozen=True)
class FileChange:
    """Edits to `source`, whose `path` is None only for an untitled text."""

    source: Source
    edits: tuple[Edit, ...]
    file: SourceFile | None  # None where the caller supplied the text


@dataclass(frozen=True)
class Rename:
    root: Path
    old_name: str
    new_name: str
    changes: tuple[FileChange, ...]
    function: Function = field(repr=False)
    root_is_chosen: bool = field(repr=False)


@dataclass(frozen=True, order=True)
class Place:
    """A line that stands in the way of a rename."""

    path: Path  # from the project's root
    line: int
    why: str

    def __str__(self) -> str:
        return f"{self.path.as_posix()}:{self.line}: {self.why}"


class RenameRefused(CodeglossError):
    """The message is one line: the reason and the first few places."""

    def __init__(self, reason: str, places: Iterable[Place] = ()) -> None:
        self.reason = reason
        self.places = tuple(sorted(set(places)))
        shown = [f"{place.path.as_posix()}:{place.line}" for place in self.places[:3]]
        more = f" and {len(self.places) - 3} more" if len(self.places) > 3 else ""
        super().__init__(f"{reason} ({', '.join(shown)}{more})" if shown else reason)
