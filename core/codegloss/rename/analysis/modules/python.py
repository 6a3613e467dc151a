"""Python's dotted imports. Any folder that is not itself a package may be on the path."""

import os
from functools import cached_property
from pathlib import Path

from codegloss.rename.analysis.modules.base import FileModules
from codegloss.rename.analysis.outline import Outline
from codegloss.rename.analysis.part import remembered
from codegloss.rename.analysis.values import (
    NOTHING,
    SOME_MODULE,
    UNKNOWN,
    Meaning,
    Outside,
    Owner,
    Package,
    Values,
    only,
    union,
)
from codegloss.rename.analysis.workspace import stem


class PythonModules(FileModules):
    index = "__init__"

    def imported(self, outline: Outline, path: str) -> Values:
        names = tuple(name.strip() for name in path.split(".") if name.strip())
        if dots := len(path) - len(path.lstrip(".")):
            folder = outline.path.parents[min(dots, len(outline.path.parents)) - 1]
            found = self._at(folder.joinpath(*names)) if names else self._package(folder)
            return found or SOME_MODULE
        found = self._absolute(outline.path.parent, names) if names else SOME_MODULE
        # A wrapper that is named after a library imports the library, not itself.
        return found - self.exports(outline) if only(Outside, found) else found

    def child(self, parent: Owner | Package, name: str) -> Meaning:
        if isinstance(parent, Package):
            return self._at(Path(parent.name, name))
        path = parent.scope.outline.path
        return self._at(path.parent / name) if stem(path) == self.index else NOTHING

    @remembered(UNKNOWN)
    def _absolute(self, importer: Path, names: tuple[str, ...]) -> Values:
        library = frozenset({Outside(".".join(names))})
        starts = {path.parent for path in self.workspace.by_stem.get(names[0], ())}
        starts |= {folder.parent for folder in self._folders if folder.name == names[0]}
        starts = {start for start in starts if self._exists(start.joinpath(*names))}
        likely = {start for start in starts if not self.files_at(start, self.index)}
        if self.program.standard.covers(names[0]):
            starts = likely = likely & {importer, self.workspace.root}
        found = union(self._at(s.joinpath(*names)) for s in _nearest(likely or starts, importer))
        return found if likely else found | library

    @cached_property
    def _folders(self) -> frozenset[Path]:
        folders = union((folder, *folder.parents) for folder in self.workspace.by_folder)
        return frozenset(folder for folder in folders if folder.is_relative_to(self.workspace.root))

    def _exists(self, path: Path) -> bool:
        return path in self._folders or bool(self.files_at(path.parent, path.name))

    def _at(self, path: Path) -> Values:
        files = self.files_at(path, self.index) or self.files_at(path.parent, path.name)
        return self.module(self.workspace.outlines(files)) if files else self._package(path)

    def _package(self, folder: Path) -> Values:
        if files := self.files_at(folder, self.index):
            return self.module(self.workspace.outlines(files))
        return frozenset({Package(str(folder))} if folder in self._folders else ())


def _nearest(starts: set[Path], importer: Path) -> list[Path]:
    shared = {start: len(Path(os.path.commonpath([start, importer])).parts) for start in starts}
    nearest = [start for start in starts if shared[start] == max(shared.values())]
    return [start for start in nearest if importer.is_relative_to(start)] or nearest
