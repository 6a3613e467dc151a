"""What a name means inside a string, a symbol or a comment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tree_sitter import Node

from codegloss.rename.analysis.outline import Definition, spelled
from codegloss.rename.analysis.program import Program
from codegloss.rename.analysis.reflection import Reflection
from codegloss.rename.analysis.values import SOME_MODULE, UNKNOWN, Meaning, Outside, Values, only
from codegloss.rename.roles import Mention, Role
from codegloss.syntax.source import decode, encode, text_of

_COMMENT_OPENING = re.compile(r"(//|/\*)\s*")
_DOTTED = r"[\w.%{}]*[.:]NAME(\.[\w.]+)?"
_PATH_OR_LIST = r'-?\w+((\.|,|:")\w+)*'  # such as `-rank`, `user.name`, `a,b` or a field's tag


def in_string(program: Program, here: Mention) -> Iterator[Mention]:
    outline, text, rules = here.outline, spelled(here.node), here.outline.rules
    around = program.reflections.around(outline, here.node)
    roles, is_whole = {site.role for site in around}, text == here.name
    is_macro = here.is_symbol and roles & {"macro", "data"} == {"macro"}
    if exact := [s for s in around if s.role == "member" and spelled(s.key) == here.name]:
        yield _reflected(program, here, exact[0], Role.MEMBER)
    elif is_whole and "export" in roles:
        exported = program.names.exported(program.classes.owner(outline.top), here.key)
        yield replace(here, role=Role.NAME, meaning=exported)
    elif roles & {"doubt", "export"} or (is_whole and ("path" in roles or is_macro)):
        yield replace(here, role=Role.DOUBT, why="a string or symbol may name it")
    elif rules.export_list and re.fullmatch(_DOTTED.replace("NAME", re.escape(here.name)), text):
        is_built = any(site.role == "path" and spelled(site.key) != text for site in around)
        meaning = SOME_MODULE if is_built else _after_path(program, here, _before(here))
        yield replace(here, role=Role.MEMBER if "path" in roles else Role.HINT, meaning=meaning)
    elif re.fullmatch(rules.doctest, line := _before(here).rpartition("\n")[2]):
        yield from _in_example(program, here, line)
    elif _is_in_script(here, line):
        yield replace(here, role=Role.DOUBT, why="code in a string may use it")
    elif "rival" in roles:
        yield replace(here, role=Role.RIVAL)
    elif is_whole and "data" in roles:
        yield replace(here, role=Role.DATA)
    elif not is_whole and re.fullmatch(_PATH_OR_LIST, text):
        yield replace(here, role=Role.STRING)
    elif is_whole:
        yield replace(here, role=Role.STRING)
        yield from (_reflected(program, here, s, Role.HINT) for s in around if s.role == "suspect")


def as_key(program: Program, here: Mention) -> Mention:
    """A keyword argument or an object's key, to which the call around it may give a meaning."""
    roles = {site.role for site in program.reflections.around(here.outline, here.node)}
    if "doubt" in roles:
        return replace(here, role=Role.DOUBT, why="this key may name it")
    return replace(here, role=Role.RIVAL) if "rival" in roles else here


def in_comment(program: Program, here: Mention) -> Iterator[Mention]:
    outline, rules, before = here.outline, here.outline.rules, _before(here)
    if rules.opening_comment and _COMMENT_OPENING.fullmatch(before):
        below = _documented_by(here.node)
        if below and (definition := outline.definition_with_value.get(below.id)):
            yield replace(here, role=Role.COMMENT, meaning=frozenset({definition}))
    elif link := re.search(rules.doc_link, before):
        inside = here.node.next_named_sibling or here.node
        inside = inside.child_by_field_name("body") or inside  # a class's comment sees its members
        first, *rest = link[1].split(".")
        holders = program.members.self_at(outline, inside)
        if first:
            holders = program.infer.value_of(program.names.lookup(outline, inside, first))
        holders = _follow(program, holders, rest)
        is_field = only(Definition, program.members.reached(holders, here.name))
        if _is_followed_by(here, "(") or not is_field:
            meaning = program.members.reached(holders, here.key)
            yield replace(here, role=Role.COMMENT, meaning=meaning)


def _reflected(program: Program, here: Mention, site: Reflection, role: Role) -> Mention:
    receivers = program.reflections.receivers(site)
    meaning = program.members.reached(receivers, here.key)
    return replace(here, role=role, meaning=meaning, receivers=receivers, called=site.may_call)


def _in_example(program: Program, here: Mention, line: str) -> Iterator[Mention]:
    """A doctest runs with the names of its module, and with whatever it imports."""
    outline = here.outline
    if imported := re.search(r"from ([\w.]+) import [\w, ]*$", line):
        yield replace(here, role=Role.NAME, meaning=_after_path(program, here, imported[1] + "."))
    elif receiver := re.search(r"[\w.]*\.$", line):
        meaning = _after_path(program, here, receiver[0])
        yield replace(
            here, role=Role.MEMBER, meaning=UNKNOWN if only(Outside, meaning) else meaning
        )
    elif _is_followed_by(here, "("):
        meaning = program.names.lookup(outline, outline.top.node, here.key)
        yield replace(here, role=Role.NAME, meaning=meaning or UNKNOWN)


def _is_in_script(here: Mention, line: str) -> bool:
    """A docstring does not count: its examples are not run."""
    rules, string = here.outline.rules, here.node.parent
    if not string or (string.parent and string.parent.type in rules.statements):
        return False
    if re.search(rules.placeholder, _before(here)):
        return True
    is_use = line.endswith(".") or "import " in line or _is_followed_by(here, "(")
    return is_use and bool(re.search(rules.script_text, text_of(string), re.MULTILINE))


def _after_path(program: Program, here: Mention, path: str) -> Meaning:
    """What the name means after a dotted path, of which some beginning is a module."""
    names, found = re.split("[.:]", path)[:-1], UNKNOWN
    for end in range(len(names), 0, -1):
        found = program.modules.imported(here.outline, ".".join(names[:end]))
        if len(only(Outside, found)) < len(found):
            found = _follow(program, found, names[end:])
            break
    return program.members.reached(found, here.key)


def _follow(program: Program, values: Values, names: Sequence[str]) -> Values:
    for name in names:
        values = program.infer.value_of(program.members.reached(values, name))
    return values


def _before(here: Mention) -> str:
    return decode(here.outline.source.data[here.node.start_byte : here.start])


def _is_followed_by(here: Mention, text: str) -> bool:
    return here.outline.source.data.startswith(encode(here.name + text), here.start)


def _documented_by(comment: Node) -> Node | None:
    """The declaration directly below a block of comments, if this is the block's first."""
    above = comment.prev_named_sibling
    if above and above.type == comment.type and above.end_point.row + 1 == comment.start_point.row:
        code = above.prev_named_sibling
        if not code or code.end_point.row < above.start_point.row:  # else it trails that code
            return None
    node = comment
    while (below := node.next_named_sibling) and below.start_point.row <= node.end_point.row + 1:
        if below.type != comment.type:
            return below
        node = below
    return None
