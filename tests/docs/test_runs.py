"""A run writes what is sure and worth reading. Pointing, a flag or the project can ask for more."""

from pathlib import Path

import pytest

import codegloss
from codegloss.comments.habits import forget_projects
from codegloss_cli.main import main

SAVE = "def save_file(path, data):\n    if not data:\n        return\n    store(path, data)\n"
VAGUE = "def handle2(a):\n    g(a)\n    h(a)\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def written(text, *flags, name="a.py", others=None):
        monkeypatch.chdir(tmp_path)
        (tmp_path / ".git").mkdir(exist_ok=True)
        for file, content in {name: text, **(others or {})}.items():
            Path(file).write_text(content)
        forget_projects()
        assert main(["doc", name, "--write", *flags]) == 0
        return Path(name).read_text(), capsys.readouterr().err

    return written


def test_a_run_leaves_what_it_is_not_sure_of_and_lists_it(run):
    text, said = run(VAGUE)
    assert text == VAGUE
    assert "a.py:1: left alone: not sure what `handle2` does" in said
    assert "Left for a person: 1 function; --all" in said
    assert run(VAGUE, "--all")[0].count('"' * 3) == 2


def test_the_api_does_the_same():
    source = codegloss.parse(VAGUE, "python")
    assert codegloss.document(source) == VAGUE
    assert codegloss.document(source, unsure=True) != VAGUE != codegloss.document(source, 1)


def test_stale_entries_are_mended_even_where_the_summary_is_not_sure(run):
    text, _ = run("/** @param a - Mine. */\nfunction f2(a, b) { g(a); h(b) }\n", name="a.js")
    assert "@param b - " in text and "mplement" not in text


def test_a_section_of_filler_is_left_out(run):
    text, _ = run(SAVE)
    assert "Does nothing if `data` is falsy." in text and "Args:" not in text


def test_one_fact_among_fillers_becomes_a_sentence(run):
    text, _ = run("def save_file(path, data, mode=None):\n    store(path, data, mode or 'w')\n")
    assert "`mode` defaults to `'w'`." in text and "Args:" not in text


def test_a_section_that_tells_is_kept(run):
    text, _ = run("def save_file(mode=None):\n    store(mode or 'w')\n    log()\n")
    assert "Args:\n        mode: The mode. Defaults to `'w'`." in text


HABIT = 'def a(b):\n    """Go.\n\n    Args:\n        b: It.\n    """\n'


@pytest.mark.parametrize(
    ("flags", "others"),
    [
        (["--entries=all"], {}),
        (["--complete"], {}),
        ([], {"codegloss.toml": "entries = 'all'"}),
        ([], {"pyproject.toml": "[tool.ruff.lint]\nselect = ['E', 'DOC']"}),
        ([], {"setup.cfg": "[darglint]"}),
        ([], {"b.py": HABIT}),
    ],
)
def test_every_entry_is_written_where_it_is_wanted(run, flags, others):
    assert "path: The path" in run(SAVE, *flags, others=others)[0]


def test_a_class_that_lists_its_arguments_is_no_habit_of_functions(run):
    assert "Args:" not in run(SAVE, others={"b.py": HABIT.replace("def a(b)", "class A")})[0]


def test_the_setting_beats_the_habit(run):
    assert "Args:" not in run(SAVE, "--entries=useful", others={"b.py": HABIT})[0]


def test_java_wants_every_entry(run):
    text, _ = run("class A {\n  void saveFile(int size) { f(size); g(); }\n}\n", name="A.java")
    assert "@param size the size" in text


def test_go_has_its_facts_in_sentences_with_a_subject(run):
    code = (
        "package a\n\nfunc SaveFile(f *F, n int) {\n\tif f == nil {\n\t\treturn\n\t}\n\tg(f)\n}\n"
    )
    text, _ = run(code, name="a.go")
    assert "\n// It does nothing if f is nil. n is unused.\nfunc SaveFile" in text


@pytest.mark.parametrize(
    ("name", "code", "expected"),
    [
        (
            "a.rb",
            "def wipe_all\n  warn 'deprecated; call reset_rules'\n  g\nend\n",
            "# @deprecated Use `reset_rules` instead.",
        ),
        (
            "a.py",
            "@deprecated('use g_2')\ndef save_file(): g()\n",
            "It is deprecated, so use `g_2` instead.",
        ),
        ("A.java", "class A {\n  @Deprecated\n  void saveFile() { g(); }\n}\n", "* @deprecated "),
    ],
)
def test_a_deprecation_is_written_as_the_convention_has_it(run, name, code, expected):
    assert expected in run(code, "--all", name=name)[0]


def test_a_warning_alone_does_not_make_javac_deprecate_a_method(run):
    code = 'class A {\n  void saveFile() { log.warn("deprecated"); g(); }\n}\n'
    assert "@deprecated" not in run(code, name="A.java")[0]
