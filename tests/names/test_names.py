"""Spelling and filtering are tested with fixed words in place of the model's."""

import pytest

import codegloss
from codegloss.model.questions import Candidate
from codegloss.names.fixed import is_nameable
from codegloss.names.suggest import Suggestion, advise, suggest_names
from codegloss.names.suspicious import find_suspicious
from codegloss.syntax.declarations import find_functions, function_at
from codegloss.syntax.source import Source
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings


class Says:
    """A model that offers these names, all equally likely."""

    def __init__(self, *names):
        self.names, self.requests = names, []

    def answer(self, requests):
        self.requests += requests
        return [[[Candidate(name, -2.0, 2) for name in self.names]] for _ in requests]


def pointed(language, text, path=None):
    source = Source.parse(text.replace("$0", ""), language, path)
    return function_at(source, text.encode().index(b"$0"))


def offered(language, text, *names):
    return [s.name for s in suggest_names([pointed(language, text)], Says(*names))[0]]


@pytest.mark.parametrize(
    ("language", "text", "words", "expected"),
    [
        ("python", "def $0f(): pass", "parse date", "parse_date"),
        ("python", "def $0__f(): pass", "to uint 32", "__to_uint32"),
        ("python", "def getA(): pass\ndef getB(): pass\ndef $0f(): pass", "get size", "getSize"),
        ("python", "def $0test_f(): pass", "empty list", "test_empty_list"),
        ("javascript", "class A { $0#f() {} }", "read all", "#readAll"),
        ("javascript", "const $0$f = () => 1", "read all", "$readAll"),
        ("javascript", "function $0F() { return <a/> }", "user card", "UserCard"),
        ("javascript", "function $0useF() {}", "window size", "useWindowSize"),
        ("javascript", "let baseURL; function $0f() {}", "parse url", "parseURL"),
        ("tsx", "const $0f = <T,>(x: T) => <b>{x}</b>", "parse url", "parseUrl"),
        ("go", "package p\nfunc $0F() {}", "http server id", "HTTPServerID"),
        ("go", "package p\nvar userId int\nfunc $0f() {}", "url of id", "urlOfId"),
        ("go", "package p\nfunc $0TestF() {}", "parse", "TestParse"),
        ("ruby", "def $0f?; end", "is empty", "empty?"),
        ("ruby", "def $0f!; end", "save all", "save_all!"),
        ("ruby", "def $0f=(x); end", "set title", "title="),
        ("java", "class A { void $0f() {} }", "to utf 8", "toUtf8"),
    ],
)
def test_names_follow_the_language_and_the_file(language, text, words, expected):
    assert offered(language, text, words) == [expected]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("python", "def $0f(): pass", "import"),
        ("python", "def $0f(): pass", "2 d"),
        ("python", "def $0f(): pass", "parse parse date"),
        ("python", "def load(): pass\ndef $0f(): pass", "load"),
        ("python", "from io import load\ndef $0f(): pass", "load"),
        ("python", "load = 1\ndef $0f(): pass", "load"),
        ("python", "def $0f(path): return open(path)", "open"),
        ("python", "def outer(size):\n  def $0f(): pass", "size"),
        ("python", "class A:\n  def g(self): self.size = 1\n  def $0f(self): pass", "size"),
        ("javascript", "import { load } from 'x'; function $0f() {}", "load"),
        ("javascript", "const a = { size: 1, $0f() {} }", "size"),
        ("javascript", "A.prototype.load = 1; A.prototype.$0f = function () {}", "load"),
        ("typescript", "class A { size = 1; $0f() {} }", "size"),
        ("go", "package p\nfunc (a A) size() {}\nfunc (b *A) $0f() {}", "size"),
        ("go", "package p\ntype A struct{ size int }\nfunc (a *A) $0f() {}", "size"),
        ("go", "package p\ntype size int\nfunc $0f() {}", "size"),
        ("ruby", "class A\n  attr_reader :size\n  def $0f; end\nend", "size"),
        ("ruby", "class A\n  def size?; end\n  def $0f?; end\nend", "size"),
        ("java", "class A { int size(int a) {} int $0f() {} }", "size"),
    ],
)
def test_keywords_stutter_and_taken_names_are_not_offered(language, text, words):
    assert len(offered(language, text, words, "other")) == 1


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "def $0size(): return size()"),
        ("python", "def size(): pass\nclass A:\n  def $0f(self): return size()"),
        ("python", "def $0f(x):\n  size = x.size()  # size"),
        ("javascript", "class A { size() {} } class B { $0f() {} }"),
        ("go", "package p\nfunc (a A) size() {}\nfunc (b B) $0f() {}"),
        ("ruby", "class A\n  def size; end\n  def self.$0f; end\nend"),
        ("java", "class A { int size; int $0f() { return size; } }"),
    ],
)
def test_a_name_from_another_scope_is_offered(language, text):
    assert offered(language, text, "size") == ["size"]


def test_a_go_name_is_taken_in_the_whole_package(tmp_path):
    (tmp_path / "other.go").write_text("package p\nfunc size() {}\nfunc (a A) load() {}\n")
    function = pointed("go", "package p\nfunc $0f() {}", tmp_path / "own.go")
    (found,) = suggest_names([function], Says("size", "load"), 5, Project(tmp_path, Settings()))
    assert [s.name for s in found] == ["load"]
    elsewhere = Project(tmp_path / "elsewhere", Settings())
    assert len(suggest_names([function], Says("size", "load"), 5, elsewhere)[0]) == 2


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", "class A:\n  def $0__len__(self): pass"),
        ("javascript", "class A { $0constructor() {} }"),
        ("go", "package p\nfunc $0init() {}"),
        ("ruby", "def $0<=>(other); end"),
        ("ruby", "def $0[]=(key, value); end"),
        ("ruby", "def $0initialize; end"),
        ("java", "class A { $0A() {} }"),
    ],
)
def test_none_where_the_language_fixes_the_name(language, text):
    assert offered(language, text, "size") == []
    assert not is_nameable(pointed(language, text))


def test_a_call_site_tips_the_choice():
    text = "def $0f(a): return g(a)\n\n{} = f(1)\nwidth, height = 1, 2\n"
    for word in ("width", "height"):
        assert (
            offered("python", text.format(f"x.{word}"), "get width", "get height")[0]
            == f"get_{word}"
        )


def test_a_comment_informs_the_model_without_giving_the_name_away():
    says = Says("size")
    suggest_names([pointed("go", "package p\n// Count adds up the rows.\nfunc $0Count() {}")], says)
    assert says.requests[0].summary == "adds up the rows"


def test_suggestions_do_not_depend_on_the_present_name(model):
    text = "def {0}(text):\n    return json.loads(text)\n\ndef main():\n    config = {0}(read())\n"

    def suggestions(name):
        function = find_functions(Source.parse(text.format(name), "python"))[0]
        return suggest_names([function], model)[0]

    assert suggestions("parse_json") == suggestions("zebra")
    assert 0.1 < sum(s.confidence for s in suggestions("zebra")) < 1


def test_advice_keeps_unsure_names_out():
    function = pointed("python", "def $0load(): pass")
    sure, unsure, own = Suggestion("read", 0.5), Suggestion("fetch", 0.04), Suggestion("load", 0.4)
    assert advise(function, [sure, unsure]).better == [sure]
    assert not advise(function, [sure, unsure]).fits
    assert advise(function, [sure, own, unsure]).fits
    assert advise(function, []).better == []


def test_swapped_names_are_suspicious(model):
    text = """
class Inventory:
    def {}(self):
        return len(self.items) == 0

    def {}(self, item):
        self.items.append(item)
"""

    def flagged(*names):
        functions = find_functions(codegloss.parse(text.format(*names), "python"))
        return {suspicion.function.name for suspicion in find_suspicious(functions, model)}

    assert flagged("is_empty", "add_item") == set()
    assert flagged("add_item", "is_empty") == {"add_item", "is_empty"}
