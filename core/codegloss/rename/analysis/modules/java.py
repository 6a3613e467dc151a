"""Java's packages: declared in each file, wherever it lies."""

from collections.abc import Hashable

from codegloss.rename.analysis.modules.base import Modules
from codegloss.rename.analysis.outline import METHOD, Outline
from codegloss.rename.analysis.values import UNKNOWN, Meaning, Outside, Owner, Package, Values


class JavaModules(Modules):
    def identity(self, outline: Outline) -> Hashable:
        return outline.package

    def imported(self, outline: Outline, path: str) -> Values:
        first, *rest = (name.strip() for name in path.split("."))
        found: Values = frozenset({Package(first)})
        for name in rest:
            found = self.program.infer.value_of(self.program.members.reached(found, name))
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
        return classes or _by_spelling(f"{parent.name}.{name}", name)

    def unbound(self, outline: Outline, name: str) -> Meaning:
        return (
            UNKNOWN
            if name[:1].isupper() and self.defined_anywhere(name)
            else _by_spelling(name, name)
        )


def _by_spelling(path: str, name: str) -> Meaning:
    return frozenset({Outside(path) if name[:1].isupper() else Package(path)})
