"""Facts that no comment shows. The cases of `tests/docs` cover those that one does."""

from pathlib import Path

import pytest

from codegloss.syntax.declarations import find_functions
from codegloss.syntax.facts import facts_of, roles
from codegloss.syntax.facts.types import Raise
from codegloss.syntax.facts.values import Shape
from codegloss.syntax.parameter import Parameter, ParameterKind
from codegloss.syntax.source import Source


def all_facts(language, text, path=None):
    source = Source.parse(text, language, path)
    return {function.name: facts_of(function) for function in find_functions(source)}


def facts(language, text):
    return all_facts(language, text)["f"]


def test_python_parameters_have_kinds_types_and_defaults_on_one_line():
    text = "def f[T, *Ts](a, /, b: dict[\n  str,  # key\n  int,\n] = {}, *, c=1, **d): ..."
    found = facts("python", text)
    assert found.type_parameters == ("T", "Ts")
    assert found.parameters == (
        Parameter("a"),
        Parameter("b", ParameterKind.POSITIONAL, "dict[str, int]", "{}", True),
        Parameter("c", ParameterKind.KEYWORD, "", "1", True),
        Parameter("d", ParameterKind.KEYWORDS),
    )


def test_go_groups_share_their_type():
    found = facts(
        "go", "package a\nfunc f[K, V any](a, b int, c ...V) (n int, e error) { return 1, nil }\n"
    )
    assert [(one.name, one.type) for one in found.parameters] == [
        ("a", "int"),
        ("b", "int"),
        ("c", "V"),
    ]
    assert found.parameters[2].kind is ParameterKind.VARIADIC
    assert (found.type_parameters, found.return_type) == (("K", "V"), "(n int, e error)")
    assert [[part.code for part in value.parts] for value in found.returned] == [["1", "nil"]]


def test_patterns_get_names_that_are_free():
    found = facts("javascript", "function f(options, {a, b: c = 2}, {d}) {}")
    assert [one.name for one in found.parameters] == ["options", "options2", "options3"]
    assert [(one.name, one.default) for one in found.parameters[1].fields] == [
        ("a", ""),
        ("b", "2"),
    ]


@pytest.mark.parametrize(
    ("language", "text", "returned"),
    [
        ("python", "def f():\n  if a: return\n  return None", ()),
        ("python", "def f():\n  if a: return None\n  return 1", ("None", "1")),
        ("python", "def f():\n  yield 1\n  yield from g()\n  return 2", ("1",)),
        ("javascript", "const f = () => () => { return 1 }", ("() => { return 1 }",)),
        ("javascript", "const f = () => console.log(1)", ()),
        (
            "ruby",
            "def f\n  case a\n  when 1 then b\n  else c\n  end\nrescue X => e\n  d\n"
            "ensure\n  z\nend",
            ("b", "c", "d"),
        ),
        ("ruby", "def f\n  a.each { |b| return b }\nend", ("b",)),
        ("ruby", "def f\n  logger.info(a) if b\nend", ()),
        (
            "ruby",
            "def f\n  a.each_with_object({}) { |b| puts b }\nend",
            ("a.each_with_object({}) { |b| puts b }",),
        ),
    ],
)
def test_what_is_returned(language, text, returned):
    assert tuple(value.code for value in facts(language, text).returned) == returned


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "python",
            "def f():\n  if a: raise E('no room for %s' % a)",
            Raise("E", "no room for ..."),
        ),
        (
            "javascript",
            "function f() { if (a) {} else if (b) throw Error('no room for ' + b) }",
            Raise("Error", "no room for ..."),
        ),
        (
            "java",
            'class A { void f() { throw new E(String.format("no room for %d", n)); } }',
            Raise("E", "no room for ...", always=True),
        ),
        ("java", "class A { void f() { throw new Stop<>(); } }", Raise("Stop", always=True)),
        (
            "ruby",
            'def f\n  g\nrescue A::B\n  raise C, "no room for #{a}"\nend',
            Raise("C", "no room for ...", handling=("A::B",)),
        ),
    ],
)
def test_what_it_raises(language, text, expected):
    assert facts(language, text).raises == (expected,)


@pytest.mark.parametrize(
    ("language", "text", "role", "names"),
    [
        (
            "python",
            "def _a(): ...\ndef __b__(): ...\nclass _C:\n  def c(self): ...",
            "is_private",
            "_a c",
        ),
        ("typescript", "class A { private a() {} #b() {} protected c() {} }", "is_private", "a #b"),
        ("go", "package a\nfunc a() {}\nfunc B() {}\nfunc (c *c) C() {}\n", "is_private", "a C"),
        (
            "ruby",
            "class A\ndef a;end\ndef b;end\nprivate :b\nprivate\ndef c;end\n"
            "def self.d;end\npublic\ndef e;end\nend",
            "is_private",
            "b c",
        ),
        ("java", "class A { @Override void a() {} void b() {} }", "is_override", "a"),
        (
            "typescript",
            "class A { override a() {} b() { super.b() } c() { super.b() } }",
            "is_override",
            "a b",
        ),
        (
            "ruby",
            "def a = super\ndef b = 1 # not super\ndef initialize = super",
            "is_override",
            "a",
        ),
        (
            "java",
            "class A { void a() { new B() { void b() {} }; } class C { void c() {} } }",
            "is_nested",
            "b",
        ),
        ("java", "class A { @Test void a() {} void b() {} }", "is_test", "a"),
    ],
)
def test_roles(language, text, role, names):
    found = find_functions(Source.parse(text, language))
    assert [function.name for function in found if getattr(roles, role)(function)] == names.split()


def test_a_test_file_makes_a_test():
    assert roles.is_test(
        *find_functions(Source.parse("package a\nfunc F() {}\n", "go", Path("a_test.go")))
    )


@pytest.mark.parametrize(
    ("language", "text", "shape", "name", "parts"),
    [
        ("python", "def f(): return self.a.b", Shape.MEMBER, "b", ""),
        ("python", "def f(): return a.is_open(b, c=1)", Shape.CALL, "is_open", "b c"),
        ("python", "def f(): return 'a == b'", Shape.STRING, "a == b", ""),
        ("python", "def f(): return f'a{b}'", Shape.TEMPLATE, "", "a b"),
        ("python", "def f(): return a, b", Shape.SEVERAL, "", "a b"),
        ("python", "def f(): return a and b", Shape.LOGIC, "and", "a b"),
        ("python", "def f(): return a is not b", Shape.COMPARISON, "is not", "a b"),
        ("python", "def f(): return 1 if a else 2", Shape.CHOICE, "", "a 1 2"),
        ("python", "def f(): return -1", Shape.NUMBER, "-1", ""),
        ("javascript", "const f = () => new a.B(c)", Shape.INSTANCE, "a.B", "c"),
        ("javascript", "const f = () => a ? 1 : 2", Shape.CHOICE, "", "a 1 2"),
        ("javascript", "const f = () => ({ a, b: 1, [c]: 2 })", Shape.MAP, "", "a b "),
        ("typescript", "const f = () => new Box<T>(c)", Shape.INSTANCE, "Box", "c"),
        ("java", "class A { T f() { return (T) this; } }", Shape.SELF, "", ""),
        ("go", "package a\nfunc f() bool { return a<b }\n", Shape.COMPARISON, "<", "a b"),
        ("go", "package a\nfunc f() *T { return &T{a: 1} }\n", Shape.INSTANCE, "T", "a"),
        ("ruby", "def f = A::B.new(1)", Shape.INSTANCE, "A::B", "1"),
        ("ruby", "def f = a.empty?", Shape.MEMBER, "empty?", ""),
        ("ruby", "def f = @size", Shape.MEMBER, "@size", ""),
    ],
)
def test_the_shape_of_a_value(language, text, shape, name, parts):
    (value,) = facts(language, text).returned
    assert (value.shape, value.name, " ".join(p.name for p in value.parts)) == (shape, name, parts)
