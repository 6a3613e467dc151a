"""Keep a new comment from changing how tsc checks the calls of a JavaScript function.

Without any `@param`, tsc lets a caller leave out every argument. With one, only those in brackets
may be left out, and in its lax mode also those of which it knows no type.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from codegloss.languages import Language
from codegloss.syntax.declarations import Function
from codegloss.syntax.facts.roles import is_constructor
from codegloss.syntax.facts.signature import parameters_of
from codegloss.syntax.facts.types import Facts
from codegloss.syntax.facts.usage import argument_counts, spread_callees
from codegloss.syntax.parameter import NAMED, ParameterKind
from codegloss.syntax.source import Source, encode, per_source
from codegloss.syntax.vocabulary import identifiers_in
from codegloss.workspace.inherited import overridden_by
from codegloss.workspace.linters import compiles_javascript
from codegloss.workspace.project import Project
from codegloss.workspace.survey import files_with, parsed_once

_MOST_FILES = 100


def entries_would_break(function: Function, project: Project | None) -> bool:
    """Whether making its arguments required would fail a spread call, or its override of a base."""
    source, owner = function.source, function.owner
    if not source.language.docs.compiler_reads_entries:
        return False

    def is_spread_into(name: str, beside: str) -> bool:
        own = [source] if name in _spread_here(source) else []
        others = map(parsed_once, files_with(name, spread_callees, source, project))
        return any(each and encode(beside) in each.data for each in chain(own, others))

    if is_constructor(function):
        # An importer picks its own name for a class, which is mostly a part of the class's own.
        names = {owner, *owner.split("_"), *owner.rsplit("_", 1)}
        return is_spread_into("super", f"extends {owner}") or any(
            is_spread_into(name, "") for name in names
        )
    required = sum(not one.optional and one.kind in NAMED for one in parameters_of(function))
    is_wider = any(len(one.parameters) < required for one in overridden_by(function, project))
    return is_wider or is_spread_into(function.name, owner)


@per_source
def _spread_here(source: Source) -> set[str]:
    return set(spread_callees(source.data, source.language))


def with_optional_as_called(
    function: Function, facts: Facts, in_brackets: set[str] | None, project: Project
) -> Facts:
    """The facts, with just those parameters optional that get a bracket."""
    if not function.source.language.docs.compiler_reads_entries:
        return facts
    parameters = facts.parameters
    needed = [
        at
        for at, p in enumerate(parameters)
        if not p.optional and p.kind is not ParameterKind.VARIADIC
    ]
    required = needed[-1] + 1 if needed else 0  # no plain parameter may follow a bracket
    has_type = any(p.default or p.kind is ParameterKind.PATTERN for p in parameters[:required])
    if in_brackets is not None:  # what tsc demands is settled, but brackets must go on
        required = min(
            [required, *(at for at, p in enumerate(parameters) if p.name in in_brackets)]
        )
    elif required and (has_type or _is_checked(function.source, project)):
        # A pattern without a default takes no bracket, and a call without it fails anyway.
        patterns = (at + 1 for at in needed if parameters[at].kind is ParameterKind.PATTERN)
        required = max([min([required, *_argument_counts(function, project)]), *patterns])
    marked = (
        replace(p, optional=at >= required and p.kind is not ParameterKind.VARIADIC)
        for at, p in enumerate(parameters)
    )
    return replace(facts, parameters=tuple(marked))


def _is_checked(source: Source, project: Project) -> bool:
    return b"@ts-check" in source.data or compiles_javascript(source.path, project.root)


def _argument_counts(function: Function, project: Project) -> Iterator[int]:
    """Of the calls in its file, and in the others that may mean it."""
    name = function.owner if is_constructor(function) else function.name
    paths = files_with(name, _names_in, function.source, project)[:_MOST_FILES]
    for source in filter(None, (function.source, *map(parsed_once, paths))):
        if encode(function.owner) in source.data:
            yield from argument_counts(source, name)


def _names_in(data: bytes, _: Language) -> set[str]:
    return identifiers_in(data)
