"""Each text in `cases/` is a diff: what pointing at `$0` must do, with fixed prose."""

import ast

import docstring_parser
import pytest

from codegloss.comments.check import Status, check_comment
from codegloss.comments.write import write_comments
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.source import Source
from docs.harness import cases, fixed_prose, pointed, project_with, rewritten

NEW, UPDATED, KEPT = cases("new"), cases("update"), cases("kept")


def title(case):
    return f"{case.language}: {case.title} {' '.join(case.style)}".strip()


def after_edit(case):
    """The pointed function in the expected text."""
    function = pointed(case.language, case.before)
    index = find_functions(function.source).index(function)
    return find_functions(Source.parse(case.after.replace("$0", ""), case.language))[index]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("case", NEW + UPDATED + KEPT, ids=title)
def test_the_edit(case, newline):
    function = pointed(case.language, case.before.replace("\n", newline))
    expected = case.after.replace("$0", "").replace("\n", newline)
    assert rewritten([function], project_with(style=case.style)) == expected


@pytest.mark.parametrize("case", NEW + UPDATED + KEPT, ids=title)
def test_the_result_needs_nothing_more(case):
    function = after_edit(case)
    assert check_comment(function).status is Status.FINE
    (written,) = write_comments([function], project_with(style=case.style), fixed_prose)
    assert (written.edit, written.problem) == (None, "")


@pytest.mark.parametrize("case", NEW, ids=title)
def test_a_new_comment_was_missing_and_its_spans_are_its_sentences(case):
    function = pointed(case.language, case.before)
    assert check_comment(function).status is Status.MISSING
    (written,) = write_comments([function], project_with(style=case.style), fixed_prose)
    sentences = [written.edit.text[start:end].lower() for start, end in written.spans]
    assert sentences[0].endswith(" the work.")
    for name in written.prose.params:
        assert {f"the {name.lower()}.", f"the {name.lower()}"} & set(sentences)


@pytest.mark.parametrize("case", UPDATED, ids=title)
def test_an_updated_comment_was_reported(case):
    status = check_comment(pointed(case.language, case.before)).status
    assert status in (Status.STALE, Status.INCOMPLETE)


@pytest.mark.parametrize("case", [case for case in NEW if case.language == "python"], ids=title)
def test_python_and_another_parser_read_a_new_docstring(case):
    function = after_edit(case)
    tree = ast.parse(function.source.data)
    node = next(n for n in ast.walk(tree) if getattr(n, "name", "") == function.name)
    arguments = [a.arg for a in ast.walk(node.args) if isinstance(a, ast.arg)]
    parsed = docstring_parser.parse(ast.get_docstring(node))
    described = {entry.arg_name.lstrip("*") for entry in parsed.params}
    assert described == set(arguments) - {"self", "this"}
