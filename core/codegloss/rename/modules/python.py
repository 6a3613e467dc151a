"""Python's dotted imports. Any folder that is not itself a package may be on the path."""

import os
from functools import cached_property
from pathlib import Path

from codegloss.rename.modules.base import FileModules
from codegloss.rename.outline import Outline
from codegloss.rename.values import (
    SOME_MODULE,
    UNKNOWN,
    Meaning,
    Outside,
    Owner,
    Package,
    Values,
    remembered,
    union,
)
from codegloss.rename.workspace import stem


class PythonModules(FileModules):
    def imported(self, outline: Outline, path: str) -> Values:
        names = [name.strip() for name in path.split(".") if name.strip()]
        if dots := len(path) - len(path.lstrip(".")):
            folder = outline.path.parents[min(dots, len(outline.path.parents)) - 1]
            found = self._at(folder.joinpath(*names)) if names else self._package(folder)
            return found or SOME_MODULE
        return self._absolute(outline.path.parent, tuple(names)) if names else SOME_MODULE

    def child(self, parent: Owner | Package, name: str) -> Meaning:
        if isinstance(parent, Package):
            return self._at(Path(parent.name, name))
        path = parent.scope.outline.path
        return self._at(path.parent / name) if stem(path) == "__init__" else frozenset()

    @remembered(UNKNOWN)
    def _absolute(self, importer: Path, names: tuple[str, ...]) -> Values:
        starts = {path.parent for path in self.workspace.by_stem.get(names[0], ())}
        starts |= {folder.parent for folder in self._folders if folder.name == names[0]}
        found = {start: at for start in starts if (at := self._at(start.joinpath(*names)))}
        likely = [start for start in found if not self._files(start / "__init__")]
        if self.program.standard.covers(names[0]):
            likely = [start for start in likely if start in (importer, self.workspace.root)]
        elif not likely and importer in found:
            # A script inside a package sees its neighbours; a module sees a library of that name.
            return found[importer] | {Outside(".".join(names))}
        if not likely:
            return frozenset({Outside(".".join(names))})
        shared = {
            start: len(os.path.commonprefix([start.parts, importer.parts])) for start in likely
        }
        nearest = [start for start in likely if shared[start] == max(shared.values())]
        return union(
            found[s] for s in [s for s in nearest if importer.is_relative_to(s)] or nearest
        )

    @cached_property
    def _folders(self) -> frozenset[Path]:
        folders = union((folder, *folder.parents) for folder in self.workspace.by_folder)
        return frozenset(folder for folder in folders if folder.is_relative_to(self.workspace.root))

    def _files(self, path: Path) -> list[Path]:
        return [f for f in self.workspace.by_stem.get(path.name, ()) if f.parent == path.parent]

    def _at(self, path: Path) -> Values:
        files = self._files(path / "__init__") or self._files(path)
        return self.module(self.workspace.outlines(files)) if files else self._package(path)

    def _package(self, folder: Path) -> Values:
        if files := self._files(folder / "__init__"):
            return self.module(self.workspace.outlines(files))
        return frozenset({Package(str(folder))} if folder in self._folders else ())
