"""Find every place that spells a name, and what the name means there."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import partial

from tree_sitter import Node

from codegloss.functions import ancestors
from codegloss.rename.inference import accepts
from codegloss.rename.outline import METHOD, Definition, Outline, operands, spelled
from codegloss.rename.part import Part
from codegloss.rename.reflection import Reflection, reflections
from codegloss.rename.values import UNKNOWN, Meaning, Outside, Values, only
from codegloss.source import decode, text_of

_COMMENT_OPENING = re.compile(rb"(//|/\*)\s*")


class Role(Enum):
    DEFINITION = auto()
    NAME = auto()  # bare, or imported
    MEMBER = auto()  # on a receiver
    COMMENT = auto()  # follows the function where that is sure, and can do no harm
    HINT = auto()  # a string that cannot be edited safely, but that may name a function
    STRING = auto()  # nothing but the name, in no reflective position
    LABEL = auto()  # a keyword argument or the like
    RIVAL = auto()  # gives some other object a member of this name
    DOUBT = auto()


@dataclass(frozen=True, eq=False)
class Mention:
    outline: Outline = field(repr=False)
    start: int
    node: Node
    role: Role
    meaning: Meaning = frozenset()
    receivers: Values = frozenset()
    called: bool = True
    arguments: int | None = None  # counted only where that picks an overload
    half: str = ""  # "key" or "value": `{name}` is two mentions
    why: str = ""

    @property
    def definitions(self) -> list[Definition]:
        return only(Definition, self.meaning)


class Mentions(Part):
    def of(self, key: str) -> list[Mention]:
        name = key.removesuffix(METHOD)
        found = []
        for outline in self.workspace.outlines(self.workspace.mentioning(name)):
            defined: dict[int, list[Definition]] = {}
            for definition in outline.definitions.get(key, ()):
                defined.setdefault(definition.start, []).append(definition)
            for start, node in outline.occurrences(name):
                here = Mention(outline, start, node, Role.LABEL)
                found += self._read(here, key, defined.get(start, []))
        return found

    def _read(self, here: Mention, key: str, defined: list[Definition]) -> Iterator[Mention]:
        outline, node, name = here.outline, here.node, key.removesuffix(METHOD)
        if "comment" in node.type:
            yield from self._in_comment(here, key)
        elif _is_broken(outline, node):
            yield replace(here, role=Role.DOUBT, why="a syntax error hides what it means")
        elif defined or text_of(node) == name and node.type in self.rules["definable"]:
            halves = [replace(here, role=Role.DEFINITION, meaning=frozenset({d})) for d in defined]
            halves += self._in_code(here, key, defined)
            yield from _as_shorthand(halves) if shorthand_around(outline, node) else halves
        elif node.type not in self.rules["definable"] or node.type in self.rules.get("symbols", ()):
            yield from self._in_text(here, key)

    def _in_code(self, here: Mention, key: str, defined: list[Definition]) -> Iterator[Mention]:
        outline, node, program = here.outline, here.node, self.program
        is_method = key.endswith(METHOD)
        if node.id in outline.import_names:
            for definition in outline.import_names[node.id]:
                if definition.key.endswith(METHOD) == is_method:
                    role = Role.NAME if "import" in definition.flags else Role.MEMBER
                    meaning = program.names.source_of(definition)
                    yield replace(here, role=role, meaning=meaning, called=False)
        elif node.id in outline.marked["taken"]:
            yield replace(here, role=Role.MEMBER, meaning=UNKNOWN, called=False)
        elif outline.module_around(node) and not _is_computed(outline, node):
            return
        elif defined and all(each.parts.get("value") != node for each in defined):
            return
        elif is_method and any(d.node == node for d in outline.definitions.get(text_of(node), ())):
            return  # a variable of that name
        elif node.id in outline.marked["label"] or self._is_tag(node):
            yield here
        elif node.id in outline.marked["spelt"]:
            yield from self._in_text(here, key)
        elif access := outline.access_named_by(node):
            if (outline.shape(access)[0] != "member") == is_method:
                yield self._access(here, access)
        else:
            kind = outline.shape(node)[0]
            if (
                kind == "bare"
                or shorthand_around(outline, node)
                or (kind == "name" and not is_method)
            ):
                meaning = program.names.meaning(outline, node)
                if any(each.key != key for each in only(Definition, meaning)):
                    return
                role = Role.MEMBER if is_method else Role.NAME
                selves = program.classes.self_at(outline, node) if is_method else frozenset()
                yield replace(here, role=role, meaning=meaning, receivers=selves)
            elif not kind:
                yield from self._in_text(here, key) if self.rules.get("symbols") else [here]

    def _access(self, here: Mention, access: Node) -> Mention:
        outline, infer = here.outline, self.program.infer
        kind, (receiver, *rest) = outline.shape(access)
        meaning = infer.member_meaning(outline, access)
        count = len(operands(rest[1])) if kind == "send" and self.rules.get("overloads") else None
        if count is not None:
            meaning = (
                meaning - {d for d in only(Definition, meaning) if not accepts(d, count)} or meaning
            )
        if receiver:
            receivers = infer.values(outline, receiver)
        else:
            receivers = self.program.classes.self_at(outline, access)
        return replace(
            here,
            role=Role.MEMBER,
            meaning=meaning,
            receivers=receivers,
            called=kind != "member" or outline.is_called(access),
            arguments=count,
        )

    def _in_text(self, here: Mention, key: str) -> Iterator[Mention]:
        outline, name = here.outline, key.removesuffix(METHOD)
        around = [
            r for r in reflections(outline) if r.key.start_byte <= here.start < r.key.end_byte
        ]
        roles = {each.role for each in around}
        text, as_role = spelled(here.node), partial(replace, here)
        if exact := [r for r in around if r.role == "member" and spelled(r.key) == name]:
            yield self._reflected(here, exact[0], key, Role.MEMBER)
        elif text == name and "export" in roles:
            module = self.program.classes.owner(outline.top)
            yield as_role(role=Role.NAME, meaning=self.program.names.exported(module, key))
        elif "doubt" in roles or (
            text == name and "macro" in roles and "data" not in roles and self._is_symbol(here.node)
        ):
            yield as_role(role=Role.DOUBT, why="a string or symbol may name it")
        elif "export_list" in self.rules and re.fullmatch(
            rf"[\w.:]*[.:]{re.escape(name)}(\.[\w.]+)?", text
        ):
            whole = [r for r in around if r.role == "path" and spelled(r.key) == text]
            path = decode(outline.source.data[here.node.start_byte : here.start])
            meaning = self._at_path(outline, path, key) if whole or "path" not in roles else UNKNOWN
            yield as_role(role=Role.MEMBER if "path" in roles else Role.HINT, meaning=meaning)
        elif "rival" in roles:
            yield as_role(role=Role.RIVAL)
        elif text == name and "data" not in roles:
            yield as_role(role=Role.STRING)
            for each in around:
                if each.role == "suspect":
                    yield self._reflected(here, each, key, Role.HINT)

    def _reflected(self, here: Mention, reflection: Reflection, key: str, role: Role) -> Mention:
        receivers = reflection.receivers(self.program)
        return replace(
            here,
            role=role,
            meaning=self.program.classes.member(receivers, key),
            receivers=receivers,
            called=reflection.may_call,
        )

    def _at_path(self, outline: Outline, path: str, key: str) -> Meaning:
        """What follows a dotted path, of which some beginning is a module."""
        program, names = self.program, re.split("[.:]", path)[:-1]
        found: Values = UNKNOWN
        for end in range(len(names), 0, -1):
            found = program.modules.imported(outline, ".".join(names[:end]))
            if not all(map(_is_outside, found)):
                for name in names[end:]:
                    found = program.infer.value_of(program.classes.member(found, name))
                break
        return program.classes.member(found, key)

    def _in_comment(self, here: Mention, key: str) -> Iterator[Mention]:
        outline, node, program = here.outline, here.node, self.program
        before = outline.source.data[node.start_byte : here.start]
        if self.rules.get("opening_comment") and _COMMENT_OPENING.fullmatch(before):
            documented = _documented_by(node)
            found = [
                d for d in outline.definitions.get(key, ()) if d.parts.get("value") == documented
            ]
            if documented:
                yield replace(here, role=Role.COMMENT, meaning=frozenset(found))
        elif "doc_link" in self.rules and (
            link := re.search(self.rules["doc_link"], decode(before))
        ):
            inside = node.next_named_sibling or node
            while body := inside.child_by_field_name("body"):  # a class's comment sees its members
                inside = body
            first, *rest = link[1].split(".")
            found_in = program.classes.self_at(outline, inside)
            if first:
                found_in = program.infer.value_of(program.names.lookup(outline, inside, first))
            for name in rest:
                found_in = program.infer.value_of(program.classes.member(found_in, name))
            name = key.removesuffix(METHOD)
            is_call = outline.source.data.startswith(f"{name}(".encode(), here.start)
            if is_call or not only(Definition, program.classes.member(found_in, name)):
                yield replace(
                    here, role=Role.COMMENT, meaning=program.classes.member(found_in, key)
                )

    def _is_tag(self, node: Node) -> bool:
        """`<name>` in lower case is HTML, whatever is in scope."""
        in_tag = node.parent is not None and node.parent.type in self.rules.get("tags", ())
        return in_tag and text_of(node)[0].islower()

    def _is_symbol(self, node: Node) -> bool:
        return any(n and n.type in self.rules.get("symbols", ()) for n in (node, node.parent))


def shorthand_around(outline: Outline, node: Node) -> Node | None:
    marked = outline.marked["shorthand"]
    return marked.get(node.id) or (marked.get(node.parent.id) if node.parent and marked else None)


def _as_shorthand(halves: list[Mention]) -> Iterator[Mention]:
    for mention in halves:
        if mention.role is Role.DEFINITION:
            is_key = not mention.definitions[0].is_lexical
        else:
            is_key = mention.role is Role.MEMBER and not mention.called
        yield replace(mention, half="key" if is_key else "value")


def _is_outside(value: object) -> bool:
    return isinstance(value, Outside)


def _is_computed(outline: Outline, node: Node) -> bool:
    module = outline.module_around(node)
    return module is not None and outline.shape(module)[0] in ("call", "item")


def _is_broken(outline: Outline, node: Node) -> bool:
    """Whether the statement or function around a node failed to parse."""
    if not outline.top.node.has_error:
        return False
    chain = [node, *ancestors(node)]
    if any(each.is_error for each in chain):
        return True
    for each in chain[:-1]:
        scope = outline.scope_of.get(each.id)
        if scope and scope.has_members:
            return False
        if each.has_error or (scope and scope.kind == "function"):
            return each.has_error
    return False


def _documented_by(comment: Node) -> Node | None:
    """The declaration directly below a block of comments, if this is the block's first."""
    above = comment.prev_named_sibling
    if above and above.type == comment.type and above.end_point.row + 1 == comment.start_point.row:
        before = above.prev_named_sibling
        if not before or before.end_point.row < above.start_point.row:
            return None
    node = comment
    while (below := node.next_named_sibling) and below.start_point.row <= node.end_point.row + 1:
        if below.type != comment.type:
            return below
        node = below
    return None
