"""Java's packages: declared in each file, wherever it lies."""

from collections.abc import Hashable, Iterable
from pathlib import Path

from codegloss.rename.modules.base import Modules
from codegloss.rename.outline import METHOD, Outline
from codegloss.rename.values import UNKNOWN, Meaning, Outside, Owner, Package, Values


class JavaModules(Modules):
    def identity(self, outline: Outline) -> Hashable:
        return outline.package

    def imported(self, outline: Outline, path: str) -> Values:
        first, *rest = (name.strip() for name in path.split("."))
        found: Values = frozenset({Package(first)})
        for name in rest:
            found = self.program.infer.value_of(self.program.classes.member(found, name))
        return found

    def child(self, parent: Owner | Package, name: str) -> Meaning:
        if isinstance(parent, Owner) or name.endswith(METHOD):
            return UNKNOWN
        classes = frozenset(
            definition
            for outline in self.workspace.outlines(self.workspace.by_stem.get(name, ()))
            if outline.package == parent.name
            for definition in outline.variables(name).get(outline.top, ())
            if definition.defined
        )
        return classes or self._guess(f"{parent.name}.{name}", name)

    def unbound(self, outline: Outline, name: str) -> Meaning:
        return self._guess(name, name)

    def _guess(self, path: str, name: str) -> Meaning:
        return frozenset({Outside(path) if name[0].isupper() else Package(path)})

    def sharing(self, outline: Outline, word: str) -> Iterable[Path]:
        return self.workspace.matching(self.rules["declares"], word)
