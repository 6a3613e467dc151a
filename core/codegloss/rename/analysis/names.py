"""Resolve a bare name through its scopes, and a module's name through its exports."""

import re

from tree_sitter import Node

from codegloss.rename.analysis.outline import METHOD, Definition, Outline, Scope, spelled
from codegloss.rename.analysis.part import Part
from codegloss.rename.analysis.values import (
    NOTHING,
    SOME_MODULE,
    UNKNOWN,
    Inside,
    Meaning,
    Outside,
    Owner,
    Package,
    Value,
    only,
    owners_in,
    union,
)
from codegloss.syntax.nodes import holds, parts_of


class Names(Part):
    new_key = ""  # a name that was just chosen, so that nothing shows outside modules to lack it

    def meaning(self, outline: Outline, node: Node) -> Meaning:
        """What the bare name at a node stands for."""
        name = spelled(node)
        if outline.shape(node)[0] == "name":
            return self.lookup(outline, node, name)
        for scope in outline.scopes_around(node):  # a local variable, or else a call
            if local := self._visible(scope, node, name):
                return local
            if scope.kind != "block" and "closure" not in scope.flags:
                break
        return self.called(outline, node, name)

    def called(self, outline: Outline, node: Node, name: str) -> Meaning:
        """The method that a call without a receiver means."""
        members, key = self.program.members, name + METHOD
        if not self.rules.implicit_self:
            return self.lookup(outline, node, key)
        selves = members.self_at(outline, node)
        found = members.reached(selves, key)
        if selves == UNKNOWN or only(Definition, found):
            return found
        return (found - UNKNOWN).union(self._own(outline.top, key)) or found

    def lookup(self, outline: Outline, node: Node, key: str) -> Meaning:
        sight, scopes = self.rules.class_scope, list(outline.scopes_around(node))
        perhaps: Meaning = NOTHING  # an outside base of an inner class may have the method
        for scope in scopes:
            if scope.has_members and sight == "body" and scope is not scopes[0]:
                continue
            found = self._visible(scope, node, key)
            if scope.has_members and sight == "inherited":
                inherited = self._inherited(scope, node, key)
                found = found.union(only(Definition, inherited))
                perhaps |= inherited if key.endswith(METHOD) else NOTHING
            elif sight == "open" and (scope.has_members or scope is outline.top):
                found = self._own(scope, key)
            elif scope is outline.top and not found and self.rules.packages:
                found = self._defined_in(self.program.classes.owner(scope), key)
            if found and all(isinstance(d, Definition) and "flows" in d.flags for d in found):
                perhaps |= found
            elif found:
                return found | perhaps
        if only(Definition, perhaps):
            return perhaps
        for scope in scopes if sight == "open" else ():
            if scope.has_members and (near := only(Definition, self._inherited(scope, node, key))):
                return frozenset(near)
        return self._global(outline, key) | perhaps

    def exported(self, module: Owner, key: str) -> Meaning:
        """What `module.name` means; nothing if the module has no such name."""
        if defined := self._defined_in(module, key):
            return defined
        child = self.program.modules.child(module, key)
        starred = self.starred(module.scope.outline, key)
        if child or starred:
            return child.union(only(Definition, starred)) if child else starred
        is_lazy = any(self._defined_in(module, name) for name in self.rules.catch_alls)
        return SOME_MODULE if is_lazy else NOTHING

    def source_of(self, definition: Definition) -> Meaning:
        """What an import or a destructuring takes from its source."""
        program, parts, flags = self.program, definition.parts, definition.flags
        evaluate = program.types.instances if "of_type" in flags else program.infer.values
        sources = evaluate(definition.outline, parts["source"])
        modules = [owner for owner in owners_in(sources) if owner.kind == "module"]
        name = spelled(parts["imported"]) if "imported" in parts else "default"
        if name == "default" and "import" in flags and self.rules.explicit_exports:
            # A CommonJS module is its own default export.
            return union(self.exported(module, name) for module in modules) or sources
        found = program.members.reached(sources, name + METHOD if "method" in flags else name)
        if definition in found:  # `from . import x`, in the package itself
            return (found - {definition}).union(*(program.modules.child(m, name) for m in modules))
        return found

    def _visible(self, scope: Scope, node: Node, key: str) -> Meaning:
        """A scope's variable, if its life has begun at a node."""
        in_order = scope.has_members and self.rules.class_scope == "body"

        def begins(each: Definition) -> int:
            if "after" in each.parts and (scope.kind != "module" or "sealed" in each.flags):
                return each.parts["after"].end_byte
            return each.parts.get("value", each.node).end_byte if in_order else 0

        found = scope.outline.variables(key).get(scope, ())
        return frozenset(found if any(begins(each) <= node.start_byte for each in found) else ())

    def _own(self, scope: Scope, key: str) -> Meaning:
        return self.program.members.own(self.program.classes.owner(scope), key)

    def _inherited(self, scope: Scope, node: Node, key: str) -> Meaning:
        """A base can itself use only what the bases before it bring."""
        program, owners = self.program, {self.program.classes.owner(scope)}
        if any(holds(base, node) for base in scope.bases):
            earlier = (base for base in scope.bases if base.end_byte <= node.start_byte)
            owners = {*owners_in(union(program.infer.values(scope.outline, b) for b in earlier))}
        return union(program.members.inherited(owner, key) for owner in owners)

    def _defined_in(self, module: Owner, key: str) -> Meaning:
        return frozenset(each for each in self.program.members.own(module, key) if each.is_exported)

    def _global(self, outline: Outline, key: str) -> Meaning:
        """What a name means that no scope has. The project's own things come first."""
        starred = NOTHING if self.rules.explicit_exports else self.starred(outline, key)
        if only(Definition, starred) or key.endswith(METHOD):
            return starred
        unbound = self.program.modules.unbound(outline, key)
        if only(Inside, unbound):
            return unbound
        if self.program.standard.is_global(key):
            return frozenset([Outside(self.rules.builtin_prefix + key), *only(Definition, unbound)])
        return unbound if only(Package, unbound) or unbound == UNKNOWN else starred or unbound

    def starred(self, outline: Outline, key: str, start: int = 0) -> Meaning:
        """What a file's wholesale imports from a byte on, and theirs in turn, give for a name."""
        found: set[Definition | Value] = set()
        rivals: dict[Outline, Meaning] = {}
        pending = [outline]
        for each in pending:
            stars = (s for s in each.stars if each is not outline or s.start_byte >= start)
            for source in (v for star in stars for v in self.program.infer.values(each, star)):
                if isinstance(source, Inside) and source.owner.kind == "module":
                    module = source.owner.scope.outline
                    if self._offers(module, key):
                        found.update(defined := self._defined_in(source.owner, key))
                        if defined and self.rules.stars_rebind:
                            rivals.pop(each, None)
                        if not defined and module not in pending:
                            pending.append(module)
                elif not (isinstance(source, Package) and key.endswith(METHOD)):
                    member = self.program.members.reached(frozenset({source}), key)
                    found.update(only(Definition, member) if isinstance(source, Inside) else member)
                    if key == self.new_key and self._outside_offers(source, key):
                        rivals[each] = member
        return frozenset(only(Definition, found)).union(*rivals.values()) or frozenset(found)

    def _outside_offers(self, source: Value, key: str) -> bool:
        if not isinstance(source, Outside):
            return False
        if not key.endswith(METHOD):
            return not key.startswith("_") and bool(re.fullmatch(self.rules.public, key))
        has = self.program.standard.has(source.path, key.removesuffix(METHOD))
        return self.program.types.is_class(source) and has is not False

    def _offers(self, outline: Outline, name: str) -> bool:
        """Whether a wholesale import of a module may take a name along."""
        if not (list_name := self.rules.export_list):
            return True
        if not (lists := outline.variables(list_name).get(outline.top)):
            return not name.startswith("_")
        items = parts_of(lists[0].parts.get("value"))
        is_changed_later = len(list(outline.occurrences(list_name))) > 1
        return is_changed_later or any(i.type != "string" or spelled(i) == name for i in items)
