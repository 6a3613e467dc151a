import pytest

from codegloss.errors import SourceError
from codegloss.languages import all_languages, language_named
from codegloss.syntax.declarations import find_functions, function_at, function_on_line
from codegloss.syntax.source import Source


def names(language, text):
    return [(f.owner, f.name) for f in find_functions(Source.parse(text, language))]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("python", "class A:\n  @x\n  async def f():\n    def g(): pass", [("A", "f"), ("A", "g")]),
        ("javascript", "function* a() {} const b = async () => 1", [("", "a"), ("", "b")]),
        ("javascript", "x.a = function () {}; y = { b: () => 1 }", [("", "a"), ("", "b")]),
        ("javascript", "class A { #a() {} b = () => <p/> }", [("A", "#a"), ("A", "b")]),
        ("javascript", "const A = React.memo(() => <p/>), b = map(() => 1)", [("", "A")]),
        ("javascript", "export default function () {}", [("", "default")]),
        ("javascript", "export default function a() {}", [("", "a")]),
        ("javascript", "run(() => 1); const n = 2", []),
        ("typescript", "interface A { a(): void }\nfunction b(): void;", [("A", "a"), ("", "b")]),
        ("tsx", "const A = (p: Props) => <div>{p.x}</div>", [("", "A")]),
        ("go", "package p\nfunc (s *S) A() {}\ntype I interface{ B() }", [("S", "A"), ("", "B")]),
        ("ruby", "module M\n  def self.a; end\n  def b=(x); end\nend", [("M", "a"), ("M", "b=")]),
        ("java", "record A() { A(int x) {} void b() {} }", [("A", "A"), ("A", "b")]),
    ],
)
def test_functions_are_found(language, text, expected):
    assert names(language, text) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "def a(): pass\ndef b():\n    x = = 1\ndef c(): pass"),
        ("javascript", "function a() {}\nfunction b() { let = ; }\nfunction c() {}"),
        ("go", "package p\nfunc a() {}\nfunc b() { x := }\nfunc c() {}"),
        ("ruby", "def a; end\ndef b\n  x = )\nend\ndef c; end"),
        ("java", "class A { void a() {} void b() { int = ; } void c() {} }"),
    ],
)
def test_a_syntax_error_leaves_the_other_functions_usable(language, text):
    assert {"a", "c"} <= {name for _, name in names(language, text)}


def test_the_innermost_function_is_picked():
    text = "x = 1\n@mark\ndef outer():\n    def inner():\n        return 1\n    return 2\n"
    source = Source.parse(text, "python")
    expected = [None, "outer", "outer", "inner", "inner", "outer"]
    by_line = [function_on_line(source, line) for line in range(1, 7)]
    by_offset = [function_at(source, text.index(word)) for word in ["x", "mark", "outer", "inner"]]
    assert [f and f.name for f in by_line] == expected
    assert [f and f.name for f in by_offset] == expected[:4]


def test_too_many_functions_are_refused():
    with pytest.raises(SourceError, match="more functions than the limit of 50,000"):
        find_functions(Source.parse("def f(): pass\n" * 50_001, "python"))


@pytest.mark.parametrize("language", all_languages(), ids=lambda language: language.editor_ids[0])
def test_every_query_compiles(language):
    for name in ("functions", "facts"):
        assert language.query(name).pattern_count > 0


def test_an_unknown_language_is_named():
    with pytest.raises(SourceError, match="unknown language 'cobol'"):
        language_named("cobol")
