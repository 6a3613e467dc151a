"""Entries that name no parameter and yet are right, such as the keys of `**kwargs`."""

import re
from collections.abc import Sequence

from codegloss.comments.misreading import is_prose_label
from codegloss.comments.renames import OPTIONS, committed_parameters
from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.structure import Entry, Name, Structure
from codegloss.syntax.facts.signature import parameters_of
from codegloss.syntax.facts.usage import is_read_from, names_around_signature
from codegloss.syntax.overloads import overloads_of
from codegloss.syntax.parameter import NAMED, Parameter, ParameterKind
from codegloss.syntax.source import encode, text_of
from codegloss.syntax.vocabulary import identifiers_in

_ANY_ARGUMENTS = re.compile(r"_?(?:args|arguments|argv|params|a)")


def place_indirect_entries(
    function: Function,
    documented: list[Name],
    parameters: Sequence[Parameter],
    structure: Structure,
    positions: dict[str, int],
) -> None:
    """Add to `positions` the names that stand for a pattern, a key or a further argument."""
    extra = [name for name in documented if name.text not in positions]
    code = text_of(function.definition)
    if docstring := function.docstring:
        code = code.replace(text_of(docstring), "", 1)
    order, signature = [name.text for name in documented], names_around_signature(function)
    last_known = max((order.index(name) for name in positions), default=-1)
    plain = [name.text for name in extra if name.kind in NAMED]

    for index, parameter in enumerate(parameters):
        free = [name for name in plain if name not in positions]
        described = index in positions.values()
        trailing = [name for name in free if order.index(name) > last_known]
        if parameter.kind is ParameterKind.PATTERN or parameter.name not in signature | {
            function.name
        }:
            own = [name for name in free if name in signature]
            stand_in = [name for name in free if order.index(name) >= index] or free
            parts = own if own or described else stand_in[:1]
        elif parameter.kind is ParameterKind.KEYWORDS:
            parts = [name for name in free if _may_be_key(name, order, parameters, code)]
        elif parameter.kind is ParameterKind.VARIADIC:
            parts = trailing if not described and _ANY_ARGUMENTS.fullmatch(parameter.name) else []
        elif OPTIONS.fullmatch(parameter.name):
            parts = [name for name in free if is_read_from(parameter.name, name, code)]
            is_last_unmatched = {*positions.values(), index} >= set(range(len(parameters)))
            parts = free if not described and is_last_unmatched and trailing[1:] else parts
        else:  # an options hash that has become keywords
            keyed = (e.names[0].text for e in structure.entries if e.detail == parameter.name)
            is_keyword = parameter.kind is ParameterKind.KEYWORD
            parts = [name for name in keyed if name in free and is_keyword]
        positions.update(dict.fromkeys(parts, index))

    rules = function.source.language.docs
    is_open = rules.open_ended.search(function.head + code)
    others = (one.name for other in overloads_of(function) for one in parameters_of(other))
    # Where a type stands in a name's place, the entry is damaged and explains nothing.
    signature -= {one.type for one in parameters}
    known = {*rules.implicit, *others, *signature}
    if structure.bare and not len(order) == len(parameters) == 1:
        known.update(_in_other_lists(structure.entries, {one.name for one in parameters}))
    for name in extra:
        if name.text in known or (not structure.tagged and _is_label(name.text, function)):
            positions.setdefault(name.text, len(parameters))
        elif is_open:  # it may also stand for the parameter in its place
            positions.setdefault(name.text, order.index(name.text))


def _is_label(name: str, function: Function) -> bool:
    return is_prose_label(name) and not (name.islower() and name in committed_parameters(function))


def _in_other_lists(entries: list[Entry], parameters: set[str]) -> list[str]:
    """The labels of each unbroken list that names no parameter, such as one of modes."""
    lists: list[list[str]] = []
    for index, entry in enumerate(entries):
        if not index or entries[index - 1].end != entry.start:
            lists.append([])
        lists[-1].append(entry.names[0].text)
    return [name for names in lists if parameters.isdisjoint(names) for name in names]


def _may_be_key(name: str, order: list[str], parameters: Sequence[Parameter], code: str) -> bool:
    """Whether an entry can be a key of `**kwargs`. It cannot if it holds a parameter's place."""
    is_open = any(one.kind is ParameterKind.VARIADIC for one in parameters)
    if is_open or name in identifiers_in(encode(code)):
        return True
    index = order.index(name)
    later = [one for one in parameters if one.name in order[index:]]
    if any(one.kind is ParameterKind.POSITIONAL and not one.optional for one in later):
        return False
    strangers = set(order) - {one.name for one in parameters}
    undescribed = [i for i, one in enumerate(parameters[:-1]) if one.name not in order]
    return not (later and len(strangers) == 1 and undescribed == [index])
