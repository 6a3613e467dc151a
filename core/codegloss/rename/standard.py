"""The member names of each standard library, from its language's `standard.txt`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from codegloss.rename.workspace import Workspace


class Standard:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._lines = _lines(workspace.rules.get("standard", workspace.language.name))

    def is_global(self, name: str) -> bool:
        return f" {name} " in self._lines["<globals>"]

    def covers(self, path: str) -> bool:
        return self._entry(path) is not None

    def has(self, path: str, name: str) -> bool | None:
        """Whether an outside type may have a member; None for a type that is not standard."""
        entry = self._entry(path)
        return None if entry is None else f" {name} " in entry

    def type_with(self, name: str) -> str | None:
        """A standard module or type that has the member, and that the project may well meet."""
        rules = self._workspace.rules
        for key, names in self._lines.items():
            if f" {name} " in names and not key.startswith("<"):
                word = key.replace("/", ".").rpartition(".")[2]
                if key in rules["ambient"] or self._workspace.matching(rules["imports"], word):
                    return key
        return None

    def interfaces_with(self, name: str) -> list[dict[str, int]]:
        """Interfaces that a type satisfies without saying so: parameter counts by method."""
        interfaces = (
            {method.split("/")[0]: int(method.split("/")[1]) for method in entry.split(",")}
            for entry in self._lines.get("<interfaces>", "").split()
        )
        return [methods for methods in interfaces if name in methods]

    def _entry(self, path: str) -> str | None:
        while path and path not in self._lines:
            path = path.rpartition(".")[0]
        return self._lines.get(path)


@cache
def _lines(folder: str) -> Mapping[str, str]:
    text = (files("codegloss.languages") / folder / "standard.txt").read_text("utf-8")
    pairs = (line.partition(":") for line in text.splitlines() if not line.startswith("#"))
    return {key: names + " " for key, _, names in pairs}
