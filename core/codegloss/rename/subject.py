"""The function to rename, with its family and everything that shares its name."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from codegloss.rename.analysis.outline import Definition
from codegloss.rename.analysis.part import Part
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.program import Program
from codegloss.rename.analysis.values import Outside, Owner, Unsure, only, union
from codegloss.rename.family import family_of
from codegloss.rename.mentions import find_mentions
from codegloss.rename.roles import Mention, Role
from codegloss.rename.types import Place
from codegloss.syntax.source import text_of

_LOOKS_UP = re.compile(r"\w\[|\.(get|fetch|dig)\b")


class Subject(Part):
    program: Program

    def __init__(self, program: Program, target: Definition) -> None:
        super().__init__(program)
        self.target, self.key, self.name = target, target.key, target.name
        program.members.sought = self.key
        self.mentions = find_mentions(program, self.key)
        self.family = family_of(program, target, self.mentions)
        # Those of the family that `receiver.name` can reach; none for a local function.
        self.members = [each for each in self.family if program.members.is_member(each)]
        self.owners = union(map(program.members.owners, self.members))
        self.is_method = not all(map(self._is_plain_export, self.members))

    def _is_plain_export(self, definition: Definition) -> bool:
        members = self.program.members
        kinds = {owner.kind for owner in members.owners(definition)}
        is_export = members.is_export(definition) and kinds <= {"module", "object"}
        return is_export and not self.rules.implicit_self

    @cached_property
    def types(self) -> frozenset[Owner]:
        """Everything that has the function, also by inheritance."""
        return union(only(Owner, self.program.classes.heirs(owner)) for owner in self.owners)

    @property
    def is_unshared(self) -> bool:
        return all("unshared" in each.flags for each in self.members)

    def is_public(self, name: str) -> bool:
        return bool(re.fullmatch(self.rules.public, name))

    def place(self, mention: Mention, why: str) -> Place:
        return self.workspace.place(mention.outline.path, mention.start, why)

    def is_reachable(self, receiver: Unsure) -> bool:
        """Whether a receiver of unknown type could have the function at all."""
        if self.is_method and {owner.kind for owner in self.owners} != {"object"}:
            return True
        if not self.members or self.rules.typed:
            return False
        # A module that is loaded by a computed name can be passed around as well.
        if receiver is Unsure.UNKNOWN and self._has_module_loader and not self.other_holder(None):
            return True
        return receiver is Unsure.MODULE or any(map(self.program.escapes, self.owners))

    def other_holder(self, arguments: int | None) -> str | None:
        """Something else that is known to have a member of this name, to take such a call."""
        for mention in self._rivals:
            if mention.role is not Role.DEFINITION or mention.definitions[0].accepts(arguments):
                place = self.place(mention, "")
                return f"{place.path.as_posix()}:{place.line}"
        if self._catch_all:
            return f"`{self._catch_all.name}` in {self._catch_all.outline.path.name}"
        return self.standard_holder and f"the standard library ({self.standard_holder})"

    @cached_property
    def standard_holder(self) -> str | None:
        is_private = self.program.members.is_private(self.name)
        return None if is_private else self.program.standard.type_with(self.name)

    @cached_property
    def _catch_all(self) -> Definition | None:
        """A method that may answer to the name from data, where some data does spell it."""
        if all(each.role not in (Role.STRING, Role.DATA) for each in self.mentions):
            return None
        for name in self.rules.catch_alls[:1]:
            for outline in self.workspace.outlines(self.workspace.mentioning(name)):
                for each in outline.all_definitions:
                    in_class = each.name == name and each.scope.has_members
                    if in_class and _LOOKS_UP.search(text_of(each.parts.get("value"))):
                        return each
        return None

    @cached_property
    def _rivals(self) -> list[Mention]:
        return list(self._find_rivals())

    def _find_rivals(self) -> Iterator[Mention]:
        for each in self.mentions:
            if each.role is Role.DEFINITION:
                if each.definitions[0] not in self.family and self._is_rival(each.definitions[0]):
                    yield each
            elif each.role is Role.RIVAL or (
                each.role is Role.MEMBER and only(Outside, each.meaning)
            ):
                yield each

    def _is_rival(self, definition: Definition) -> bool:
        if not self.program.members.is_member(definition):
            return False
        owners = self.program.members.owners(definition)
        if self.rules.implicit_self or {owner.kind for owner in owners} != {"module"}:
            return True
        return not self.rules.typed and any(map(self.program.escapes, owners))

    def loads_modules(self, path: Path) -> bool:
        """Whether a file may import a module by a computed name."""
        data = self.workspace.data[path]
        return any(pattern_for(each).search(data) for each in self.rules.computed_imports)

    @cached_property
    def _has_module_loader(self) -> bool:
        return any(map(self.loads_modules, self.workspace.data))
