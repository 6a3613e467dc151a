"""A new comment changes nothing that a program does, and publishes nothing that it hides."""

import re
import subprocess
from pathlib import Path

import pytest

from codegloss import document, read
from codegloss.comments.habits import forget_projects
from codegloss.comments.write import write_comments
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.doc_comments.finding import find_comment
from codegloss.syntax.source import Source
from docs.harness import fixed_prose, pointed, project_with, rewritten


@pytest.fixture
def documented(tmp_path, monkeypatch):
    """The names of the functions in the first file that a run gives a comment."""
    monkeypatch.setattr("codegloss.comments.write.writer_for", lambda _: fixed_prose)

    def run(files, **settings):
        for name, text in (files | {"codegloss.toml": ""}).items():
            (tmp_path / name).write_text(text)
        source = read(tmp_path / next(iter(files)))
        after = Source.parse(document(source, settings=settings), source.language)
        pairs = zip(find_functions(source), find_functions(after), strict=True)
        texts = {
            new.name: [(found := find_comment(f)) and found.comment for f in (old, new)]
            for old, new in pairs
        }
        return {name: "\n".join(new.texts) for name, (old, new) in texts.items() if old != new}

    return run


TWO = "def used(a): ...\ndef free(a): ...\n"
READS = "def command(f):\n    HELP[f.__name__] = f.__doc__\n    return f\n"
DECORATED = "from b import command\n@command\n" + TWO


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": TWO + "print(used.__doc__)"},
        {"a.py": TWO + "print(inspect.getdoc(used))"},
        {"a.py": TWO + "print(getattr(used, '__doc__'))"},
        {"a.py": TWO + "free(1)\nfor each in [used]:\n    print(each.__doc__)"},
        {"a.py": TWO, "b.py": "import a\nprint(a.used.__doc__)"},
        {
            "a.py": TWO,
            "b.py": "from a import free, used\nfree(1)\nprint([f.__doc__ for f in [used]])",
        },
        {"a.py": DECORATED, "b.py": READS},
        {"a.py": TWO + "command(used)", "b.py": READS},
        {
            "a.py": "def t_WORD(t): ...\ndef p_sum(p):\n    'sum : sum PLUS term'\n"
            + TWO.partition("\n")[2]
        },
        {
            "a.py": "class A:\n def go(self): ...\n def _help(self, n): getattr(self, n).__doc__"
            "\ndef free(): ..."
        },
    ],
)
def test_a_run_leaves_what_the_program_reads(documented, files):
    assert list(documented(files)) == ["free"]


def test_copying_a_docstring_is_no_reading(documented):
    copies = "def command(f):\n    wrapper.__doc__ = f.__doc__\n"
    assert list(documented({"a.py": DECORATED, "b.py": copies})) == ["used", "free"]


def test_a_grammar_rule_is_refused_when_pointed_at_too():
    function = pointed("python", 'def $0number(scanner):\n    r"\\d+"\n')
    (written,) = write_comments([function], project_with(), fixed_prose)
    assert written.edit is None and "grammar rule" in written.problem


BASE = 'class Base:\n    def area(self):\n        """Mine."""\n    def free(self): ...\n'
HEIR = "class A({}):\n    def area(self): ...\n    def free(self): ...\n"


@pytest.mark.parametrize(
    "files",
    [
        {"a.py": BASE + HEIR.format("Base")},
        {"a.py": HEIR.format("c.Middle[int]"), "b.py": BASE, "c.py": "class Middle(Base): ..."},
        {"a.py": "from b import Base as Shape\n" + HEIR.format("Shape"), "b.py": BASE},
        {
            "A.java": "class A implements B {\n  void area(int a) {}\n  void free(int a) {}\n}",
            "B.java": "interface B {\n/** A. */ void area(int a);\n/** B. */ void free();\n}",
        },
        {
            "a.ts": "class A extends B<C> {\n  area() {}\n  free() {}\n}",
            "b.ts": "class B<T> {\n/** A. */\narea() {} }\nclass C {\n/** B. */\nfree() {} }",
        },
    ],
)
def test_a_run_hides_no_inherited_text_unless_overrides_are_asked_for(documented, files):
    assert list(documented(files)) == ["free"]
    assert "area" in documented(files, **{"document-overrides": True})


@pytest.mark.parametrize(
    "text",
    [
        "def hidden(a) # :nodoc:\nend\ndef free; end\n",
        "class A < B #:nodoc:\n  def hidden; end\nend\ndef free; end\n",
        "module A # :nodoc: all\n  class B\n    def hidden; end\n  end\nend\ndef free; end\n",
        "# :stopdoc:\nX = 1\ndef hidden; end\n# :startdoc:\nY = 1\ndef free; end\n",
    ],
)
def test_a_run_leaves_what_is_marked_as_undocumented(documented, text):
    assert list(documented({"a.rb": text})) == ["free"]


GUARDED = "def admin(level):\n    if level < 3:\n        raise Denied\n    return 1\n"


@pytest.mark.parametrize(
    "files",
    [
        *(
            {"a.py": f"@{head}\n{GUARDED}"}
            for head in ["app.get('/a')", "bp.route('/a')", "mcp.tool()", "tool", "cli.command()"]
        ),
        {"a.py": GUARDED + "app.add_api_route('/a', admin)"},
        {"a.py": GUARDED, "b.py": "agent = Agent(name='x', tools=[search, a.admin])"},
        {"a.py": "class A(viewsets.ViewSet):\n" + re.sub("(?m)^(?=.)", "    ", GUARDED)},
        {"a.ts": "class A {\n  @Get(':id')\n  admin(a) { if (a) throw new No(); }\n}"},
    ],
)
def test_a_published_comment_is_a_summary_alone(documented, files):
    assert re.fullmatch(r"Do(es)? the work\.", documented(files)["admin"])


def test_an_ordinary_decorator_publishes_nothing(documented):
    assert (
        "If `level` is less than 3"
        in documented({"a.py": "@mock.patch('a.b')\n" + GUARDED})["admin"]
    )


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "def $0f(token):\n    if token == 'hunter2': raise Revoked\n"),
        ("python", "def $0f(guess):\n    if guess != 'hunter2': raise ValueError\n"),
        ("python", "def $0f(a):\n    if a not in ('hunter2', 'b'): raise PermissionError\n"),
        ("python", "def $0f(pin):\n    if pin != 4711: raise ValueError('the number is 4711')\n"),
        (
            "python",
            "def $0f(a):\n    password = 'hunter2'\n    if a: raise E('try again with hunter2')\n",
        ),
        ("python", "def $0f(a):\n    if b: raise E('the password must be hunter2')\n"),
        ("javascript", "function $0f(key = 'hunter2') {}"),
        ("javascript", "function $0f(apiKey = 'hunter2') {}"),
        ("javascript", "function $0f(url = 'db://a:hunter2@b') {}"),
        ("java", 'class A { void $0f(String s) { if (!"hunter2".equals(s)) throw new Stop(); } }'),
        ("ruby", "def $0f(word)\n  raise Stop unless word == 'hunter2'\nend\n"),
    ],
)
def test_no_secret_is_quoted(language, text):
    function = pointed(language, text)
    after = rewritten([function])
    assert "the work." in after
    assert re.findall("hunter2|4711", after) == re.findall("hunter2|4711", text)


@pytest.mark.parametrize(
    ("test", "said"),
    [
        ("typeof token !== 'string'", "`token` is not a string"),
        ("mode === 'append'", "`mode` is `'append'`"),
        ("token.length < 12", "the length of `token` is less than 12"),
    ],
)
def test_a_harmless_condition_is_quoted(test, said):
    function = pointed(
        "javascript", f"function $0f(token, mode) {{ if ({test}) throw new Stop(); }}"
    )
    assert f"If {said}." in rewritten([function])


@pytest.mark.parametrize(
    ("language", "text", "pragma"),
    [
        ("javascript", "function $0f(a) { if (a) throw new E('add a @jsx h pragma'); }", "@jsx"),
        ("javascript", "function $0f(a = '@preserve') {}", "@preserve"),
        (
            "javascript",
            "function $0f(a) { if (a) throw new E('not # sourceMappingURL=x'); }",
            "URL=",
        ),
        ("ruby", "def $0f(a)\n  raise E, 'marked as :nodoc: here' if a\nend\n", ":nodoc:"),
        ("ruby", "def $0f(a)\n  raise E if a == '# rubocop:disable all'\nend\n", "rubocop:"),
        ("java", 'class A { void $0f(int a) { if (b) throw new E("needs NOSONAR"); } }', "NOSONAR"),
    ],
)
def test_copied_text_is_no_pragma(language, text, pragma):
    assert rewritten([pointed(language, text)]).count(pragma) == 1


CHECKED = """
export function label({ size, color }) {
  return size + color;
}
export function pad(width = 1, text, { left = true } = {}) {
  if (!text) throw new errors.Empty("no @type {Missing} here");
  return [width, text, left];
}
export function trim(start = 0, text) {
  return text.slice(start);
}
class Base {
  drop(index) {}
}
export class Table extends Base {
  constructor(client, name) {
    super();
  }
  drop(columns, index) {}
}
/**
 * Cast.
 * @param {string} [mode] - How.
 */
export function cast(mode, context = 1) {}
export function make() {
  trim(...arguments);
  return new Table(1, ...arguments);
}
const errors = { Empty: Error };
label({ size: 1, color: 2 });
pad();
trim(1, "a");
"""


def test_checked_javascript_still_compiles(tmp_path):
    tsc = Path(__file__).parents[2] / "vscode-client/node_modules/.bin/tsc"
    source = Source.parse(CHECKED, "javascript")
    (tmp_path / "before.js").write_bytes(source.data)
    (tmp_path / "after.js").write_text(rewritten(find_functions(source)))
    flags = ["--allowJs", "--checkJs", "--noEmit", "--strict", "false", "--lib", "es2022"]
    done = subprocess.run(
        [tsc, *flags, "before.js", "after.js"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.stdout, done.returncode) == ("", 0)


def test_an_argument_that_a_checked_caller_leaves_out_gets_a_bracket(documented):
    files = {"a.js": "export function pad(text, width) {}", "b.js": "pad('a');"}
    assert "@param width" in documented(files)["pad"]
    forget_projects()
    entries = re.findall(r"@param (\S+)", documented(files | {"jsconfig.json": "{}"})["pad"])
    assert entries == ["text", "[width]"]
