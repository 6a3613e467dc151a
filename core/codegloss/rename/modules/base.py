"""What a module system answers. This one has a single namespace for all files, as Ruby does."""

from collections.abc import Hashable, Iterable
from pathlib import Path

from codegloss.rename.outline import Outline
from codegloss.rename.part import Part
from codegloss.rename.values import UNKNOWN, Inside, Meaning, Outside, Owner, Package, Values
from codegloss.rename.workspace import stem


class Modules(Part):
    def identity(self, outline: Outline) -> Hashable:
        """Equal for files that share their top-level names."""
        return ""

    def sharing(self, outline: Outline, word: str) -> Iterable[Path]:
        """The files that may define a word in the namespace of this one."""
        return self.workspace.matching(self.rules["defines"], word)

    def imported(self, outline: Outline, path: str) -> Values:
        return UNKNOWN

    def exports(self, outline: Outline) -> Values:
        """What importing a file gives."""
        return self.module([outline])

    def child(self, parent: Owner | Package, name: str) -> Meaning:
        """The module or class that a package holds under a name, with no definition to say so."""
        return frozenset()

    def unbound(self, outline: Outline, name: str) -> Meaning:
        """What a name means that nothing defines or imports."""
        return frozenset({Outside(name)})

    def words_for(self, outline: Outline) -> set[str]:
        """Words, one of which an import of this file must contain."""
        return set()

    def module(self, outlines: Iterable[Outline]) -> Values:
        owner = self.program.classes.owner
        return frozenset(Inside(owner(outline.top), True) for outline in outlines)


class FileModules(Modules):
    """Each file is a module, together with the file of types beside it."""

    def identity(self, outline: Outline) -> Hashable:
        return outline.path.parent, stem(outline.path)

    def sharing(self, outline: Outline, word: str) -> Iterable[Path]:
        twins = self.workspace.by_stem[stem(outline.path)]
        return [path for path in twins if path.parent == outline.path.parent]

    def unbound(self, outline: Outline, name: str) -> Meaning:
        return frozenset()

    def words_for(self, outline: Outline) -> set[str]:
        name = stem(outline.path)
        if name != self.rules["index"]:
            return {name}
        return {outline.path.parent.name, *self.rules.get("index_words", ())}
