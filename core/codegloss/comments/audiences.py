"""Who else sees a function's comment: a framework's users, the program itself, or an heir."""

import re

from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.doc_comments.consumers import (
    ANY_NAME,
    EVERY_FUNCTION,
    callers_given,
    indirect_readers,
    is_passed_around,
    names_near_reads,
    published_names,
    read_names,
)
from codegloss.syntax.doc_comments.finding import preface_of
from codegloss.syntax.doc_comments.text import Comment
from codegloss.syntax.facts.inheritance import bases_of
from codegloss.syntax.facts.signature import parameters_of
from codegloss.syntax.source import Source, per_source
from codegloss.workspace.project import Project
from codegloss.workspace.survey import files_with, parsed_once

_GRAMMAR = re.compile(r"\s*\w+\s+(?::|::=)\s.*|[^\s\w]\S*|\S*[\\\[]\S*", re.DOTALL)


def is_published(function: Function, project: Project | None = None) -> bool:
    """Whether a framework shows its comment, as for a route, a command or a model's tool."""
    source, rules = function.source, function.source.language.docs
    if rules.published_preface and rules.published_preface.search(preface_of(function)):
        return True
    if not rules.publishing_calls:
        return False
    return bool(
        function.name in _published_here(source)
        or any(map(rules.published_bases.matches, bases_of(function)))
        or _is_read_here(function)
        or files_with(function.name, published_names, source, project)
    )


def is_grammar_rule(function: Function, comment: Comment | None) -> bool:
    """Whether its comment is, or would become, a rule for a lexer or a parser."""
    rules = function.source.language.docs
    if not rules.grammar_rule:
        return False
    if comment and comment.lines and _GRAMMAR.fullmatch("\n".join(comment.texts)):
        return True
    names = ", ".join(parameter.name for parameter in parameters_of(function))
    return bool(rules.grammar_rule.matches(f"{function.name}({names})"))


def is_read_by_program(function: Function, project: Project) -> bool:
    source = function.source
    if not source.language.docs.doc_reads:
        return False
    if _is_read_here(function) or (
        not function.owner and files_with(function.name, read_names, source, project)
    ):
        return True
    if function.owner and set(files_with(function.name, read_names, source, project)).intersection(
        files_with(function.owner, names_near_reads, source, project)
    ):
        return True
    # A decorator or another function reads what it is given, or a table in another file holds it.
    for name in callers_given(function):
        others = map(parsed_once, files_with(name, names_near_reads, source, project))
        if any(other and name in indirect_readers(other) for other in others):
            return True
    importers = map(parsed_once, files_with(function.name, names_near_reads, source, project))
    return not function.owner and any(
        other
        and ANY_NAME in indirect_readers(other)
        and not any(each.name == function.name for each in find_functions(other))
        and is_passed_around(function.name, other)
        for other in importers
    )


def _is_read_here(function: Function) -> bool:
    source = function.source
    if not (subjects := _read_here(source)):
        return False
    readers = indirect_readers(source)
    return bool(
        function.name in subjects
        or (EVERY_FUNCTION + function.owner in readers and function.name not in readers)
        or (readers and callers_given(function) & readers)
        or (ANY_NAME in readers and is_passed_around(function.name, source))
    )


@per_source
def _read_here(source: Source) -> set[str]:
    return set(read_names(source.data, source.language))


@per_source
def _published_here(source: Source) -> set[str]:
    return set(published_names(source.data, source.language))
