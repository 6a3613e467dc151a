"""Who holds each definition, and which definitions `receiver.name` reaches."""

import re
from pathlib import Path

from tree_sitter import Node

from codegloss.rename.analysis.classes import FEW_FILES
from codegloss.rename.analysis.outline import METHOD, Definition, Outline, Scope, spelled
from codegloss.rename.analysis.part import Part, remembered
from codegloss.rename.analysis.patterns import pattern_for
from codegloss.rename.analysis.values import (
    FOREIGN,
    NOTHING,
    UNKNOWN,
    Inside,
    Meaning,
    Outside,
    Owner,
    Package,
    Relative,
    Unsure,
    Value,
    Values,
    only,
    owners_in,
    union,
)

_FEW_HOLDERS = 4


class Members(Part):
    sought = ""  # a key whose files are all parsed anyway, so that its holders are cheap to find

    @remembered(UNKNOWN)
    def holders(self, definition: Definition) -> Values:
        """What has this definition as a member or a variable."""
        outline, scope = definition.outline, definition.scope
        if holder := definition.parts.get("holder"):
            return self.program.infer.values(outline, holder) or UNKNOWN
        if "on_self" in definition.flags:
            return self.self_at(outline, definition.node)
        if "method" in definition.flags and scope.kind in ("block", "function"):
            return UNKNOWN
        static = None
        if definition.is_lexical:
            homes = outline.variables(definition.key).items()
            scope = next(home for home, found in homes if definition in found)
        elif "static" in definition.flags | definition.written_in.flags:
            static = True
        elif scope.kind in ("class", "interface") and not self._serves_both_sides(scope):
            static = False
        return frozenset({Inside(self.program.classes.owner(scope), static)})

    @remembered(True)
    def _serves_both_sides(self, scope: Scope) -> bool:
        if "mixin" not in scope.flags or not self.rules.extended or not scope.definition:
            return False
        name = scope.definition.name
        inside = pattern_for(self.rules.extended, "self").search(scope.node.text or b"")
        return bool(inside or self.workspace.matching(self.rules.extended, name))

    def owners(self, definition: Definition) -> frozenset[Owner]:
        return owners_in(self.holders(definition))

    def is_member(self, definition: Definition) -> bool:
        """Whether something can reach a definition as `receiver.name`."""
        if not definition.is_lexical:
            return True
        kinds = {owner.kind for owner in self.owners(definition)}
        return definition.is_exported if "module" in kinds else not kinds & {"function", "block"}

    def is_export(self, definition: Definition) -> bool:
        """Whether importing its file gives something with this definition as a member."""
        imported = owners_in(self.program.modules.exports(definition.outline))
        return self.is_member(definition) and any(
            each.owner.kind == "module" or (each.owner in imported and each.static is not False)
            for each in only(Inside, self.holders(definition))
        )

    def is_private(self, name: str) -> bool:
        return bool(re.fullmatch(self.rules.private, name))

    def side(self, definition: Definition) -> bool | None:
        sides = {holder.static for holder in only(Inside, self.holders(definition))}
        return sides.pop() if len(sides) == 1 else None

    def is_on_side(self, definition: Definition, static: bool | None) -> bool:
        return not self.rules.sides or static is None or self.side(definition) in (static, None)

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
                if definition and self.rules.prototypes and definition.name[0].isupper():
                    return frozenset({Inside(self.program.classes.owner(scope), False)})
                break
            if scope.kind == "class" or (scope.kind == "module" and self.rules.implicit_self):
                static = True if self.rules.implicit_self and not in_block else None
                return frozenset({Inside(self.program.classes.owner(scope), static)})
            in_block = True
        return UNKNOWN

    def receivers(self, outline: Outline, access: Node) -> Values:
        kind, parts = outline.shape(access)
        if kind == "bare" or not parts[0]:
            return self.self_at(outline, access)
        return self.program.infer.values(outline, parts[0])

    def accessed(self, outline: Outline, access: Node) -> Meaning:
        """What the name in a member access or a method call stands for."""
        kind, (receiver, name_node, *_) = outline.shape(access)
        name, owner = spelled(name_node), self.program.classes.owner
        if not receiver and kind == "send":
            meaning = self.program.names.called(outline, access, name)
        elif not receiver:  # `::Name`
            meaning = self.own(owner(outline.top), name) or frozenset({Outside(name)})
        elif self.is_private(name):
            classes = (scope for scope in outline.scopes_around(access) if scope.kind == "class")
            meaning = next(filter(None, (self.own(owner(s), name) for s in classes)), NOTHING)
        else:
            key = name if kind == "member" else name + METHOD
            meaning = self.reached(self.receivers(outline, access), key)
        count = self.program.calls.count(outline, access) if self.rules.overloads else None
        return meaning - {d for d in only(Definition, meaning) if not d.accepts(count)} or meaning

    @remembered(NOTHING)
    def own(self, owner: Owner, key: str) -> frozenset[Definition]:
        """The definitions of a name in an owner itself, wherever they are written."""
        home, word = owner.scope.outline, key.removesuffix(METHOD)
        paths: list[Path] = []
        if owner.identity is not owner.scope:
            paths += self.program.modules.sharing(home, word)
        if self.rules.attaches and owner.kind != "module":
            paths += self.workspace.matching(self.rules.attaches, word)
        return frozenset(
            each
            for outline in (home, *self.workspace.outlines(paths))
            for each in outline.definitions.get(key, ())
            if owner in self.owners(each) and not (owner.kind == "function" and each.is_lexical)
        )

    def reached(self, receivers: Values, key: str) -> Meaning:
        """What `receiver.name` may mean. Never empty."""
        return union(self._reached(value, key) or UNKNOWN for value in receivers) or UNKNOWN

    @remembered(UNKNOWN)
    def _reached(self, receiver: Value, key: str) -> Meaning:
        if isinstance(receiver, Unsure):
            return frozenset({receiver})
        if isinstance(receiver, Package):
            return self.program.modules.child(receiver, key)
        if isinstance(receiver, Outside):
            return self._of_outside(receiver, key.removesuffix(METHOD))
        if receiver.owner.kind == "module":
            return self.program.names.exported(receiver.owner, key)
        found = self.inherited(receiver.owner, key, receiver.static)
        if only(Definition, found) or (found and self.rules.typed):
            return found
        return found | self.among_kin(receiver, key)

    def _of_outside(self, receiver: Outside, name: str) -> Meaning:
        path, is_class = f"{receiver.path}.{name}", name[:1].isupper()
        if self.rules.typed:
            return frozenset({Outside(path, False, receiver.arguments)})
        namesakes = self.program.modules.defined_anywhere(name) if is_class else []
        if added := [each for each in namesakes if receiver in self.holders(each)]:
            return frozenset(added)  # the project puts a class into a dependency's namespace
        has = self.program.standard.has(receiver.path, name)
        # A subclass or a wrapper may hide an object of the project.
        hides = receiver.instance and (has is False or (has is None and receiver.arguments))
        if hides or (receiver.variable and not is_class):
            return FOREIGN
        variable = receiver.instance or (has is None and not is_class)
        return frozenset({Outside(path, False, receiver.arguments, variable)})

    def inherited(self, owner: Owner, key: str, static: bool | None = None) -> Meaning:
        """A name's nearest definitions in an owner and its ancestors; else who else may have it."""
        found: list[Definition] = []
        bare: frozenset[Relative] = frozenset()  # bases that pass on no methods of their own
        for level in self.program.classes.levels(owner):
            owners = only(Owner, level)
            here = {
                definition
                for each in owners
                for definition in self._on_side(each, key, static)
                if each not in bare or "holder" not in definition.parts
            }
            bare = union(
                self.program.classes.bases(o) for o in owners if "fields_only" in o.scope.flags
            )
            found += [each for each in here if not found or "unshared" not in each.flags]
            if found and not (self.rules.overloads and key.endswith(METHOD)):
                break
        if found:
            return frozenset(found)
        name, ancestors = key.removesuffix(METHOD), self.program.classes.ancestry(owner)
        perhaps: Meaning = frozenset(only(Unsure, ancestors))
        for base in only(Outside, ancestors):
            has = self.program.standard.has(base.path, name)
            if has is None and not self.rules.typed:
                perhaps |= FOREIGN  # the project may have mixed something into that base
            elif has is not False:
                perhaps |= {Outside(f"{base.path}.{name}", False, base.arguments, True)}
        return perhaps

    def among_kin(self, receiver: Inside, key: str) -> Meaning:
        """The definitions of a name that an object of some subclass would have."""
        classes, owner = self.program.classes, receiver.owner
        if key == self.sought and len(holders := self._holders_of(key)) <= _FEW_HOLDERS:
            kin = [each for each in holders if owner in classes.kin(each)]
        elif classes.has_few_heirs(owner):
            kin = only(Owner, classes.kin(owner))
        elif len(self.workspace.mentioning(key.removesuffix(METHOD))) <= FEW_FILES:
            kin = [each for each in self._holders_of(key) if owner in classes.ancestry(each)]
        else:
            return UNKNOWN
        return union(self._on_side(each, key, receiver.static) for each in kin)

    def _holders_of(self, key: str) -> frozenset[Owner]:
        outlines = self.workspace.outlines(self.workspace.mentioning(key.removesuffix(METHOD)))
        found = union(each.definitions.get(key, ()) for each in outlines)
        return union(map(self.owners, filter(self.is_member, found)))

    def _on_side(self, owner: Owner, key: str, static: bool | None) -> list[Definition]:
        return [each for each in self.own(owner, key) if self.is_on_side(each, static)]
