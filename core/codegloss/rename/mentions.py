"""Find every place that spells a name, and what the name means there."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tree_sitter import Node

from codegloss.rename.analysis.outline import METHOD, Definition, Outline
from codegloss.rename.analysis.program import Program
from codegloss.rename.analysis.values import UNKNOWN
from codegloss.rename.roles import Mention, Role
from codegloss.rename.texts import as_key, in_comment, in_string
from codegloss.syntax.nodes import ancestors
from codegloss.syntax.source import text_of


def find_mentions(program: Program, key: str, paths: list[Path] | None = None) -> list[Mention]:
    name, workspace = key.removesuffix(METHOD), program.workspace
    found: list[Mention] = []
    for outline in workspace.outlines(workspace.mentioning(name) if paths is None else paths):
        defined: dict[int, list[Definition]] = {}
        for definition in outline.definitions.get(key, ()):
            defined.setdefault(definition.start, []).append(definition)
        for start, node in outline.occurrences(name):
            found += _read(program, Mention(outline, start, node, key), defined.get(start, []))
    return found


def _read(program: Program, here: Mention, defined: list[Definition]) -> Iterator[Mention]:
    outline, node, rules = here.outline, here.node, here.outline.rules
    is_word = node.type in rules.definable and node.type not in rules.symbols
    if "comment" in node.type:
        yield from in_comment(program, here)
    elif _is_broken(outline, node):
        yield replace(here, role=Role.DOUBT, why="a syntax error hides what it means")
    elif defined or (is_word and text_of(node) == here.name):
        halves = [replace(here, role=Role.DEFINITION, meaning=frozenset({d})) for d in defined]
        halves += _in_code(program, here, defined)
        is_key = any(each.scope.kind == "object" for each in defined)
        if is_key and (key := as_key(program, here)).role is Role.DOUBT:
            yield key
        yield from map(_as_half, halves) if outline.shorthand_around(node) else halves
    elif not is_word:
        yield from in_string(program, here)


def _in_code(program: Program, here: Mention, defined: list[Definition]) -> Iterator[Mention]:
    outline, node = here.outline, here.node
    is_method = here.key.endswith(METHOD)
    if taking := [d for d in outline.taking.get(node.id, ()) if d.parts.get("imported") == node]:
        for each in taking:
            if each.key.endswith(METHOD) == is_method:
                role = Role.NAME if "import" in each.flags else Role.MEMBER
                yield replace(here, role=role, meaning=program.names.source_of(each), called=False)
    elif node.id in outline.marked["taken"]:
        yield replace(here, role=Role.MEMBER, meaning=UNKNOWN, called=False)
    elif _is_import_path(outline, node) or _only_defines(here, defined):
        return
    elif node.id in outline.marked["label"] or _is_markup(outline, node):
        yield as_key(program, here)
    elif node.id in outline.marked["spelt"]:
        yield from in_string(program, here)
    elif access := outline.access_named_by(node):
        if (outline.shape(access)[0] != "member") == is_method:
            yield _on_receiver(
                program, replace(here, meaning=program.members.accessed(outline, access)), access
            )
    elif outline.shape(node)[0] or outline.shorthand_around(node):
        yield from _bare(program, here)
    else:
        yield from in_string(program, here) if outline.rules.symbols else [here]


def _bare(program: Program, here: Mention) -> Iterator[Mention]:
    outline, node, is_method = here.outline, here.node, here.key.endswith(METHOD)
    if outline.shape(node)[0] == "name" and is_method:
        return
    here = replace(here, role=Role.NAME, meaning=program.names.meaning(outline, node))
    if not is_method:
        yield here
    elif all(each.key == here.key for each in here.definitions):
        selves = program.members.self_at(outline, node)
        yield replace(here, role=Role.MEMBER, receivers=selves, arguments=0)


def _on_receiver(program: Program, here: Mention, access: Node) -> Mention:
    outline = here.outline
    return replace(
        here,
        role=Role.MEMBER,
        receivers=program.members.receivers(outline, access),
        called=outline.shape(access)[0] != "member" or outline.is_called(access),
        arguments=program.calls.count(outline, access),
    )


def _as_half(mention: Mention) -> Mention:
    if mention.role is Role.DEFINITION:
        is_key = not mention.definitions[0].is_lexical
    else:
        is_key = mention.role is Role.MEMBER and not mention.called
    return replace(mention, half="key" if is_key else "value")


def _only_defines(here: Mention, defined: list[Definition]) -> bool:
    """False for `{ name }`, which both defines a key and uses a variable."""
    variables = [d for d in here.outline.definitions.get(here.name, ()) if d.node == here.node]
    found = defined or variables
    return bool(found) and all(each.parts.get("value") != here.node for each in found)


def _is_import_path(outline: Outline, node: Node) -> bool:
    module = outline.module_around(node)
    return module is not None and outline.shape(module)[0] not in ("call", "item")


def _is_markup(outline: Outline, node: Node) -> bool:
    in_tag = outline.rules.tags and node.parent and node.parent.type in outline.rules.tags
    return bool(in_tag) and text_of(node)[0].islower()


def _is_broken(outline: Outline, node: Node) -> bool:
    """Whether the statement or function around a node failed to parse."""
    if not outline.top.node.has_error:
        return False
    chain = [node, *ancestors(node)]
    if any(each.is_error for each in chain):
        return True
    for each in chain[:-1]:
        scope = outline.scope_of.get(each.id)
        if each.parent and (around := outline.scope_of.get(each.parent.id)) and around.has_members:
            return False
        if each.has_error or (scope and scope.kind == "function"):
            return each.has_error
    return False
