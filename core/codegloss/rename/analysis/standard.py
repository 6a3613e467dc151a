"""The member names of each standard library, from its language's `standard.txt`."""

from collections.abc import Mapping
from functools import cache

from codegloss.languages.tables import read_file
from codegloss.rename.analysis.part import Part


class Standard(Part):
    def is_global(self, name: str) -> bool:
        return f" {name} " in self._lines["<globals>"]

    def covers(self, path: str) -> bool:
        return self.has(path, "") is not None

    def has(self, path: str, name: str) -> bool | None:
        """Whether an outside type may have a member; None for a type that is not standard."""
        while path and path not in self._lines:
            path = path.rpartition(".")[0]
        return f" {name} " in self._lines[path] if path else None

    def type_with(self, name: str) -> str | None:
        """A standard module or type that has the member, and that the project may well meet."""
        for key, names in self._lines.items():
            if f" {name} " in names and not key.startswith("<"):
                word = key.replace("/", ".").rpartition(".")[2]
                if key in self.rules.ambient or self.workspace.matching(self.rules.imports, word):
                    return key
        return None

    def interfaces_with(self, name: str) -> list[dict[str, int]]:
        """Interfaces that a type satisfies without saying so: parameter counts by method."""
        interfaces = (
            {method: int(count) for method, count in (m.split("/") for m in entry.split(","))}
            for entry in self._lines.get("<interfaces>", "").split()
        )
        return [methods for methods in interfaces if name in methods]

    @property
    def _lines(self) -> Mapping[str, str]:
        return _read(self.rules.kin[0])


@cache
def _read(folder: str) -> Mapping[str, str]:
    text = read_file(f"{folder}/standard.txt")
    pairs = (line.partition(":") for line in text.splitlines() if not line.startswith("#"))
    return {key: names + " " for key, _, names in pairs}
