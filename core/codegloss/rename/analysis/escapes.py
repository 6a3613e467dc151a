"""Whether a module, an object or an instance gets into code that cannot be followed."""

import re
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

from tree_sitter import Node

from codegloss.rename.analysis.outline import Definition, Outline
from codegloss.rename.analysis.part import Part, remembered
from codegloss.rename.analysis.questions import Analysis
from codegloss.rename.analysis.reflection import Reflections
from codegloss.rename.analysis.values import (
    FOREIGN,
    UNKNOWN,
    Inside,
    Outside,
    Owner,
    only,
    owners_in,
)
from codegloss.syntax.nodes import ancestors, holds, parts_of
from codegloss.syntax.source import text_of

_BARE = r"""TEXT(?!\w|\.(?![cm]?[jt]sx?['"])\w|\s+import\s[^*])"""  # not the start of a path


class Escapes(Part):
    @remembered(True)
    def __call__(self, owner: Owner) -> bool:
        chase = _Chase(self.program, owner)
        return not all(chase.is_in_sight(outline, node) for outline, node in chase.uses())

    @remembered(frozenset())
    def files_with(self, owner: Owner) -> frozenset[Path]:
        """The files that have in hand something which does not escape."""
        chase = _Chase(self.program, owner)
        return frozenset(use[0].path for use in chase.uses() if chase.is_in_sight(*use))

    def to_outside(self, owner: Owner) -> bool:
        """Whether it is an argument of a call that leaves the project, or part of one."""
        chase = _Chase(self.program, owner)
        lost = (use for use in chase.uses() if not chase.is_in_sight(*use))
        return any(self._is_given_away(outline, node) for outline, node in lost)

    def _is_given_away(self, outline: Outline, node: Node) -> bool:
        home = next(each for each in outline.scope_at(node).outward() if each.kind != "object")
        around = takewhile(lambda each: each != home.node, ancestors(node))
        lists = outline.source.language.facts.argument_lists
        call = next((each.parent for each in around if each.type in lists), None)
        kind, parts = outline.shape(call)
        if not call or kind not in ("call", "send", "instance"):
            return False
        if kind == "send":
            callees, name = self.program.members.accessed(outline, call), text_of(parts[1])
        else:
            callees, name = self.program.infer.values(outline, parts[0]), text_of(parts[0])
        is_outside = bool(only(Outside, callees)) or callees == FOREIGN
        return is_outside and not re.search(self.rules.only_holds, name)


class _Chase(Part):
    """Chases the names that hold one thing, through the files that mention them."""

    def __init__(self, program: Analysis, owner: Owner) -> None:
        super().__init__(program)
        self.is_class = owner.kind in ("class", "function")
        self.owners = set(only(Owner, program.classes.heirs(owner) if self.is_class else [owner]))
        self.parameters: set[Definition] = set()
        self.words: list[tuple[str, Path | None]] = []  # a local name comes with its file

    def uses(self) -> Iterator[tuple[Outline, Node]]:
        """The expressions that hold the thing. Judging one may add names to chase."""
        for scope in [owner.scope for owner in self.owners]:
            for word in self.rules.receivers:
                self._chase(word, scope.outline.path)
            if scope.kind == "module":
                self._chase_module(scope.outline)
            elif not self.is_class:
                yield scope.outline, scope.node
            elif scope.definition:
                self._chase_variable(scope.definition)
        pattern = "TEXT" if self.is_class else _BARE
        for word, home in self.words:
            paths = [home] if home else self.workspace.matching(pattern, word)
            for outline in self.workspace.outlines(paths):
                yield from ((outline, node) for node in self._uses_of(outline, word))

    def _uses_of(self, outline: Outline, word: str) -> Iterator[Node]:
        defining = {each.node for each in outline.definitions.get(word, ())}
        for _, leaf in outline.occurrences(word):
            node = outline.module_around(leaf) or outline.access_named_by(leaf) or leaf
            taking = [d for d in outline.taking.get(leaf.id, ()) if d.parts.get("imported") == leaf]
            for each in taking:
                self._chase_variable(each)
            only_names = leaf in defining and leaf.id not in outline.definition_with_value
            is_use = not (taking or only_names or node.id in outline.marked["label"])
            if (is_use and self._holds(outline, node)) or self._is_mocked(outline, leaf, word):
                yield node

    def _is_mocked(self, outline: Outline, leaf: Node, word: str) -> bool:
        """Whether a string has a module replaced by an object that answers to the same names."""
        if self.is_class or not text_of(leaf).endswith(f".{word}"):
            return False
        return any(
            s.role == "path" and holds(s.key, leaf) for s in Reflections(self.program).of(outline)
        )

    def is_in_sight(self, outline: Outline, node: Node) -> bool:
        """Whether everything that is done with the thing at a node can be seen."""
        is_stored = False
        while True:
            if variable := outline.definition_with_value.get(node.id):
                if not self._chase_variable(variable):
                    return False
                is_stored = True
            use = outline.around(node, "member send call instance item", 0)
            if use and not self._holds(outline, use):
                return self.is_class or self._is_plain_use(outline, use)
            if not (parent := use or outline.around(node, "either await")):
                is_argument = node.parent is not None and "argument" in node.parent.type
                return (is_stored and not is_argument) or self._goes_nowhere(outline, node)
            if outline.shape(parent.child_by_field_name("left"))[0] == "item":
                return False  # it is put in a table
            node = parent

    def _is_plain_use(self, outline: Outline, use: Node) -> bool:
        """False for `thing[key]`, and for a method that the thing lacks, such as a promise's."""
        kind = outline.shape(use)[0]
        if kind != "member":
            return kind != "item"
        meaning = self.program.members.accessed(outline, use)
        return bool(only(Definition, meaning) or owners_in(meaning))

    def _goes_nowhere(self, outline: Outline, node: Node) -> bool:
        if taking := outline.taking.get(node.id):
            for each in taking:
                self._chase_variable(each)
            return True
        if self.is_class and self._chase_parameter(outline, node):
            return True
        if node in outline.stars:  # the importer now has the same members
            self.owners.add(self.program.classes.owner(outline.top))
            self._chase_module(outline)
            return True
        context = node.parent.type if node.parent else ""
        if context in self.rules.statements or "import" in context:
            return True
        # A class in a type or a list of bases brings no instance along.
        sides = {each.static for each in only(Inside, self.program.infer.values(outline, node))}
        is_base = node in outline.scope_at(node).bases
        return self.is_class and sides == {True} and (is_base or "argument" not in context)

    def _chase_parameter(self, outline: Outline, argument: Node) -> bool:
        """Go on inside the project's function that an instance is passed to."""
        given = parts_of(argument.parent)
        call = outline.around(argument.parent, "call", 1) if argument.parent else None
        callees = self.program.infer.values(outline, outline.shape(call)[1][0]) if call else UNKNOWN
        functions = [each.scope for each in owners_in(callees) if each.kind == "function"]
        if len(functions) != 1 or len(callees) != 1:
            return False
        function = functions[0]
        declared = [p for p in function.parameters if text_of(p) not in self.rules.receivers]
        taking = declared[given.index(argument) :][:1]
        for each in function.outline.all_definitions:
            if taking and each.is_lexical and each.start == taking[0].start_byte:
                if each not in self.parameters:
                    self.parameters.add(each)
                    self.words.append((each.name, function.outline.path))
                return True
        return False

    def _holds(self, outline: Outline, node: Node) -> bool:
        is_name = self.parameters and outline.shape(node)[0] == "name"
        if is_name and not self.parameters.isdisjoint(self.program.names.meaning(outline, node)):
            return True
        return not self.owners.isdisjoint(owners_in(self.program.infer.values(outline, node)))

    def _chase_variable(self, definition: Definition) -> bool:
        """False where that is not enough: unknown receivers may reach a field."""
        members, held = self.program.members, self.program.infer.value_of(frozenset({definition}))
        if self.owners.isdisjoint(owners_in(held)):
            return False
        if definition.name in ("default", "<exports>"):
            self._chase_module(definition.outline)
        else:
            home = None if members.is_member(definition) else definition.outline.path
            self._chase(definition.name, home)
        return definition.is_lexical or members.is_export(definition)

    def _chase_module(self, outline: Outline) -> None:
        for word in self.program.modules.words_for(outline):
            self._chase(word, None)

    def _chase(self, word: str, home: Path | None) -> None:
        if {(word, home), (word, None)}.isdisjoint(self.words):
            self.words.append((word, home))
