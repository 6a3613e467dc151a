"""What a method overrides in the project, and whether it shows a comment from there."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.doc_comments.finding import find_comment
from codegloss.syntax.facts.inheritance import bases_of, bases_of_type, original_names, types_named
from codegloss.syntax.facts.roles import is_constructor
from codegloss.syntax.facts.signature import parameters_of
from codegloss.syntax.parameter import NAMED
from codegloss.syntax.source import Source, decode, per_source
from codegloss.syntax.vocabulary import declared_types
from codegloss.workspace.project import Project
from codegloss.workspace.survey import changed_at, files_with, parsed

_FEW_NAMESAKES = 3


class Method(NamedTuple):
    parameters: list[str]
    has_comment: bool
    path: Path | None
    offset: int  # of its name


class _Type(NamedTuple):
    bases: set[str]
    methods: dict[str, list[Method]]


def inherits_comment(function: Function, project: Project) -> bool:
    namesakes = overridden_by(function, project)
    return any(one.has_comment and _overrides(function, one.parameters) for one in namesakes)


def overridden_by(function: Function, project: Project | None) -> list[Method]:
    """The methods of its name in its owner's bases. Without a project, in its own file only."""
    is_inherited = function.source.language.docs.is_inherited
    return inherited_methods(function, function.name, project) if is_inherited else []


def inherited_methods(function: Function, name: str, project: Project | None) -> list[Method]:
    """Those of a name that the function's owner has from its bases, the nearest first."""
    source, owner = function.source, function.captured("members")
    if not owner:
        return []
    if (key := (_ancestors, owner.id, project)) not in source.memo:
        source.memo[key] = list(_ancestors(function, project))
    return [one for base in source.memo[key] for one in base.methods.get(name, ())]


def _ancestors(function: Function, project: Project | None) -> Iterator[_Type]:
    source, names = function.source, list(bases_of(function))
    for name in names:
        names += original_names(name, source).difference(names)
        bases = _types_named(name, source)
        if not bases or name == function.owner:
            tables = (
                _types_at(path, changed_at(path)) for path in _homes_of(name, source, project)
            )
            bases = [*bases, *(base for table in tables for base in table.get(name, ()))]
        for base in bases:
            names += base.bases.difference(names)
            yield base


def _homes_of(name: str, source: Source, project: Project | None) -> list[Path]:
    """The files that declare a type. Of many, those that the source is beside or names."""
    paths = files_with(name, declared_types, source, project)
    if len(paths) <= _FEW_NAMESAKES:
        return paths
    folder, mentioned = _surroundings(source)
    places = [(path, *_split(path)) for path in paths]
    named = [
        path for path, up, file in places if up == folder or file.partition(".")[0] in mentioned
    ]
    return named or [path for path, up, _ in places if up.rpartition(os.sep)[2] in mentioned]


@lru_cache(4096)
def _split(path: Path) -> tuple[str, str]:
    return os.path.split(path)


@per_source
def _surroundings(source: Source) -> tuple[str, set[str]]:
    """Its folder, and the words of the lines that may import something."""
    lines = re.findall(rb"(?:from|import|require)\b.*", source.data)
    folder = source.path.resolve().parent if source.path else ""
    return str(folder), set(re.findall(r"[\w-]+", decode(b" ".join(lines))))


def _overrides(function: Function, theirs: list[str]) -> bool:
    """Going by the parameters of a base's method with the same name."""
    ours = parameters_of(function)
    if is_constructor(function):  # with other parameters, the base's text does not hold for it
        return all(one.name in theirs or one.kind not in NAMED for one in ours)
    return not function.source.language.docs.overloads_by_parameters or len(ours) == len(theirs)


def _types_named(name: str, source: Source) -> list[_Type]:
    if (key := (_types_named, name)) not in source.memo:
        source.memo[key] = [_type(definition, source) for definition in types_named(name, source)]
    found: list[_Type] = source.memo[key]
    return found


def _type(definition: Node, source: Source) -> _Type:
    methods = defaultdict(list)
    for function in _members(source).get(definition, ()):
        found, names = find_comment(function), [one.name for one in parameters_of(function)]
        place = source.path, function.name_node.start_byte
        methods[function.name].append(Method(names, bool(found and found.comment.lines), *place))
    return _Type(bases_of_type(definition, source), dict(methods))


@per_source
def _members(source: Source) -> dict[Node | None, list[Function]]:
    found = defaultdict(list)
    for function in find_functions(source):
        found[function.captured("members")].append(function)
    return dict(found)


@lru_cache(4096)
def _types_at(path: Path, _changed_at: int) -> dict[str, list[_Type]]:
    if not (source := parsed(path)):
        return {}
    return {
        name: _types_named(name, source) for name in declared_types(source.data, source.language)
    }
