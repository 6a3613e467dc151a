"""Whether a method without a comment shows one that a person wrote on a base in the project."""

from collections import defaultdict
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
from codegloss.syntax.source import Source, per_source
from codegloss.syntax.vocabulary import declared_types, declares_type
from codegloss.workspace.project import Project
from codegloss.workspace.survey import changed_at, files_with, parsed


class _Type(NamedTuple):
    bases: set[str]
    documented: dict[str, list[list[str]]]  # for each method's name, its overloads' parameters


def inherits_comment(function: Function, project: Project) -> bool:
    source = function.source
    names = list(bases_of(function)) if source.language.docs.is_inherited else []
    for name in names:
        names += original_names(name, source).difference(names)
        others = files_with(name, declared_types, source, project)
        tables = [_types_in(source)] if declares_type(name, source.data) else []
        if not tables or name == function.owner:
            tables += (_types_at(path, changed_at(path)) for path in others)
        for base in (base for table in tables for base in table.get(name, ())):
            if any(
                _overrides(function, theirs) for theirs in base.documented.get(function.name, ())
            ):
                return True
            names += base.bases.difference(names)
    return False


def _overrides(function: Function, theirs: list[str]) -> bool:
    """Going by the parameters of a base's method with the same name."""
    ours = parameters_of(function)
    if is_constructor(function):  # with other parameters, the base's text does not hold for it
        return all(one.name in theirs or one.kind not in NAMED for one in ours)
    return not function.source.language.docs.overloads_by_parameters or len(ours) == len(theirs)


@per_source
def _types_in(source: Source) -> dict[str, list[_Type]]:
    documented: dict[Node | None, dict[str, list[list[str]]]] = defaultdict(dict)
    for function in find_functions(source):
        if function.owner and (found := find_comment(function)) and found.comment.lines:
            overloads = documented[function.captured("members")].setdefault(function.name, [])
            overloads.append([parameter.name for parameter in parameters_of(function)])
    return {
        name: [
            _Type(bases_of_type(one, source), documented[one]) for one in types_named(name, source)
        ]
        for name in set(declared_types(source.data, source.language))
    }


@lru_cache(1024)
def _types_at(path: Path, _changed_at: int) -> dict[str, list[_Type]]:
    return _types_in(source) if (source := parsed(path)) else {}
