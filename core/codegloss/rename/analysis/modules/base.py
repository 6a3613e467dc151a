"""What a module system answers."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from pathlib import Path

from codegloss.rename.analysis.outline import Definition, Outline
from codegloss.rename.analysis.part import Part
from codegloss.rename.analysis.values import (
    NOTHING,
    SOME_MODULE,
    Inside,
    Meaning,
    Owner,
    Package,
    Values,
)
from codegloss.rename.analysis.workspace import stem


class Modules(Part, ABC):
    @abstractmethod
    def identity(self, outline: Outline) -> Hashable:
        """Equal for files that share their top-level names."""

    def sharing(self, outline: Outline, word: str) -> Iterable[Path]:
        """The files that may define a word in the namespace of this one."""
        return self.workspace.matching(self.rules.defines, word)

    def imported(self, outline: Outline, path: str) -> Values:
        return SOME_MODULE

    def exports(self, outline: Outline) -> Values:
        """What importing a file gives."""
        return self.module([outline])

    def child(self, parent: Owner | Package, name: str) -> Meaning:
        """The module or class that a package holds under a name, with no definition to say so."""
        return NOTHING

    def unbound(self, outline: Outline, name: str) -> Meaning:
        """What a name means that nothing defines or imports."""
        return NOTHING

    def defined_anywhere(self, name: str) -> list[Definition]:
        """Where a class that seems to be from outside could be the project's after all."""
        outlines = self.workspace.outlines(self.workspace.matching(self.rules.defines, name))
        return [each for outline in outlines for each in outline.definitions.get(name, ())]

    def words_for(self, outline: Outline) -> set[str]:
        """Words, one of which an import of this file must contain."""
        return set()

    def module(self, outlines: Iterable[Outline]) -> Values:
        owner = self.program.classes.owner
        return frozenset(Inside(owner(outline.top), True) for outline in outlines)


class FileModules(Modules):
    """Each file is a module, together with the file of types beside it."""

    index: str  # the file that stands for its folder
    index_words: tuple[str, ...] = ()

    def identity(self, outline: Outline) -> Hashable:
        return outline.path.parent, stem(outline.path)

    def sharing(self, outline: Outline, word: str) -> Iterable[Path]:
        return self.files_at(outline.path.parent, stem(outline.path))

    def defined_anywhere(self, name: str) -> list[Definition]:
        return []

    def words_for(self, outline: Outline) -> set[str]:
        name = stem(outline.path)
        return {outline.path.parent.name, *self.index_words} if name == self.index else {name}

    def files_at(self, folder: Path, name: str) -> list[Path]:
        return self.workspace.by_folder_and_stem.get((folder, name), [])
