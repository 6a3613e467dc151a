"""The functions elsewhere in a project whose comments may hold for this one."""

import re
from collections.abc import Iterator

from codegloss.languages import Language
from codegloss.syntax.contract.callees import bound_arguments, callee_in_file
from codegloss.syntax.declarations import Function, function_at, functions_named
from codegloss.syntax.facts.inheritance import bases_of
from codegloss.syntax.facts.roles import is_constructor, is_nested
from codegloss.syntax.facts.signature import parameters_of, return_type_of
from codegloss.syntax.facts.values import Expression, Shape
from codegloss.syntax.source import decode
from codegloss.syntax.words import words
from codegloss.workspace.inherited import inherited_methods
from codegloss.workspace.project import Project
from codegloss.workspace.survey import files_with, parsed_once

_MOST_FILES = 6  # a name that more files define says too little about which is meant


def contracts_of(function: Function, project: Project) -> list[Function]:
    """What it overrides or implements, the nearest first."""
    if is_constructor(function):
        return []
    if function.source.language.contract.implements_by_shape and function.owner:
        found = [one for one in _namesakes(function, function.name, project) if not one.body]
        alike = [one for one in found if _is_alike(one, function)]
        return alike if len(alike) == 1 else []
    return [one for one in _inherited(function, function.name, project) if _is_alike(one, function)]


def implementations_of(function: Function, project: Project) -> list[Function]:
    """Of a method without a body."""
    by_shape = function.source.language.contract.implements_by_shape
    return [
        other
        for other in _namesakes(function, function.name, project)
        if other.body and other.owner and _is_alike(other, function)
        if by_shape or function.owner in bases_of(other)
    ]


def callee_of(function: Function, call: Expression, project: Project | None) -> Function | None:
    """The function that a call means, if the project leaves no doubt."""
    if own := callee_in_file(function, call):
        return own
    target, rules = call.target, function.source.language.contract
    is_super = "super" in (call.name, target and target.name)
    if is_super or (target.shape is Shape.SELF if target else rules.implicit_self):
        found = _inherited(function, function.name if call.name == "super" else call.name, project)[
            :1
        ]
    elif len(words(call.name)) > 1:  # a single word may as well be a library's
        found = [one for one in _namesakes(function, call.name, project) if target or not one.owner]
    else:
        return None
    fits = len(found) == 1 and bound_arguments(parameters_of(found[0]), call) is not None
    return found[0] if fits else None


def _is_alike(one: Function, other: Function) -> bool:
    ours, theirs = ([p.type for p in parameters_of(each)] for each in (one, other))
    rules = one.source.language
    if rules.contract.implements_by_shape:
        is_beside = (
            not one.source.path
            or one.source.path.resolve().parent
            == (other.source.path or one.source.path).resolve().parent
        )
        return (is_beside or bool(ours)) and _bare(ours, one) == _bare(theirs, other)
    if len(ours) != len(theirs) or not rules.docs.overloads_by_parameters:
        return len(ours) == len(theirs)
    plain = (
        [re.sub(r"<.*>|\w+\.(?!\.)", "", stated) for stated in types] for types in (ours, theirs)
    )
    return all(
        a == b or 1 in (len(a), len(b)) for a, b in zip(*plain, strict=True)
    )  # as `T` fits all


def _bare(types: list[str], function: Function) -> list[str]:
    """Its types, without the packages that they come from."""
    return [re.sub(r"\w+\.", "", one) for one in (*types, return_type_of(function))]


def _inherited(function: Function, name: str, project: Project | None) -> list[Function]:
    own = function.source
    places = (
        (own if method.path in (None, own.path) else parsed_once(method.path), method.offset)
        for method in inherited_methods(function, name, project)
    )
    return [one for source, at in places if source and (one := function_at(source, at))]


def _namesakes(function: Function, name: str, project: Project | None) -> list[Function]:
    paths = files_with(name, _defined_names, function.source, project)
    if len(paths) > _MOST_FILES:
        return []
    sources = filter(None, (function.source, *map(parsed_once, paths)))
    found = (one for source in sources for one in functions_named(source, name))
    return [one for one in found if one != function and not is_nested(one)]


def _defined_names(data: bytes, language: Language) -> Iterator[str]:
    for found in re.finditer(language.contract.definition.text.encode() or b"(?!)", data):
        yield decode(found[found.lastindex or 0])
