"""Resolve a bare name through its scopes, and a module's name through its exports."""

from tree_sitter import Node

from codegloss.rename.outline import METHOD, Definition, Outline, Scope, operands, spelled
from codegloss.rename.part import Part
from codegloss.rename.values import (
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


class Names(Part):
    def meaning(self, outline: Outline, node: Node) -> Meaning:
        """What the bare name at a node stands for."""
        name = spelled(node)
        if outline.shape(node)[0] == "name":
            return self.lookup(outline, node, name)
        for scope in outline.scopes_around(node):
            if local := self._visible(scope, node, name):
                return local
            if scope.kind != "block" and "closure" not in scope.flags:
                break
        return self.called(outline, node, name)

    def called(self, outline: Outline, node: Node, name: str) -> Meaning:
        """The method that a call without a receiver means."""
        classes, key = self.program.classes, name + METHOD
        if not self.rules.get("implicit_self"):
            return self.lookup(outline, node, key)
        selves = classes.self_at(outline, node)
        found = classes.member(selves, key)
        if selves == UNKNOWN or only(Definition, found):
            return found
        top_level = classes.own(classes.owner(outline.top), key)
        return top_level | found - UNKNOWN or found

    def lookup(self, outline: Outline, node: Node, key: str) -> Meaning:
        classes, sight = self.program.classes, self.rules["class_scope"]
        scopes = list(outline.scopes_around(node))
        perhaps: Meaning = frozenset()
        for scope in scopes:
            if scope.has_members and sight == "body" and scope is not scopes[0]:
                continue
            found = self._visible(scope, node, key)
            if scope.has_members and sight == "inherited":
                inherited = self._inherited(scope, node, key)
                found |= frozenset(only(Definition, inherited))
                if key.endswith(METHOD):
                    perhaps |= inherited
            elif sight == "open" and (scope.has_members or scope is outline.top):
                found = classes.own(classes.owner(scope), key)
            elif scope is outline.top and not found and self.rules.get("packages"):
                found = self._defined_in(classes.owner(scope), key)
            if found:
                return found | perhaps
        if sight == "open":
            for scope in scopes:
                if scope.has_members and (
                    nearest := only(Definition, self._inherited(scope, node, key))
                ):
                    return frozenset(nearest)
        return self._global(outline, key) | perhaps

    def exported(self, module: Owner, key: str) -> Meaning:
        """What `module.name` means; nothing if the module has no such name."""
        return (
            self._defined_in(module, key)
            or self.program.modules.child(module, key)
            or self._starred(module.scope.outline, key)
        )

    def source_of(self, definition: Definition) -> Meaning:
        """What an import or a destructuring takes from its source."""
        outline, parts = definition.outline, definition.parts
        infer = self.program.infer
        evaluate = infer.instances if "of_type" in definition.flags else infer.values
        sources = evaluate(outline, parts["source"])
        name = spelled(parts["imported"]) if "imported" in parts else "default"
        if name == "default" and "import" in definition.flags:
            # A CommonJS module is its own default export.
            modules = [owner for owner in owners_in(sources) if owner.scope.kind == "module"]
            return union(self.exported(module, name) for module in modules) or sources
        found = self.program.classes.member(sources, name + METHOD * ("method" in definition.flags))
        if definition in found and "import" in definition.flags:  # `from . import x` in the package
            child = self.program.modules.child
            return found - {definition} | union(child(s.owner, name) for s in only(Inside, sources))
        return found

    def _visible(self, scope: Scope, node: Node, key: str) -> Meaning:
        found = scope.outline.variables(key).get(scope, [])
        in_order = scope.has_members and self.rules["class_scope"] == "body"

        def starts(definition: Definition) -> int:
            if "after" in definition.parts and scope.kind != "module":
                return definition.parts["after"].end_byte
            parts = definition.parts
            return parts.get("value", definition.node).end_byte if in_order else 0

        return frozenset(found if any(starts(each) <= node.start_byte for each in found) else ())

    def _inherited(self, scope: Scope, node: Node, key: str) -> Meaning:
        if any(base.start_byte <= node.start_byte < base.end_byte for base in scope.bases):
            return frozenset()
        return self.program.classes.inherited(self.program.classes.owner(scope), key, None)

    def _defined_in(self, module: Owner, key: str) -> Meaning:
        return frozenset(
            definition
            for definition in self.program.classes.own(module, key)
            if "holder" in definition.parts
            or (definition.is_exported and "private" not in definition.flags)
        )

    def _global(self, outline: Outline, key: str) -> Meaning:
        starred: Meaning = frozenset()
        if not self.rules.get("explicit_exports"):
            starred = self._starred(outline, key)
        if defined := only(Definition, starred):
            return frozenset(defined)
        unbound = (
            frozenset() if key.endswith(METHOD) else self.program.modules.unbound(outline, key)
        )
        if not only(Inside, unbound) and self.program.standard.is_global(key):
            builtin = Outside(self.rules["builtin_prefix"] + key)
            return frozenset([builtin, *only(Definition, unbound)])
        return unbound if only(Inside, unbound) or only(Package, unbound) else starred or unbound

    def _starred(self, outline: Outline, key: str) -> Meaning:
        """What a file's wholesale imports, and theirs in turn, give for a name."""
        found: set[Definition | Value] = set()
        pending = [outline]
        for each in pending:
            for source in union(self.program.infer.values(each, star) for star in each.stars):
                if isinstance(source, Inside) and source.owner.scope.kind == "module":
                    module = source.owner.scope.outline
                    if self._offers(module, key):
                        found.update(defined := self._defined_in(source.owner, key))
                        if not defined and module not in pending:
                            pending.append(module)
                elif not (isinstance(source, Package) and key.endswith(METHOD)):
                    member = self.program.classes.member(frozenset({source}), key)
                    found.update(only(Definition, member) if isinstance(source, Inside) else member)
        return frozenset(only(Definition, found) or found)

    def _offers(self, outline: Outline, name: str) -> bool:
        """Whether a wholesale import of a module may take a name along."""
        if not (list_name := self.rules.get("export_list")):
            return True
        if not (lists := outline.variables(list_name).get(outline.top)):
            return not name.startswith("_")
        value = lists[0].parts.get("value")
        if not value or len(list(outline.occurrences(list_name))) > 1 or not operands(value):
            return True
        return any(item.type != "string" or spelled(item) == name for item in operands(value))
