"""What people wrote elsewhere is used where it holds, and only there."""

import pytest

from codegloss.prose.types import Origin
from prose.writing import prose


def borrowed(language, text, **where):
    sentences = prose(language, text, **where).sentences
    return [one.text for one in sentences if one.origin is Origin.PERSON]


def test_a_base_lends_its_words(tmp_path):
    (tmp_path / "Base.java").write_text(
        "class Base {\n/**\n * Waits a while.\n * @param delay milliseconds, at most a day. More.\n"
        " */\nvoid pause(int delay) {} }"
    )
    text, path = "class Quick {} {{ void pause(int ms) {{ f(ms); }} }}", tmp_path / "Quick.java"
    said = ["Waits a while.", "Milliseconds, at most a day."]
    assert borrowed("java", text.format("extends Base"), path=path) == said
    assert borrowed("java", text.format(""), path=path) == []


@pytest.mark.parametrize("text", ["Does nothing by default.", "Subclasses override this."])
def test_what_a_base_says_of_itself_stays_there(text):
    code = (
        f"class B {{ /** {text} */ void go() {{}} }} class A extends B {{ void go() {{ f(); }} }}"
    )
    assert borrowed("java", code) == []


SURFACE = "package a\ntype Surface interface {\n\tTrace(points []Point)\n}\n"
TRACES = "// Trace draws {1}.\nfunc (c *{0}) Trace(points []Point) {{ f() }}\n"


def test_a_method_without_a_body_takes_the_words_that_its_implementations_agree_on():
    one = SURFACE + TRACES.format("Canvas", "an outline")
    assert borrowed("go", one, index=0) == ["Draws an outline."]
    assert borrowed("go", one + TRACES.format("Plotter", "in ink"), index=0) == []
    assert borrowed("go", SURFACE + TRACES.format("Canvas", "on the canvas"), index=0) == []


def test_an_overload_lends_its_summary_unless_that_names_what_differs():
    text = "/** Checks the {}. */\nvoid check(Object value) {{}}\nvoid check(int value) {{ f(); }}"
    assert borrowed("java", text.format("given value")) == ["Checks the given value."]
    assert borrowed("java", text.format("object")) == []


def test_the_constants_of_an_enum_are_no_overloads():
    text = "enum A { B { /** Reads a tag. */ void go() {} }, C { void go() { f(); } } } class D {}"
    assert borrowed("java", text) == []


SEND = '''
def send_bytes(data, retries):
    """Push bytes down the wire.

    Args:
        data: What to send.
        retries: How often to try again.
    """
'''


def test_a_callee_in_another_file_describes_what_is_passed_to_it(tmp_path):
    (tmp_path / "wire.py").write_text(SEND)
    text = "def ping(tries):\n    send_bytes(b'', retries={})\n    log()"
    path = tmp_path / "a.py"
    assert borrowed("python", text.format("tries"), path=path) == ["How often to try again."]
    assert borrowed("python", text.format("tries + 1"), path=path) == []


def test_a_function_that_hands_on_everything_takes_its_callees_summary():
    text = SEND + "def emit(data, retries):\n    send_bytes(data, {})"
    assert borrowed("python", text.format("retries"))[0] == "Push bytes down the wire."
    assert borrowed("python", text.format("0")) == ["What to send."]


def test_siblings_lend_what_they_agree_on():
    sibling = 'def a{}(fd):\n    """Go.\n\n    Args:\n        fd: {}.\n    """\n'
    own = "def f(fd): g(fd, fd)"
    agreeing = sibling.format(1, "An open socket") + sibling.format(2, "An open socket")
    assert borrowed("python", agreeing + own) == ["An open socket."]
    assert borrowed("python", agreeing + sibling.format(3, "A closed pipe") + own) == []


def test_a_field_describes_its_getter_and_what_is_stored_in_it():
    field = "/** The seconds before a retry. */\nint wait;\n"
    assert borrowed("java", field + "int getWait() { return wait; }")[0] == (
        "Return the seconds before a retry."
    )
    assert borrowed("java", field + "void setWait(int n) { wait = n; }") == [
        "The seconds before a retry."
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@item('F7', help='Switch the grid.')\ndef flip(): g()", ["Switch the grid."]),
        ("@option('-v', help='Say much more.')\ndef flip(): g()", []),
        ("def f():\n    # Empty the bins.\n\n    g()\n    h()", ["Empty the bins."]),
        ("def f():\n    # Empty the bins.\n    g()\n    h()", []),
        ("def f():\n    # Fix this, since we need it.\n    g()", []),
    ],
)
def test_its_own_help_and_opening_comment(text, expected):
    assert borrowed("python", text) == expected


@pytest.mark.parametrize(
    ("summary", "theirs", "ours"),
    [
        (
            "Reads it with the specified encoding.",
            "int f(In in, Set s)",
            "int f(In in) { return f(in, S); }",
        ),
        ("Closes one stream.", "void f(In in)", "void f(In... all) { g(); }"),
        ("Cleans it and returns the rest.", "void f(In in)", "void f(Out in) { g(); }"),
    ],
)
def test_an_overload_lends_nothing_that_the_signature_contradicts(summary, theirs, ours):
    assert borrowed("java", f"/** {summary} */\n{theirs} {{ g(); }}\n{ours}") == []


@pytest.mark.parametrize(
    ("body", "expected"),
    [("super().shut(); g()", ["Close the pipe under it."]), ("self.a = 1", []), ("raise Stop", [])],
)
def test_an_override_that_does_something_else_borrows_nothing(body, expected):
    base = 'class A:\n def shut(self):\n  """Close the pipe under it."""\n  self.pipe.close()\n'
    assert borrowed("python", f"{base}class B(A):\n def shut(self): {body}") == expected
