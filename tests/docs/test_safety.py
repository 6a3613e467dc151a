"""No prose, copied source or existing comment can make an edit harmful."""

import ast
import random
import re

import pytest

from codegloss.comments.check import Status, check_comment
from codegloss.comments.verify import harmless, keeps_code
from codegloss.comments.write import write_comments
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.doc_comments.reading import read_comment
from codegloss.syntax.facts import facts_of
from codegloss.syntax.source import Edit, Source
from docs.fuzz import PIECES, try_once
from docs.harness import cases, fixed_prose, pointed, project_with, prose_of, rewritten


@pytest.mark.parametrize("seed", range(12))
def test_hostile_prose_stays_inside_the_comment(seed):
    rng = random.Random(seed)

    def sentence():
        return "A" + "".join(rng.choices([*PIECES, " "], k=rng.randrange(30))) + "."

    def hostile(requests):
        return [
            prose_of(r, sentence(), {n: sentence() for n in r.params}, sentence()) for r in requests
        ]

    for case in cases("new") + cases("update"):
        function = pointed(case.language, case.before)
        index = find_functions(function.source).index(function)
        text = rewritten([function], project_with(style=case.style, line_length=40), hostile)
        if case.language == "python":
            compile(text, "case", "exec")
        if case.language == "java":
            assert text.count("\\u") == case.before.count("\\u")
        after = find_functions(Source.parse(text, case.language))[index]
        assert check_comment(after, complete=False).status is Status.FINE, text


def test_a_backslash_reads_back_in_a_new_and_in_an_old_docstring():
    def write(requests):
        return [prose_of(requests[0], r"Split at \n.", {"a": r"Like C:\Users."})]

    for body in ("pass", '"""Split."""', 'r"""Split."""'):
        text = rewritten([pointed("python", f"def $0f(a):\n    {body}\n")], write=write)
        assert r"a: Like C:\Users." in ast.get_docstring(ast.parse(text).body[0])


@pytest.mark.parametrize(
    ("language", "text", "inserted"),
    [
        ("javascript", "$0function f() {}", "/** a */ b() /* */\n"),
        ("javascript", "$0function f() {}\n/* */", "/** a\n"),
        ("javascript", "function g() { return $0f = () => 1 }", "\n/** a */\n"),
        ("javascript", "x = `$0`", "/** a */"),
        ("python", "def f():$0\n    return 1\n", '\n    """a"""; import os; """b"""'),
        ("python", "def f():$0\n    return 1\n", '\n    f"""{a}"""'),
        ("python", "def f():$0\n    return 1\n", '\n    """a\\"""'),
        ("python", "def f():\n    go()$0\n", '\n    """a"""'),
        ("ruby", "x = <<~A\n$0def f; end\nA\n", "# a\n"),
        ("go", "package a\n$0func F() {}\n", "// a "),
    ],
)
def test_the_reparse_rejects_an_edit_that_changes_code(language, text, inserted):
    offset, source = text.index("$0"), Source.parse(text.replace("$0", ""), language)
    assert not keeps_code(source, [Edit(offset, offset, inserted)])


def test_one_harmful_edit_does_not_hold_back_the_others():
    source = Source.parse("a();\nb();\nc();\n", "javascript")
    edits = [Edit(0, 0, "// a\n"), Edit(5, 5, "// b"), Edit(10, 10, "// c\n")]
    assert harmless(source, edits) == [edits[0], edits[2]]


def test_a_broken_signature_is_refused_and_its_neighbour_is_done():
    source = Source.parse("def f(a, 1 2):\n    pass\n\ndef g(b):\n    b = = 1\n", "python")
    broken, sound = write_comments(find_functions(source), project_with(), fixed_prose)
    assert (broken.edit, broken.problem) == (None, "`f` has a syntax error")
    assert "b: The b." in sound.edit.text


def test_a_comment_that_would_not_read_back_is_left_alone():
    text = (
        'def $0f():\n    """Go.\n\n    Args:\n        x: X.\n  :param y: Y.\n  :param y: Y.\n'
        '    """\n'
    )
    (written,) = write_comments([pointed("python", text)], project_with(), fixed_prose)
    assert written.edit is None and "too irregular" in written.problem


def test_deep_nesting_overflows_nothing():
    depth = 480
    text = "function $0f(a) {" + "if (a) {" * depth + "throw new Error()" + "}" * depth + "}"
    function = pointed("javascript", text)
    assert [one.type for one in facts_of(function).raises] == ["Error"]
    assert re.match(r"/\*\*.*\*/\nfunction f", rewritten([function]), re.DOTALL)


def test_the_prose_of_a_file_is_asked_for_once():
    calls = []

    def write(requests):
        calls.append([request.function.name for request in requests])
        return fixed_prose(requests)

    source = Source.parse('def f(): ...\ndef g():\n    """Go."""\ndef h(): ...\n', "python")
    text = rewritten(find_functions(source), write=write)
    assert calls == [["f", "h"]]
    assert all(map(read_comment, find_functions(Source.parse(text, "python"))))


def test_damaged_comments():
    rng = random.Random(0)
    assert sum(try_once(rng) for _ in range(1500)) > 300


def test_a_comment_keeps_the_last_tag_that_ties_it_to_its_function():
    text = "/**\n * Load.\n * @param url - Where.\n */\n\n// A note.\nfunction $0load() { go(); }\n"
    (written,) = write_comments([pointed("javascript", text)], project_with(), fixed_prose)
    assert written.edit is None and "too irregular" in written.problem
