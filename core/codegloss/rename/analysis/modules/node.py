"""JavaScript's and TypeScript's imports: relative paths, workspace packages and path aliases."""

import os
import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from codegloss.rename.analysis.modules.base import FileModules
from codegloss.rename.analysis.outline import Outline
from codegloss.rename.analysis.part import remembered
from codegloss.rename.analysis.values import SOME_MODULE, UNKNOWN, Meaning, Outside, Values, union
from codegloss.rename.analysis.workspace import stem
from codegloss.workspace.linters import settings_in

_SUFFIX = re.compile(r"\.[cm]?[jt]sx?$")
_MODULE_SYNTAX = re.compile(rb"^\s*(?:import|export)\b|\brequire\(|\bexports\b", re.MULTILINE)
_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


class NodeModules(FileModules):
    index = "index"
    index_words = ("index", *(path + quote for path in (".", "./") for quote in "'\""))

    def imported(self, outline: Outline, path: str) -> Values:
        return self._imported(outline.path.parent, path)

    @remembered(UNKNOWN)
    def exports(self, outline: Outline) -> Values:
        """What `module.exports` was set to, or else the module."""
        assigned = frozenset(outline.definitions.get("<exports>", ()))
        return self.program.infer.value_of(assigned) if assigned else self.module([outline])

    def unbound(self, outline: Outline, name: str) -> Meaning:
        """The top-level names of a plain script are global."""
        scripts = [
            path
            for path in self.workspace.mentioning(name)
            if not _MODULE_SYNTAX.search(self.workspace.data[path])
        ]
        return union(s.variables(name).get(s.top, ()) for s in self.workspace.outlines(scripts))

    @remembered(UNKNOWN)
    def _imported(self, folder: Path, path: str) -> Values:
        if path.startswith("."):
            return self._at(folder / path) or SOME_MODULE
        if found := next(filter(None, map(self._at, self._aliased(folder, path))), None):
            return found
        path = path.removeprefix("node:")
        parts = path.split("/")
        name = "/".join(parts[: 2 if path.startswith("@") else 1])
        if home := self._homes.get(name):
            return self._in_package(home, path[len(name) :])
        if not (self.program.standard.covers(name) or name in self._dependencies):
            known = {*self.workspace.by_stem, *(each.name for each in self.workspace.by_folder)}
            if _SUFFIX.sub("", parts[-1]) in known or not re.match(r"@?\w", path):
                return SOME_MODULE  # perhaps a bundler's alias for one of the project's files
        return frozenset({Outside(path.replace("/", "."))})

    def _in_package(self, home: Path, rest: str) -> Values:
        """By the manifest's `exports`, under any condition; else by the layout."""
        targets = [self._manifests[home].get("exports")]
        for each in targets:
            if isinstance(each, dict):
                targets += (v for k, v in each.items() if k == f".{rest}" or not k.startswith("."))
        found = union(self._at(home / each) for each in targets if isinstance(each, str))
        return found or self._at(home / rest[1:]) or SOME_MODULE

    def _at(self, path: Path) -> Values:
        path = Path(os.path.normpath(path))
        main = self._manifests.get(path, {}).get("main")
        entries = [path, *([path / main, path / main / "index"] if isinstance(main, str) else [])]
        for entry in (*entries, path / "index", path / "src" / "index"):
            entry = Path(os.path.normpath(entry))
            if files := self.files_at(entry.parent, _SUFFIX.sub("", entry.name)):
                return union(map(self.exports, self.workspace.outlines(files)))
        return frozenset()

    def _aliased(self, folder: Path, path: str) -> Iterator[Path]:
        for config, options in self._compiler_options:
            if folder.is_relative_to(config):
                base = config / str(options.get("baseUrl", ""))
                for pattern, targets in _table(options, "paths").items():
                    found = re.fullmatch(re.escape(pattern).replace(r"\*", "(.*)") + "()", path)
                    if found and isinstance(targets, list):
                        yield from (base / str(to).replace("*", found[1]) for to in targets)
                if "baseUrl" in options:
                    yield base / path

    @cached_property
    def _compiler_options(self) -> list[tuple[Path, dict[str, Any]]]:
        files = self.workspace.others_named("tsconfig*.json", "jsconfig.json")
        deepest_first = sorted(files, key=lambda file: (-len(file.parts), stem(file)))
        return [(f.parent, _table(self._json(f), "compilerOptions")) for f in deepest_first]

    @cached_property
    def _manifests(self) -> dict[Path, dict[str, Any]]:
        return {f.parent: self._json(f) for f in self.workspace.others_named("package.json")}

    @cached_property
    def _homes(self) -> dict[str, Path]:
        return {str(manifest.get("name")): home for home, manifest in self._manifests.items()}

    @cached_property
    def _dependencies(self) -> frozenset[str]:
        return union(_table(m, kind) for m in self._manifests.values() for kind in _DEPENDENCIES)

    def _json(self, file: Path) -> dict[str, Any]:
        return settings_in(file, self.workspace.read(file))


def _table(table: dict[str, Any], key: str) -> dict[str, Any]:
    value = table.get(key)
    return value if isinstance(value, dict) else {}
