"""Who owns each definition, who inherits from whom, and which member a name reaches."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from codegloss.rename.outline import METHOD, Definition, Outline, Scope
from codegloss.rename.part import Part
from codegloss.rename.values import (
    FOREIGN,
    UNKNOWN,
    Inside,
    Meaning,
    Outside,
    Owner,
    Package,
    Unsure,
    Value,
    Values,
    only,
    owners_in,
    remembered,
    union,
)

Relative = Owner | Outside | Unsure


class Classes(Part):
    def owner(self, scope: Scope) -> Owner:
        return self._named_owner(scope) or Owner(scope, scope)

    @remembered(None)
    def _named_owner(self, scope: Scope) -> Owner | None:
        """Classes of one name in one namespace are parts of one class."""
        if scope.kind == "module":
            return Owner(self.program.modules.identity(scope.outline), scope)
        definition = scope.definition
        if definition and scope.kind in ("class", "interface") and "open" in scope.flags:
            holders = self.holders(definition)
            around = frozenset(h.owner if isinstance(h, Inside) else h for h in holders)
            return Owner((around, definition.name), scope)
        return None

    @remembered(UNKNOWN)
    def holders(self, definition: Definition) -> Values:
        """What has this definition as a member or a variable."""
        outline, scope = definition.outline, definition.scope
        if holder := definition.parts.get("holder"):
            return self.program.infer.values(outline, holder) or UNKNOWN
        if "on_self" in definition.flags:
            return self.self_at(outline, definition.node)
        if definition.is_lexical:
            homes = outline.variables(definition.key).items()
            scope = next(home for home, found in homes if definition in found)
        if "method" in definition.flags and scope.kind in ("block", "function"):
            return UNKNOWN
        static: bool | None = "static" in definition.flags.keys() | definition.written_in.flags
        sided = scope.kind in ("class", "interface") and not definition.is_lexical
        if not sided or ("mixin" in scope.flags and not static):
            static = None
        return frozenset({Inside(self.owner(scope), static)})

    @remembered(frozenset())
    def own(self, owner: Owner, key: str) -> frozenset[Definition]:
        """The definitions of a name in an owner itself, wherever they are written."""
        home, word = owner.scope.outline, key.removesuffix(METHOD)
        paths = []
        if owner.identity is not owner.scope or self.rules.get("packages") == "folder":
            paths += self.program.modules.sharing(home, word)
        if "attaches" in self.rules and owner.scope.kind != "module":
            paths += self.workspace.matching(self.rules["attaches"], word)
        return frozenset(
            definition
            for outline in (home, *self.workspace.outlines(paths))
            for definition in outline.definitions.get(key, ())
            if owner in owners_in(self.holders(definition))
            and not (owner.scope.kind == "function" and definition.is_lexical)
        )

    def member(self, receivers: Values, key: str) -> Meaning:
        """What `receiver.name` may mean. Never empty."""
        return union(self._member(value, key) or UNKNOWN for value in receivers) or UNKNOWN

    @remembered(UNKNOWN)
    def _member(self, receiver: Value, key: str) -> Meaning:
        if isinstance(receiver, Unsure):
            return frozenset({receiver})
        if isinstance(receiver, Package):
            return self.program.modules.child(receiver, key)
        if isinstance(receiver, Outside):
            return self._outside_member(receiver, key)
        owner, static = receiver.owner, receiver.static
        if owner.scope.kind == "module":
            return self.program.names.exported(owner, key)
        found = self.inherited(owner, key, static)
        if only(Definition, found) or (found and self.rules.get("typed")):
            return found
        return found | self.in_heirs(owner, key, static)

    def _outside_member(self, receiver: Outside, key: str) -> Meaning:
        name = key.removesuffix(METHOD)
        if receiver.instance and not self.rules.get("typed"):
            # A subclass or a wrapper of the project may be what really has it.
            has = self.program.standard.has(receiver.path, name)
            if has is False or (has is None and receiver.arguments):
                return FOREIGN
        return frozenset({Outside(f"{receiver.path}.{name}", False, receiver.arguments)})

    def inherited(self, owner: Owner, key: str, static: bool | None) -> Meaning:
        """A name's definitions in an owner and its ancestors; else the ancestors that may have it."""
        found: set[Definition] = set()
        every_level = key.endswith(METHOD) and self.rules.get("overloads")
        for level in self.levels(owner):
            here = [d for each in only(Owner, level) for d in self._on_side(each, key, static)]
            found.update([d for d in here if not found or "unshared" not in d.flags])
            if found and not every_level:
                break
        if found:
            return frozenset(found)
        name, ancestors = key.removesuffix(METHOD), self.ancestry(owner)
        perhaps: Meaning = frozenset(only(Unsure, ancestors))
        for base in only(Outside, ancestors):
            has = self.program.standard.has(base.path, name)
            if has is None and not self.rules.get("typed"):
                perhaps |= FOREIGN  # the project may have mixed something into that base
            elif has is not False:
                perhaps |= self._outside_member(base, key)
        return perhaps

    def in_heirs(self, owner: Owner, key: str, static: bool | None) -> Meaning:
        return union(self._on_side(each, key, static) for each in only(Owner, self.kin(owner)))

    def _on_side(self, owner: Owner, key: str, static: bool | None) -> list[Definition]:
        return [d for d in self.own(owner, key) if self.same_side(self.side(d), static)]

    def side(self, definition: Definition) -> bool | None:
        sides = {holder.static for holder in only(Inside, self.holders(definition))}
        return sides.pop() if len(sides) == 1 else None

    def same_side(self, one: bool | None, other: bool | None) -> bool:
        return one is other or None in (one, other) or not self.rules.get("sides")

    def self_at(self, outline: Outline, node: Node) -> Values:
        """What `self` or `this` is at a node."""
        in_block = False
        for scope in outline.scopes_around(node):
            definition = scope.definition
            if "other_self" in scope.flags or (scope.kind == "module" and in_block):
                break
            if scope.kind == "function" and "same_self" not in scope.flags:
                if definition and (not definition.is_lexical or definition.scope.has_members):
                    return self.holders(definition)
                if definition and self.rules.get("prototypes") and definition.name[0].isupper():
                    return frozenset({Inside(self.owner(scope), False)})
                break
            if scope.kind == "class" or (
                scope.kind == "module" and self.rules.get("implicit_self")
            ):
                static = True if self.rules.get("implicit_self") and not in_block else None
                return frozenset({Inside(self.owner(scope), static)})
            in_block = True
        return UNKNOWN

    def parts(self, owner: Owner) -> list[Scope]:
        definition = owner.scope.definition
        if not definition or owner.identity is owner.scope:
            return [owner.scope]
        around = owners_in(self.holders(definition))
        scopes = (d.defined for each in around for d in self.own(each, definition.key))
        return list({owner.scope, *(scope for scope in scopes if scope)})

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
                found.update(only(Inside, self.program.flow.expected(outline, part.node)))
        name = owner.scope.definition.name if owner.scope.definition else ""
        reopens = self.rules["class_scope"] == "open" and owner.scope.parent is outline.top
        if reopens and self.program.standard.is_global(name):
            found.add(Outside(name))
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

    def kin(self, owner: Owner) -> frozenset[Relative]:
        """Every class that shares some object with an owner."""
        heirs = self.heirs(owner)
        return union(map(self.ancestry, only(Owner, heirs))).union(only(Outside, heirs))

    @remembered(UNKNOWN)
    def _direct_heirs(self, owner: Owner) -> frozenset[Relative]:
        home, definition = owner.scope.outline, owner.scope.definition
        words = {definition.name} if definition else set()
        if not home.definitions.keys().isdisjoint(("default", "<exports>")):
            words |= self.program.modules.words_for(home)  # each importer picks a name for it
        paths = union(self.workspace.matching(self.rules["heirs"], word) for word in words)
        values, found = self.program.infer.values, set[Relative]()
        for outline in (home, *self.workspace.outlines(sorted(paths))):
            for scope in outline.scope_of.values():
                if any(owner in owners_in(values(outline, base)) for base in scope.bases):
                    found.add(self.owner(scope))
            for heir, base in outline.mixed_in:
                if owner in owners_in(values(outline, base)):
                    found.update(map(_relative, values(outline, heir)))
        return frozenset(found)

    def is_private(self, name: str) -> bool:
        """Whether only code inside a class can mean its member of this name."""
        return "private" in self.rules and bool(re.fullmatch(self.rules["private"], name))

    def is_member(self, definition: Definition) -> bool:
        """Whether something can reach a definition as `receiver.name`."""
        if not definition.is_lexical:
            return True
        kinds = {owner.scope.kind for owner in owners_in(self.holders(definition))}
        if "module" in kinds:
            return definition.is_exported and "private" not in definition.flags
        return kinds.isdisjoint(("function", "block"))

    def is_export(self, definition: Definition) -> bool:
        """Whether importing its file gives something with this definition as a member."""
        module = self.program.modules.exports(definition.outline)
        holders = only(Inside, self.holders(definition))
        return self.is_member(definition) and any(
            holder.owner.scope.kind == "module"
            or (holder.owner in owners_in(module) and holder.static is not False)
            for holder in holders
        )

    def is_prototype(self, owner: Owner) -> bool:
        return any(heir.scope.kind != "object" for heir in only(Owner, self.heirs(owner)))

    def is_interface(self, owner: Owner) -> bool:
        """Whether a type implements this one just by having its members."""
        bases = only(Outside, self.bases(owner))
        return owner.scope.kind == "interface" or any(base.name == "Protocol" for base in bases)


def _relative(value: Value) -> Relative:
    if isinstance(value, Inside):
        return value.owner
    return Unsure.UNKNOWN if isinstance(value, Package) else value
