import pytest

from codegloss.comments.completion import complete_comment, opened_comment
from codegloss.syntax.source import Source, apply_edits, decode, encode
from docs.harness import fixed_prose, project_with


def completed(language, text):
    before, _, after = text.partition("$0")
    source = Source.parse(before + after, language)
    if not (opened := opened_comment(source, len(encode(before)))):
        return None
    written = complete_comment(opened, project_with(), fixed_prose)
    assert written.edit.text[slice(*written.spans[0])].endswith("the work.")
    return decode(apply_edits(source.data, [written.edit]))


@pytest.mark.parametrize("typed", ['"""$0', '"""$0"""', '"""$0\n    """'])
@pytest.mark.parametrize("rest", ["", "    go()\n", '    go()\ndef g():\n    """Goes."""\n'])
def test_python(typed, rest):
    text = completed("python", f"def é(a):\n    {typed}\n{rest}")
    summary = "Do the work."
    assert text == f'def é(a):\n    """{summary}\n\n    Args:\n        a: The a.\n    """\n{rest}'


def test_the_typed_prefix_and_quotes_are_kept():
    assert completed("python", "def f():\n  r'''$0\n") == "def f():\n  r'''Do the work.'''\n"


@pytest.mark.parametrize("typed", ["/**$0", "/**$0 */", "/**$0*/", "/**$0\n   */"])
@pytest.mark.parametrize("language", ["javascript", "typescript"])
def test_a_block_comment(language, typed):
    rest = "\n  @bound\n  *f() {}\n  /** 1 */\n  g() {}\n}\n"
    comment = "/**\n   * Does the work.\n   *\n   * @%s The outcome.\n   */"
    tag = "yields" if language == "javascript" else "returns"
    assert (
        completed(language, "class A {\n  " + typed + rest)
        == "class A {\n  " + comment % tag + rest
    )


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", 'def f():\n    """$0\n    Goes.\n    """\n'),
        ("python", 'def f():\n    """$0\n    go\n    """\ndef broken(:\n'),
        ("python", 'def f():\n    """Goes.\n    """$0\n'),
        ("python", 'def f():\n    """\n    """$0\n    go()\n'),
        ("python", 'def f():\n    go()\n    """$0\n'),
        ("python", 'def f():\n    text = """$0\n'),
        ("python", 'class A:\n    """$0\n    def f(self): ...\n'),
        ("java", "class A {\n  /**$0\n   * Goes.\n   */\n  void f() {}\n}"),
        ("java", "class A {\n  /**$0\n  int size;\n  void f() {}\n}"),
        ("javascript", "const glob = `\n/**$0\nfunction f() {}`"),
        ("javascript", "/** Goes. */\n/**$0\nconst a = 1;"),
        ("go", "package a\n/**$0\nfunc F() {}"),
    ],
)
def test_nothing_is_offered(language, text):
    assert completed(language, text) is None
