"""Which scopes make up one class, and who inherits from whom."""

from collections.abc import Iterator
from pathlib import Path

from codegloss.rename.analysis.outline import Scope
from codegloss.rename.analysis.part import Part, remembered
from codegloss.rename.analysis.values import (
    UNKNOWN,
    Inside,
    Outside,
    Owner,
    Package,
    Relative,
    Unsure,
    Value,
    only,
    owners_in,
    union,
)

FEW_FILES = 16  # to learn a type, parsing more is not worth the wait


class Classes(Part):
    def owner(self, scope: Scope) -> Owner:
        return self._named_owner(scope) or Owner(scope, scope)

    @remembered(None)
    def _named_owner(self, scope: Scope) -> Owner | None:
        """Open classes of one name in one namespace are parts of one class."""
        if scope.kind == "module":
            return Owner(self.program.modules.identity(scope.outline), scope)
        if "open" not in scope.flags or not scope.definition:
            return None
        around = frozenset(map(_relative, self.program.members.holders(scope.definition)))
        return Owner((around, scope.definition.name), scope)

    def parts(self, owner: Owner) -> set[Scope]:
        members, definition = self.program.members, owner.scope.definition
        if not definition or owner.identity is owner.scope:
            return {owner.scope}
        twins = union(members.own(each, definition.key) for each in members.owners(definition))
        return {owner.scope, *(each.defined for each in twins if each.defined)}

    @remembered(UNKNOWN)
    def bases(self, owner: Owner) -> frozenset[Relative]:
        values, found = self.program.infer.values, set[Value]()
        for part in self.parts(owner):
            outline = part.outline
            found.update(*(values(outline, base) for base in part.bases))
            for heir, base in outline.mixed_in:
                if owner in owners_in(values(outline, heir)):
                    found.update(values(outline, base))
            if implied := part.flags.get("extends"):
                found.add(Outside(implied))
            if part.kind == "object":
                found.update(only(Inside, self.program.slots.expected(outline, part.node)))
        at_top = owner.scope.parent is owner.scope.outline.top
        if (
            self.rules.class_scope == "open"
            and at_top
            and self.program.standard.is_global(owner.name)
        ):
            found.add(Outside(owner.name))  # the project reopens a standard class
        return frozenset(map(_relative, found)) - {owner}

    def levels(self, owner: Owner) -> Iterator[frozenset[Relative]]:
        """An owner, then its bases, then theirs."""
        level = seen = frozenset[Relative]({owner})
        while level:
            yield level
            level = union(map(self.bases, only(Owner, level))) - seen
            seen |= level

    def ancestry(self, owner: Owner) -> frozenset[Relative]:
        return union(self.levels(owner))

    @remembered(UNKNOWN)
    def heirs(self, owner: Owner) -> frozenset[Relative]:
        """An owner and all that inherit from it."""
        found: list[Relative] = [owner]
        for each in found:
            if isinstance(each, Owner):
                found += self._direct_heirs(each).difference(found)
        return frozenset(found)

    @remembered(UNKNOWN)
    def kin(self, owner: Owner) -> frozenset[Relative]:
        """Every class that shares some object with an owner."""
        heirs = self.heirs(owner)
        return union(map(self.ancestry, only(Owner, heirs))).union(only(Outside, heirs))

    @remembered(UNKNOWN)
    def _direct_heirs(self, owner: Owner) -> frozenset[Relative]:
        values, found = self.program.infer.values, set[Relative]()
        for outline in (owner.scope.outline, *self.workspace.outlines(self._heirs_files(owner))):
            for scope in outline.scope_of.values():
                if any(owner in owners_in(values(outline, base)) for base in scope.bases):
                    found.add(self.owner(scope))
            for heir, base in outline.mixed_in:
                if owner in owners_in(values(outline, base)):
                    found.update(map(_relative, values(outline, heir)))
        return frozenset(found)

    def _heirs_files(self, owner: Owner) -> list[Path]:
        home, words = owner.scope.outline, {owner.name} - {""}
        if not home.definitions.keys().isdisjoint(("default", "<exports>")):
            words |= self.program.modules.words_for(home)  # each importer picks a name for it
        return sorted(union(self.workspace.matching(self.rules.heirs, word) for word in words))

    @remembered(False)
    def has_few_heirs(self, owner: Owner) -> bool:
        """Whether all of them can be found by parsing only a few files."""
        found, files = [owner], set()
        for each in found:
            files.update(self._heirs_files(each))
            if len(files) > FEW_FILES or len(found) > 4 * FEW_FILES:
                return False
            found += only(Owner, self._direct_heirs(each).difference(found))
        return True

    def is_prototype(self, owner: Owner) -> bool:
        """Whether an object serves as a class."""
        return any(heir.kind != "object" for heir in only(Owner, self.heirs(owner)))

    def is_interface(self, owner: Owner) -> bool:
        """Whether a type implements this one just by having its members."""
        bases = only(Outside, self.bases(owner))
        return owner.kind == "interface" or any(base.name == "Protocol" for base in bases)


def _relative(value: Value) -> Relative:
    if isinstance(value, Inside):
        return value.owner
    return Unsure.UNKNOWN if isinstance(value, Package) else value
