"""What a name spells out, before the judge sees it. Empty means that it does not read clearly."""

from pathlib import Path

import pytest

from codegloss.prose.draft import Draft
from codegloss.prose.plain.naming import Naming
from codegloss.prose.plain.summaries import by_custom, spelled_out
from prose.writing import prose, request_for


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("python", "class Tank:\n  def __init__(self): pass", "create a new `Tank`"),
        (
            "python",
            "class Tank:\n  def size(self): return self.n",
            "return the size of this `Tank`",
        ),
        ("python", "class Tank:\n  def close(self): self.a.b()", "close this `Tank`"),
        ("python", "class A:\n  def start_time(self): return self.t", "return the start time"),
        ("python", "def save_file(path): write(path)", "save the file"),
        ("python", "def find_user_by_name(name): return f(name)", "find the user by name"),
        ("python", "def get_price(item_id): return f(1)", "return the price for the given item ID"),
        ("python", "def to_json(row): return f(row)", "convert the given row to JSON"),
        ("python", "def read_rows_async(a): return f(a)", "read the rows asynchronously"),
        ("python", "def parse(text): return f(text)", "parse the given text"),
        ("python", "def on_close(): f()", "handle the close event"),
        ("javascript", "function CallExpression(node) { f() }", "visit a `CallExpression` node"),
        ("javascript", "module.exports = function castDate(a) { return f(a) }", "cast the date"),
        ("ruby", "class A\n  def title=(x); @t = x; end\nend", "set the title"),
        ("ruby", "class B::A\n  def empty?; x; end\nend", "check whether this `A` is empty"),
        ("go", "func (s *S) Close() error { return nil }", "close this `S`"),
        ("go", "func isValid(a int) bool { return f(a) }", "report whether `a` is valid"),
        ("javascript", "function Tank(a) { this.a = a }", "create a new `Tank`"),
        ("python", "def color_for(a): return T[a]", "return the color for `a`"),
        ("ruby", "class TanksController\n  def destroy; @tank.destroy; end\nend", ""),
        ("javascript", "class A { f() { const close = () => { g() } } }", ""),
        ("python", "def check_valid_key(key): g(key)", ""),
        ("python", "def get_cache(model_cache, key): return g(model_cache, key)", ""),
        ("go", "func makeBuffer(n int) func() B { return func() B { return g(n) } }", ""),
        ("python", "def f(a): return g(a)", ""),
        ("python", "def größe(a): g(a)", ""),
        ("python", "def do_it(a): g(a)", ""),
        ("python", "def update_many(rows): g(rows)", ""),
        ("python", "def fix(fixer): return fixer.a()", ""),
        ("python", "def get_rows(a): g(a)", ""),
        ("python", "def quiet_image(data): return g(data)", ""),
        ("go", "func (s *S) standAloneMode() bool { return s.a == 0 }", ""),
    ],
)
def test_the_summary(language, text, expected):
    naming = Naming(Draft(request_for(language, text)))
    assert (by_custom(naming) or spelled_out(naming)) == expected


def test_an_anonymous_export_goes_by_its_file():
    written = prose("javascript", "export default () => { f() }", path=Path("/a/resetCache.js"))
    assert written.summary == "Reset the cache."


def test_parameters():
    names = "ctx, max_len, wait_ms, keep_order=True, is_big: bool = 0, x: Node = 0, höhe=2, *args"
    text = f"def f({names}, **kwargs): return locals()"
    assert list(prose("python", text).params.values()) == [
        "The context.",
        "The maximum length.",
        "The wait in milliseconds.",
        "Whether to keep the order.",
        "The `is_big` flag.",
        "The `Node`.",
        "The `höhe` argument.",
        "Additional arguments.",
        "Additional keyword arguments.",
    ]


def test_a_pattern_is_described_by_its_keys():
    written = prose("javascript", "function f({ size, color, ...rest }) {}")
    assert written.params == {"options": "The options, with `size` and `color`."}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("python", "def count(a) -> int: ...", "The `int` value."),
        ("python", "def get_name(a) -> T: ...", "The name."),
        ("python", "def parse_url(url) -> T: ...", "The parsed URL."),
        ("python", "def get_or_add(a) -> T: ...", "The result."),
        ("typescript", "function f(): Promise<Row>;", "A promise of the `Row`."),
        ("java", "boolean isOpen() { return x; }", "Whether this `Box` is open."),
    ],
)
def test_a_result(language, text, expected):
    assert prose(language, text).returns == expected


def test_a_vague_name_without_facts_is_not_sure():
    text = "def {}(a):\n    g(a)\n    h(a)"
    assert not prose("python", text.format("handle2")).sure
    assert prose("python", text.format("save_file")).sure
