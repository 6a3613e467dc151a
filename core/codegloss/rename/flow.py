"""Follow values forward: what type they are taken as, and whether they get out of sight."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from tree_sitter import Node

from codegloss.rename.inference import parameters
from codegloss.rename.outline import Captures, Definition, Flags, Outline, operands, spelled
from codegloss.rename.part import Part
from codegloss.rename.values import (
    UNKNOWN,
    Inside,
    Outside,
    Owner,
    Values,
    only,
    owners_in,
    remembered,
    union,
)

Site = tuple[Outline, Node]


class Flow(Part):
    @remembered({})
    def slots(self, outline: Outline) -> Mapping[Node, list[tuple[Captures, Flags]]]:
        """The expressions that `slots.scm` finds to be taken as some type."""
        found: dict[Node, list[tuple[Captures, Flags]]] = {}
        if outline.rules.get("slots"):
            for captures, flags in outline.matches("slots"):
                found.setdefault(captures["slot"], []).append((captures, flags))
        return found

    @remembered(UNKNOWN)
    def expected(self, outline: Outline, node: Node) -> Values:
        """The declared type that an expression is given as."""
        slots = self.slots(outline)
        while slots and node not in slots and (parent := _passing_on(outline, node)):
            node = parent
        return union(self._asked(outline, *each) for each in slots.get(node, ())) or UNKNOWN

    def _asked(self, outline: Outline, slot: Captures, flags: Flags) -> Values:
        infer, node = self.program.infer, slot["slot"]
        if "like" in slot:
            return infer.instances(outline, slot["like"])
        if "callee" in slot:
            index = operands(node.parent).index(node)
            callees = infer.values(outline, slot["callee"])
            return union(self._parameter(c, index) for c in only(Inside, callees)).union(
                only(Outside, callees)
            )
        if "returned" in flags:
            scopes = outline.scope_at(node, within=False).outward()
            returns = next((scope.returns for scope in scopes if scope.kind == "function"), None)
            several = len(operands(node.parent)) > 1 and self.rules.get("embeds")
            if several and returns and len(operands(returns)) == len(operands(node.parent)):
                returns = operands(returns)[operands(node.parent).index(node)]
            return union(map(infer.awaited, infer.instances(outline, returns)))
        if "inside" in slot:
            container = self.expected(outline, slot["inside"])
        else:
            container = infer.instances(outline, slot["container"])
        if "key" in slot and not any(each.arguments for each in only(Outside, container)):
            return infer.value_of(self.program.classes.member(container, spelled(slot["key"])))
        return infer.elements(container)

    def _parameter(self, callee: Inside, index: int) -> Values:
        scope, infer = callee.owner.scope, self.program.infer
        if scope.kind != "function":
            found = self.program.classes.inherited(callee.owner, "constructor", None)
            if not (scopes := [each.defined for each in only(Definition, found) if each.defined]):
                return frozenset({Inside(callee.owner, False)})  # a conversion
            scope = scopes[0]
        if not (declared := parameters(scope)):
            return UNKNOWN
        node = declared[min(index, len(declared) - 1)]
        return infer.instances(scope.outline, node.child_by_field_name("type"))

    @remembered(())
    def escapes(self, owner: Owner) -> tuple[Site, ...]:
        """Where a module, an object or an instance is handed to code that could do anything."""
        return tuple(_Trace(self, owner).escapes())


class _Trace:
    """Chases the names that hold one thing, through the files that mention them."""

    def __init__(self, flow: Flow, owner: Owner) -> None:
        self.program, self.workspace, self.rules = flow.program, flow.workspace, flow.rules
        self.is_class = owner.scope.kind in ("class", "function")
        self.owners = set(
            only(Owner, self.program.classes.heirs(owner)) if self.is_class else [owner]
        )
        self.words: list[tuple[str, Path | None]] = []  # each with the one file that it is known in

    def escapes(self) -> Iterator[Site]:
        for scope in (owner.scope for owner in self.owners):
            for word in self.rules.get("self_words", ()):
                self._chase(word, scope.outline.path)
            if scope.kind == "module":
                self._chase_module(scope.outline)
            elif not self.is_class:
                yield from self._follow(scope.outline, scope.node)
            elif scope.definition:
                self._chase_definition(scope.definition)
        for word, home in self.words:
            paths = [home] if home else self.workspace.mentioning(word)
            for outline in self.workspace.outlines(paths):
                for node in self._uses(outline, word):
                    yield from self._follow(outline, node)

    def _uses(self, outline: Outline, word: str) -> Iterator[Node]:
        defining = {each.node for each in outline.definitions.get(word, ())}
        for each in outline.taking:
            if spelled(each.parts.get("imported")) == word:
                self._chase_if_held(each)
        for _, leaf in outline.occurrences(word):
            if leaf in defining and leaf.id not in outline.definition_with_value:
                continue
            node = outline.module_around(leaf) or outline.access_named_by(leaf) or leaf
            is_label = node.id in outline.marked["label"] or node.id in outline.import_names
            if not is_label and self._holds(outline, node):
                yield node

    def _follow(self, outline: Outline, node: Node) -> Iterator[Site]:
        """Yield the node unless everything done with it can be seen."""
        while True:
            stored = outline.definition_with_value.get(node.id)
            if stored and not self._chase_if_held(stored):
                break
            parent = _passing_on(outline, node)
            if not parent and (parent := _operating_on(outline, node)):
                if not self._holds(outline, parent):
                    if self._is_opaque(outline, parent):
                        break
                    return
            if not parent:
                if stored or self._is_harmless(outline, node):
                    return
                break
            node = parent
        yield outline, node

    def _is_opaque(self, outline: Outline, use: Node) -> bool:
        """Whether a use is `thing[key]`, or a method that the thing lacks, such as a promise's."""
        kind, _ = outline.shape(use)
        if self.is_class or kind not in ("item", "member"):
            return False
        return (
            kind == "item"
            or not only(Definition, self.program.infer.member_meaning(outline, use))
            and not owners_in(self.program.infer.values(outline, use))
        )

    def _is_harmless(self, outline: Outline, node: Node) -> bool:
        taken = [each for each in outline.taking if each.parts["source"] == node]
        for each in taken:
            self._chase_if_held(each)
        if node in outline.stars:
            self._chase_module(outline)
        parent = node.parent.type if node.parent else ""
        if (
            taken
            or node in outline.stars
            or parent in self.rules["statements"]
            or "import" in parent
        ):
            return True
        # A class in a type or a list of bases brings no instance along.
        values = only(Inside, self.program.infer.values(outline, node))
        is_base = any(node in scope.bases for scope in outline.scope_of.values())
        return self.is_class and all(v.static for v in values) and (is_base or "arg" not in parent)

    def _holds(self, outline: Outline, node: Node) -> bool:
        return not self.owners.isdisjoint(owners_in(self.program.infer.values(outline, node)))

    def _chase_if_held(self, definition: Definition) -> bool:
        """Go on with a variable; false for a field, which unknown receivers may reach."""
        classes, held = self.program.classes, self.program.infer.value_of(frozenset({definition}))
        if self.owners.isdisjoint(owners_in(held)):
            return False
        self._chase_definition(definition)
        return (
            definition.is_lexical or classes.is_export(definition) or "export" in definition.flags
        )

    def _chase_definition(self, definition: Definition) -> None:
        if definition.name in ("default", "<exports>"):
            self._chase_module(definition.outline)
        else:
            shared = self.program.classes.is_member(definition)
            self._chase(definition.name, None if shared else definition.outline.path)

    def _chase_module(self, outline: Outline) -> None:
        for word in self.program.modules.words_for(outline):
            self._chase(word, None)

    def _chase(self, word: str, home: Path | None) -> None:
        if {(word, home), (word, None)}.isdisjoint(self.words):
            self.words.append((word, home))


def _passing_on(outline: Outline, node: Node) -> Node | None:
    """The expression around a node, if it has the node's value."""
    kind, parts = outline.shape(node.parent) if node.parent else ("", [])
    return node.parent if kind in ("either", "await") and node in parts else None


def _operating_on(outline: Outline, node: Node) -> Node | None:
    """The expression around a node, if it calls the node or takes a member from it."""
    kind, parts = outline.shape(node.parent) if node.parent else ("", [])
    operates = kind in ("member", "send", "call", "instance", "item") and parts[0] == node
    return node.parent if operates else None
