"""What a function's body does with a parameter."""

import re
from collections.abc import Iterator
from itertools import islice

from codegloss.languages import Language
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.finding import preface_of
from codegloss.syntax.facts.flow import flow_of
from codegloss.syntax.nodes import (
    ancestors,
    callee_of,
    field_of,
    line_start,
    occurrences,
    parts_of,
    unwrapped,
)
from codegloss.syntax.parameter import Parameter
from codegloss.syntax.source import Source, decode, text_of

_OPEN_CALL = re.compile(rb"(?<![\w$])([\w$]+)\((?:(?:[^()\[{]|\([^()]*\))*,)?\s*$")
_DEFAULTS = {
    "text": r"""[rfu]?["'`]|:\w""",
    "number": r"-?\.?\d",
    "flag": "(?i:true|false)$",
    "list": r"\[",
}
_CALLEE = re.compile(r"(?:new )?(?:(?:self|this)\.)?([A-Za-z_@][\w.]{2,30})")


def passed_to(function: Function, name: str) -> str | None:
    """The function that a parameter is handed to, if that is its only use."""
    if not (body := function.body):
        return None
    uses = [
        node
        for node in occurrences(function.source, name, body)
        if node.parent and node != node.parent.child_by_field_name("name")  # of `name=name`
    ]
    rules = function.source.language.facts
    holder = uses[0].parent if len(uses) == 1 else None
    if holder and holder.type in rules.argument_wrappers:
        holder = holder.parent
    if not holder or holder.type not in rules.argument_lists or not holder.parent:
        return None
    found = _CALLEE.fullmatch(callee_of(holder.parent))
    return found[1] if found else None


def is_read_from(holder: str, key: str, code: str) -> bool:
    """Whether code takes a key or field out of a variable."""
    holder, key = re.escape(holder), re.escape(key)
    access = rf"{holder}\??(?:\.|(?:\[|\.\w+\() ?[:\"']){key}\b"
    return bool(re.search(rf"{access}|\b{key}\b[^{{}};]*\}} = {holder}\b", code))


def families_of_default(parameter: Parameter) -> set[str]:
    return {family for family in _DEFAULTS if re.match(_DEFAULTS[family], parameter.default)}


def stated_type_of(function: Function, parameter: Parameter) -> str:
    """Its own type, or the one that a signature above the function gives it."""
    if parameter.type or not function.source.language.facts.no_result_preface:
        return parameter.type
    found = re.search(
        rf"(?m)^[^#\n]*\b{re.escape(parameter.name)}: *([A-Z][\w:]*)", preface_of(function)
    )
    return found[1] if found else ""


def families_allowed(function: Function, parameter: Parameter) -> set[str]:
    """The sorts of value that its default or its use in the body allow; none if they do not say."""
    if found := families_of_default(parameter):
        return found
    rules = function.source.language.facts
    for node in (
        occurrences(function.source, parameter.name, function.body) if function.body else ()
    ):
        assert node.parent
        if text_of(node.parent.child_by_field_name("operator")) in rules.arithmetic:
            return {"number", "list"}
        if node == node.parent.child_by_field_name("function"):
            return {"function"}
    return set()


def surroundings_of(function: Function, name: str) -> set[tuple[str, bytes]]:
    """The word before and the word after each use of a parameter, which a rename leaves alone."""
    found: set[tuple[str, bytes]] = set()
    for node in occurrences(function.source, name, function.body) if function.body else ():
        start, end = node.byte_range
        before = function.source.data[line_start(function.source, start) : start]
        after = b"".join(function.source.data[end : end + 200].splitlines()[:1])
        found.update(("before", text) for text in re.findall(rb"\w+\W*", before)[-1:])
        found.update(("after", text) for text in re.findall(rb"\W*\w+", after)[:1])
    return found


def names_around_signature(function: Function) -> set[str]:
    """Every name in its decorators and signature, and in that of a function that it returns."""
    data, body = function.source.data, function.body
    texts = [data[function.node.start_byte : body.start_byte if body else function.node.end_byte]]
    pending = [body, *(part for node in flow_of(function).returns for part in parts_of(node))]
    fields = ("parameters", *function.source.language.facts.lone_parameter_fields)
    for node in pending:
        node = node and unwrapped(node, function.source.language.facts)
        if node and (listed := field_of(node, fields)):
            texts.append(listed.text or b"")
            pending.append(node.child_by_field_name("body"))
    without_notes = re.sub(rb"(?m)(?:#|//).*|/\*(?s:.*?)\*/", b"", b"\n".join(texts))
    return set(re.findall(r"[\w$]+", decode(without_notes))) - {function.name}


def argument_counts(source: Source, name: str) -> Iterator[int]:
    """How many arguments each call of a name has, unless some are spread."""
    wrappers = source.language.facts.argument_wrappers
    for node in occurrences(source, name):
        for call in islice(ancestors(node), 2):
            listed = call.child_by_field_name("arguments")
            is_called = listed and not source.data[node.end_byte : listed.start_byte].strip()
            if listed and is_called and all(part.type not in wrappers for part in parts_of(listed)):
                yield len(parts_of(listed))


def spread_callees(data: bytes, _: Language) -> Iterator[str]:
    """The last name of each call that spreads arguments, judged without parsing the text."""
    for spread in re.finditer(rb"\.\.\.[\w$]+\s*[,)]", data):
        call = _OPEN_CALL.search(data, max(spread.start() - 200, 0), spread.start())
        is_definition = re.match(rb"\s*(?:\{|=>)", data[spread.end() : spread.end() + 8])
        if call and not is_definition:
            yield decode(call[1])
