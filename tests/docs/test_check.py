from pathlib import Path

import pytest

from codegloss.comments.check import Status, check_comment, check_file, skips_file
from codegloss.syntax.doc_comments.reading import read_comment
from codegloss.syntax.source import Source
from docs.harness import pointed, project_with


def findings(name, text, complete=False, **settings):
    path = Path("/project", name)
    language = {"py": "python", "js": "javascript", "ts": "typescript", "rb": "ruby"}
    suffix = path.suffix[1:]
    source = Source.parse(text, language.get(suffix, suffix), path)
    project = project_with(Path("/project"), **settings)
    return list(check_file(source, project, complete))


def missing(name, text, **settings):
    found = findings(name, text, **settings)
    return [one.function.name for one in found if one.status is Status.MISSING]


PYTHON = """
class Box(Base):
    def __init__(self): ...
    def __len__(self): ...
    def _hidden(self): ...
    def close(self): super().close()
    def open(self):
        def inner(): ...
    @size.setter
    def size(self, value): ...
@overload
def get(key: int): ...
def get(key): ...
"""


@pytest.mark.parametrize(
    ("setting", "more"),
    [
        ("document_tests", set()),
        ("document_private", {"_hidden"}),
        ("document_nested", {"inner"}),
        ("document_overrides", {"__len__", "close"}),
    ],
)
def test_each_setting_adds_its_kind(setting, more):
    assert set(missing("box.py", PYTHON, **{setting: True})) == {"__init__", "open", "get"} | more


@pytest.mark.parametrize("name", ["test_box.py", "tests/helpers.py"])
def test_folder_runs_skip_test_files_but_a_chosen_one_is_checked(name):
    root = Path("/project")
    assert skips_file(root / name, project_with(root))
    assert not skips_file(root / name, project_with(root, document_tests=True))
    assert missing(name, "def make(): ...") == ["make"]


@pytest.mark.parametrize("docstring", ['(("Move it."))', '(  # note\n    "Move it.")'])
def test_a_docstring_in_brackets_counts(docstring):
    assert missing("a.py", f"def move():\n    {docstring}\n") == []


def test_a_constructor_that_its_class_describes_needs_no_comment():
    text = (
        'class A:\n    """A.\n\n    Args:\n        x: X.\n    """\n    def __init__(self, x): ...'
    )
    assert missing("a.py", text) == []


def test_overload_signatures_need_comments_and_their_implementation_does_not():
    text = "function f(a: 1): 1;\nfunction f(a: 2): 2;\nfunction f(a) { return a; }\n"
    assert [one.function.line for one in findings("a.ts", text)] == [1, 2]


def test_a_run_does_not_break_lines_or_document_callbacks():
    text = (
        "const api = { get() {} };\nrun({\n  done() {},\n});\n(function () {\n"
        "  function f() {}\n})();"
    )
    assert missing("a.js", text) == ["f"]


def test_a_stale_comment_is_reported_even_on_a_skipped_function():
    text = "/**\n * Go.\n * @param old\n * @param a\n * @param b\n */\nfunction _f(b, a, c, d) {}"
    (finding,) = findings("a.js", text)
    assert finding.message == (
        "`_f` has a stale doc comment: `old` is not a parameter; "
        "`c` and `d` are not described; the parameters are in another order"
    )


def test_a_summary_alone_is_fine_unless_completion_is_asked_for():
    text = 'def f(a):\n    """Go."""\n    return a\n'
    assert findings("a.py", text)[0].status is Status.FINE
    (finding,) = findings("a.py", text, complete=True)
    assert finding.message == "`f` has a doc comment that lacks `a`, what it returns"


def test_a_comment_that_lists_no_parameter_at_all_is_not_stale():
    text = 'def $0f(a):\n    """Go.\n\n    :returns: It.\n    """\n'
    assert check_comment(pointed("python", text)).status is Status.INCOMPLETE


@pytest.mark.parametrize(
    ("signature", "status"),
    [
        ("a, *rest, **more", Status.INCOMPLETE),
        ("a, _unused", Status.INCOMPLETE),
        ("a, b", Status.STALE),
    ],
)
def test_only_a_plain_parameter_without_an_entry_makes_a_comment_stale(signature, status):
    text = f'def $0f({signature}):\n    """Go.\n\n    :param a: A.\n    """\n'
    assert check_comment(pointed("python", text)).status is status


@pytest.mark.parametrize(
    ("language", "text"),
    [
        (
            "python",
            'def $0f(a):\n  """Add `one`. More.\n\n  Args:\n    a (int): A\n'
            '      number.\n\n  Returns:\n    int: The sum.\n  """',
        ),
        (
            "python",
            'def $0f(a):\n  """\n  Add one.\n\n  Parameters\n  ----------\n  a : int\n'
            '    A number.\n\n  Returns\n  -------\n  int\n    The sum.\n  """',
        ),
        (
            "python",
            'def $0f(a):\n  """Add :func:`one`.\n\n  :param dict[str, int] a: A number.\n'
            '  :rtype: int\n  :return: The sum.\n  """',
        ),
        (
            "javascript",
            "/**\n * Add {@link one}.\n * @param {{b: 1}} [a=[1]] - A\n * number.\n"
            " * @returns {number} The sum.\n */\nfunction $0f(a) {}",
        ),
        (
            "java",
            "class A {\n/** Add <b>one</b>.\n * @param a A number.\n"
            " * @return The sum. */\nint $0f(int a) {} }",
        ),
        (
            "ruby",
            "# Add +one+.\n# @param [Array<A>] a A number.\n"
            "# @return [Integer] The sum.\ndef $0f(a); end",
        ),
        ("ruby", "# Add one.\n#\n# a - A number.\n#\n# Returns The sum.\ndef $0f(a); end"),
    ],
)
def test_reading_gives_plain_text(language, text):
    comment = read_comment(pointed(language, text))
    assert (comment.summary, comment.params, comment.returns) == (
        "Add one.",
        {"a": "A number."},
        "The sum.",
    )


def test_a_directive_is_no_comment_to_read():
    assert read_comment(pointed("go", "package a\n\n//go:noinline\nfunc $0F() {}\n")) is None
