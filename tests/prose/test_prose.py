"""Each case gives the drafts that the model would write, and the sentence that must come out."""

from pathlib import Path

import pytest

from codegloss.model.questions import Candidate
from codegloss.prose.choice import writer_for
from codegloss.prose.types import ProseRequest
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.facts import facts_of
from codegloss.syntax.source import Source
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings


class Drafts:
    """A model with one draft for each task or parameter, that believes any given answer."""

    def __init__(self, drafts, log_probability=-1.0, complete=True):
        self.drafts, self.rest = drafts, (log_probability, 3, complete)

    def answer(self, requests):
        return [[self.candidates(question) for question in r.questions] for r in requests]

    def candidates(self, question):
        text = question.given or self.drafts.get(question.parameter or question.task)
        return [Candidate(text, *self.rest)] if text else []


def prose(language, text, model, path=None, project=None):
    function = find_functions(Source.parse(text, language, path))[-1]
    facts = facts_of(function)
    names = tuple(parameter.name for parameter in facts.parameters)
    request = ProseRequest(function, facts, True, names, facts.returns or facts.yields)
    return writer_for(project or Project(Path("/nonexistent"), Settings()), model)([request])[0]


def test_returning_a_parameter_is_not_passing_it():
    text = "def pick(rows)\n  return rows if ready\n  []\nend\n"
    assert prose("ruby", text, Drafts({})).params == {"rows": "The rows."}


SAVE = "def save_file(path, uint32, server: HTTPServer):\n    server.write(path, uint32)\n"


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("write a file to the server", "Write a file to the server."),
        ("write a entry to an server", "Write an entry to a server."),
        ("write a one-line file", "Write a one-line file."),
        ("public: Write a file", "Write a file."),
        ("this is a convenience method for writing a file", "Write a file."),
        ("write a uint 32 to the HttpServer", "Write a uint32 to the HTTPServer."),
    ],
)
def test_a_sound_draft_is_tidied_and_kept(draft, expected):
    assert prose("python", SAVE, Drafts({"summary": draft})).summary == expected


@pytest.mark.parametrize(
    "draft",
    [
        "write a file to the",
        "write write a file",
        "write a file with the following options",
        "write a file (if it exists",
        "write a GameObject to a file",
        "write a Phaser file",
        "write the file with os.fsync",
        "write 512 files",
        "write a file to the database",
        "write a copy of the file",
        "returns the saved file",
        "write a file and return its path",
        "true if the file is saved",
        "write a file or raise an error",
        "write a file asynchronously",
        "called when a file is saved",
        "write (path, server) tuples",
    ],
)
def test_a_broken_or_unfounded_summary_gives_way_to_a_plain_one(draft):
    assert prose("python", SAVE, Drafts({"summary": draft})).summary == "Save the file."


@pytest.mark.parametrize("doubt", [{"log_probability": -12.0}, {"complete": False}])
def test_an_unsure_or_cut_off_draft_is_not_used(doubt):
    drafts = {"summary": "write a file", "path": "the path to write"}
    written = prose("python", SAVE, Drafts(drafts, **doubt))
    assert (written.summary, written.params["path"]) == (
        "Save the file.",
        "The path, passed to `server.write`.",
    )


@pytest.mark.parametrize(
    ("language", "text", "draft", "expected"),
    [
        (
            "python",
            "def count(a) -> int: return f(a)",
            "true if counted",
            "The resulting `int` value.",
        ),
        ("python", "def shrink_iri(a): return f(a)", "the expanded IRI", "The result of `f`."),
        ("python", "def rows(a) -> str: return rows", "a list of rows", "The rows."),
        ("python", "def get_name(a): return a.b", "the name, or None", "The name."),
        ("ruby", "def wrap(a)\n  Box.new(a)\nend", "this object", "A new `Box`."),
        ("python", "def table(a): return set(x for x in a)", "true if set", "The result of `set`."),
        (
            "python",
            "def split_rows(a): return f(a) + g(a)",
            "",
            "The result of splitting the rows.",
        ),
        ("python", "def cut(a): return head, tail", "", "The values `head` and `tail`."),
        ("python", "def parse_url(url): return f(url) + g", "", "The parsed URL."),
        ("python", "def get_or_add(a): return f(a) + g", "", "The result."),
        ("python", "def walk(a):\n  for node in a: yield node", "", "Each node."),
        ("ruby", "def f\n  reset_pen_state\nend", "", "The value of `reset_pen_state`."),
        ("java", "class A { boolean getTrim() { return trim; } }", "", "The `trim` flag."),
        (
            "python",
            "def f(a) -> tuple[bool, bool]: return g(a)",
            "true if set",
            "The result of `g`.",
        ),
        ("python", "def f(a) -> Row | None: return g(a)", "", "The resulting `Row`, or None."),
        (
            "typescript",
            "function f(): Promise<Row> { return g() }",
            "",
            "A promise of the resulting `Row`.",
        ),
        ("python", "def update_many(a): return f(a) + g", "", "The result."),
        ("python", "def render_page(a): return f(a) + g", "", "The result of rendering the page."),
        ("python", "def near(a, b): return abs(a - b) < 1", "true if near", "True if near."),
        ("javascript", "function f() { return this }", "a promise", "This instance."),
        (
            "java",
            "class A { boolean isOpen() { return x; } }",
            "the value",
            "Whether this A is open.",
        ),
        ("java", "class A { boolean isOpen() { return x; } }", "true if open", "True if open."),
    ],
)
def test_a_result_must_match_the_tree(language, text, draft, expected):
    assert prose(language, text, Drafts({"returns": draft})).returns == expected


def test_a_setter_is_not_described_as_its_value():
    drafts = Drafts({"summary": "the title of the book"})
    assert prose("ruby", "def title=(book); end", drafts).summary == "Set the title."


def test_plain_parameters():
    text = "def f(ctx, max_len, keep_order=True, x: Node = 0, y=1, höhe=2, *args, **kwargs): pass"
    assert list(prose("python", text, Drafts({})).params.values()) == [
        "The context.",
        "The maximum length.",
        "Whether to keep order.",
        "The `Node`.",
        "The value of `y`.",
        "The value of `höhe`.",
        "Additional arguments.",
        "Additional keyword arguments.",
    ]


def test_a_parameter_that_is_only_handed_on_says_where():
    text = "def f(limit, size, rows, **options):\n    g(size)\n"
    text += "    run(size, len(rows), limit=limit, **options)"
    assert prose("python", text, Drafts({})).params == {
        "limit": "The limit, passed to `run`.",
        "size": "The size.",
        "rows": "The rows.",
        "options": "The options, passed to `run`.",
    }


def test_only_one_parameter_is_what_the_function_acts_on():
    drafts = Drafts({"command": "the command to decorate", "style": "the style to decorate"})
    params = prose("python", "def decorate(command, style): pass", drafts).params
    assert params == {"command": "The command to decorate.", "style": "The style."}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("python", "class Tank:\n  def __init__(self): pass", "Create a new Tank instance."),
        ("python", "class Tank:\n  def size(self): return self.n", "Return the size."),
        ("python", "def to_json(a): return f(a)", "Convert to json."),
        ("python", "def rows_from(key): yield f(key), 1", "Yield the rows from the given key."),
        (
            "python",
            "def kern(string): return f(string) + 1",
            "Return the kern for the given string.",
        ),
        ("python", "def kern(string): return font.kern(string)", "Delegate to `font.kern`."),
        ("python", "def encoded(): return a + b", "Return the encoded form."),
        ("python", "def socket_on_error(): pass", "Handle the error event of the socket."),
        ("python", "class A:\n  def is_hex(self, c): return f(c)", "Check the `is_hex` condition."),
        ("javascript", "export default () => {}", "Implement this module."),
        ("python", "def in_folder(*a): return f(a) + g", "Return the value in folder."),
        ("python", "def größe(a): pass", "Implement `größe`."),
        ("ruby", "class A\n  def title=(x); @t = x; end\nend", "Set the title."),
        ("ruby", "class A\n  def empty?; x; end\nend", "Check whether this A is empty."),
    ],
)
def test_plain_summaries(language, text, expected):
    assert prose(language, text, Drafts({})).summary == expected


def test_a_base_class_lends_its_descriptions(tmp_path):
    (tmp_path / "Base.java").write_text(
        "class Base {\n/**\n * Waits.\n * @param delay milliseconds, at most a day. More.\n */\n"
        "void pause(int delay) {} }"
    )
    where = tmp_path / "Quick.java", Project(tmp_path, Settings())
    text = "class Quick {} {{ void pause(int delay) {{}} }}"
    inherited = prose("java", text.format("extends Base"), Drafts({}), *where)
    assert inherited.params == {"delay": "Milliseconds, at most a day."}
    assert prose("java", text.format(""), Drafts({}), *where).params == {"delay": "The delay."}


def test_an_overload_lends_its_summary_unless_that_names_what_differs():
    text = "class A {{\n/** Checks the {}. */\nvoid check(Object value) {{}}\n"
    text += "void check(int value) {{}} }}"
    assert (
        prose("java", text.format("given value"), Drafts({})).summary == "Checks the given value."
    )
    assert prose("java", text.format("object"), Drafts({})).summary == "Check the value."


def test_a_sibling_lends_only_what_holds_here():
    text = '''
def measure_width(box):
    """Return the width of the box.

    Args:
        box: The box to {}.
    """

def measure_height(box):
    return box.measure().height
'''
    written = prose("python", text.format("measure"), Drafts({}))
    assert written.summary == "Return the height of the box."
    assert written.params == {"box": "The box to measure."}
    assert prose("python", text.format("shred"), Drafts({})).params == {"box": "The box."}


def test_the_model_describes_every_parameter_of_a_long_signature(model):
    names = [f"{word}_path" for word in "abcdefghijkl"]
    written = prose("python", f"def copy_all({', '.join(names)}):\n    return 1", model)
    assert list(written.params) == names
    assert all(text.endswith(".") for text in [written.summary, *written.params.values()])


def test_an_anonymous_export_goes_by_its_file():
    written = prose("javascript", "export default () => {}", Drafts({}), Path("resetCache.js"))
    assert written.summary == "Reset the cache."


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ("checks if the char is a line break", "Whether the char is a line break."),
        ("checks if the char is a line", "The outcome, true or false."),
    ],
)
def test_a_question_in_the_summary_is_the_result_if_it_asks_what_the_name_does(summary, expected):
    text = "class A { boolean isLineBreak(char c) { return c == LF; } }"
    assert prose("java", text, Drafts({"summary": summary})).returns == expected


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("called when the socket has an error", "Called when the socket has an error."),
        ("called when the socket is closed", "Handle the error event of the socket."),
        ("socket on error", "Handle the error event of the socket."),
    ],
)
def test_a_listener_is_described_by_its_event(draft, expected):
    text = "function socketOnError() { this.close() }"
    assert prose("javascript", text, Drafts({"summary": draft})).summary == expected


def test_an_invented_identifier_is_not_disguised_as_words():
    text = "def usage_text_hook(self): return self.hook"
    drafts = Drafts({"summary": "return the current usageText"})
    assert prose("python", text, drafts).summary == "Return the usage text hook."


def test_a_returned_variable_is_of_the_kind_that_it_starts_as():
    text = "def kern(text):\n  v = {}\n  v += text.pairs\n  return v"
    drafts = Drafts({"summary": "return a list of pairs"})
    assert prose("python", text.format("[]"), drafts).summary == "Return a list of pairs."
    assert (
        prose("python", text.format("0"), drafts).summary == "Return the kern for the given text."
    )


@pytest.mark.parametrize(
    ("text", "draft", "expected"),
    [
        (
            "class Post\n def draft?; date.nil?; end\nend",
            "gets the draft date",
            "Check whether this Post is draft.",
        ),
        (
            "def update_many_rows(rows)\n  @rows = rows\nend",
            "updates a single row",
            "Update the many rows.",
        ),
    ],
)
def test_a_summary_may_not_contradict_the_name(text, draft, expected):
    assert prose("ruby", text, Drafts({"summary": draft})).summary == expected


def test_a_flag_that_is_a_question_keeps_its_name():
    written = prose("python", "def f(is_little_endian: bool): pass", Drafts({}))
    assert written.params == {"is_little_endian": "The `is_little_endian` flag."}


def test_the_model_may_not_repeat_a_secret():
    text = "def check_login(password):\n    return verify(password == 'swordfish')"
    drafts = Drafts({"summary": "check the login against swordfish"})
    assert prose("python", text, drafts).summary == "Check the login."
    harmless = text.replace("password", "dish")
    assert prose("python", harmless, drafts).summary == "Check the login against swordfish."


def test_a_pattern_is_described_by_its_keys():
    written = prose("javascript", "function f({ size, color, ...rest }) {}", Drafts({}))
    assert written.params == {"options": "The options, with `size` and `color`."}


@pytest.mark.parametrize(
    ("draft", "is_kept"), [("a string for this object", True), ("the box object", False)]
)
def test_a_string_is_not_called_an_object(draft, is_kept):
    written = prose(
        "python", "def object_string(box): return f'box {box}'", Drafts({"returns": draft})
    )
    assert (written.returns.lower() == draft + ".") == is_kept
