"""Who else sees a function's comment: a framework's users, the program itself, or an heir."""

import re
from pathlib import Path

from codegloss.syntax.declarations import Function
from codegloss.syntax.doc_comments.consumers import (
    DocUse,
    callers_given,
    doc_uses,
    is_passed_around,
    published_names,
)
from codegloss.syntax.doc_comments.finding import preface_of
from codegloss.syntax.doc_comments.text import Comment
from codegloss.syntax.facts.inheritance import bases_of
from codegloss.syntax.source import Source, per_source, text_of
from codegloss.workspace.project import Project
from codegloss.workspace.survey import files_with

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
    return bool(rules.grammar_rule.matches(function.name + text_of(function.parameters_node)))


def is_read_by_program(function: Function, project: Project) -> bool:
    source, name = function.source, function.name
    if not source.language.docs.doc_reads:
        return False

    def files(use: DocUse, word: str) -> list[Path]:
        return files_with((use, word), doc_uses, source, project)

    if function.owner:
        is_named = not {*files(DocUse.READ, name)}.isdisjoint(
            files(DocUse.IMPORTED, function.owner)
        )
    else:
        is_named = bool(files(DocUse.READ, name) or files(DocUse.HELD, name))
    return (
        is_named
        or _is_read_here(function)
        or any(files(DocUse.READER, each) for each in callers_given(function))
    )


def _is_read_here(function: Function) -> bool:
    uses, name = _uses_here(function.source), function.name
    if (DocUse.READER, "") not in uses:
        return (DocUse.READ, name) in uses
    return (
        (DocUse.READ, name) in uses
        or ((DocUse.LOOKED_INTO, function.owner) in uses and (DocUse.READER, name) not in uses)
        or any((DocUse.READER, each) in uses for each in callers_given(function))
        or is_passed_around(name, function.source)
    )


@per_source
def _uses_here(source: Source) -> set[tuple[DocUse, str]]:
    return doc_uses(source.data, source.language)


@per_source
def _published_here(source: Source) -> set[str]:
    return set(published_names(source.data, source.language))
