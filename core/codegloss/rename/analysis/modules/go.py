"""Go's packages: a folder each, imported by the path that `go.mod` gives it."""

import re
from collections.abc import Hashable, Iterable
from functools import cached_property
from pathlib import Path

from codegloss.rename.analysis.modules.base import Modules
from codegloss.rename.analysis.outline import Outline, spelled
from codegloss.rename.analysis.part import remembered
from codegloss.rename.analysis.values import UNKNOWN, Meaning, Outside, Values, owners_in
from codegloss.syntax.source import decode, encode

_MODULE = re.compile(r'^module\s+"?([^\s"]+)', re.MULTILINE)
_PACKAGE = re.compile(rb"^package (?!main\b|\w+_test\b)", re.MULTILINE)


class GoModules(Modules):
    def identity(self, outline: Outline) -> Hashable:
        return outline.path.parent, outline.package

    def sharing(self, outline: Outline, word: str) -> Iterable[Path]:
        return (
            path
            for path in self.workspace.by_folder[outline.path.parent]
            if encode(word) in self.workspace.data[path]
        )

    def imported(self, outline: Outline, path: str) -> Values:
        return self._package(path)

    def unbound(self, outline: Outline, name: str) -> Meaning:
        """An import with no name of its own goes by the name in its package clause."""
        for definition in outline.definitions.get("<import>", ()):
            path, alias = spelled(definition.node), definition.parts.get("alias")
            if name in ({spelled(alias)} if alias else self._names(path)):
                return self._package(path)
        return frozenset()

    def _names(self, path: str) -> set[str]:
        if owners := owners_in(self._package(path)):
            return {owner.scope.outline.package for owner in owners}
        return set(re.split(r"[.-]", re.sub(r"/v\d+$", "", path).rpartition("/")[2]))

    @remembered(UNKNOWN)
    def _package(self, path: str) -> Values:
        for folder in self._folders(path):
            files = self.workspace.by_folder.get(folder, ())
            if members := [file for file in files if _PACKAGE.search(self.workspace.data[file])]:
                smallest = min(members, key=lambda file: len(self.workspace.data[file]))
                return self.module(self.workspace.outlines([smallest])) or UNKNOWN
        return frozenset({Outside(path)})

    def _folders(self, path: str) -> list[Path]:
        if self._modules:
            return [
                folder / path[len(name) + 1 :]
                for name, folder in self._modules
                if f"{path}/".startswith(f"{name}/")
            ]
        if self.program.standard.covers(path):
            return []
        parts = path.split("/")  # with no go.mod, the root stands for some beginning of the path
        last = len(parts) + (parts[-1] == self.workspace.root.name)
        return [self.workspace.root.joinpath(*parts[start:]) for start in range(last)]

    @cached_property
    def _modules(self) -> list[tuple[str, Path]]:
        return [
            (found[1], file.parent)
            for file in self.workspace.others_named("go.mod")
            if (found := _MODULE.search(decode(self.workspace.read(file)).lstrip("\ufeff")))
        ]
