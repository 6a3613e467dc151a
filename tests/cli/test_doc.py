import json
import subprocess
import sys

import pytest

from codegloss_cli.commands import doc
from codegloss_cli.main import main
from docs.harness import fixed_prose

SOURCE = '''\
def area(width):
    return width


def _hidden():
    pass


def brief(size):
    """Go."""


def stale(new):
    """Go.

    Args:
        old: Kept.
    """
'''


def write_with(monkeypatch, writer):
    monkeypatch.setattr("codegloss.comments.write.writer_for", lambda _: writer)


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    """Runs `codegloss doc` in a project that holds `a.py`; gives status, stdout and stderr."""
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    (tmp_path / "a.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)
    write_with(monkeypatch, fixed_prose)
    return lambda *words: (main(["doc", *words]), *capfd.readouterr())


def test_the_diff_is_what_write_does(run, tmp_path):
    status, diff, _ = run(".")
    assert (status, (tmp_path / "a.py").read_text()) == (0, SOURCE)
    assert run(".", "--write") == (
        0,
        "",
        "codegloss: a.py:13: `stale` has a stale doc comment: `old` is now `new`\n"
        "Comments written: 1 new and 1 updated in 1 file.\n",
    )
    written = (tmp_path / "a.py").read_text()
    assert "width: The width." in written and "new: Kept." in written
    assert "size:" not in written and "_hidden():\n    pass" in written
    assert run(".")[:2] == (0, "")
    subprocess.run(["git", "apply", "-R"], input=diff.encode(), check=True)
    assert (tmp_path / "a.py").read_text() == SOURCE


def test_check_lists_work_with_coverage(run):
    assert run(".", "--check") == (
        1,
        "a.py:1: `area` has no doc comment\n"
        "a.py:13: `stale` has a stale doc comment: `old` is now `new`\n",
        "2 of 3 functions documented (66.6%), 1 missing, 1 stale.\n",
    )
    run(".", "--write")
    assert run(".", "--check") == (0, "", "3 of 3 functions documented (100%).\n")
    assert "`brief` has a doc comment that lacks `size`" in run(".", "--check", "--complete")[1]


def test_check_imports_no_model(run):
    code = (
        "import sys; from codegloss_cli.main import main; main(['doc', '.', '--check']);"
        "sys.exit(', '.join({'numpy', 'onnxruntime', 'tokenizers'} & set(sys.modules)) or 0)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.returncode, done.stdout.count("\n")) == (0, 2), done.stderr


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["a.py:6"], '+    """Do the work."""'),
        (["a.py", "--include", "private"], '+    """Do the work."""'),
        (["a.py:9"], "+        size: The size."),
        (["a.py", "--complete"], "+        size: The size."),
        (["a.py:1", "--style", "sphinx"], "+    :param width: The width."),
        (["a.py:1", "--mood", "descriptive"], '+    """Does the work.'),
    ],
)
def test_a_line_or_a_flag_widens_the_run(run, words, expected):
    assert expected not in run("a.py")[1].split("\n")
    assert expected in run(*words)[1].split("\n")


def test_json_answers_for_a_documented_function_too(run):
    status, out, err = run("a.py:10", "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {
        "path": "a.py",
        "line": 9,
        "name": "brief",
        "summary": "Do the work.",
        "sure": True,
        "params": {"size": "The size."},
        "returns": "",
        "comment": '"""Do the work.\n\n    Args:\n        size: The size.\n    """',
        "sentences": [
            {"part": "summary", "name": "", "text": "Do the work.", "source": "model"},
            {"part": "param", "name": "size", "text": "The size.", "source": "model"},
        ],
    }


def test_bom_encoding_line_endings_mode_and_symlink_survive(run, tmp_path):
    texts = {
        "bom.js": b"\xef\xbb\xbffunction f() {}\r\n",
        "latin.py": b"# coding: latin-1\ndef f(\xe9):\n    pass\n",
    }
    for name, data in texts.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "latin.py").chmod(0o750)
    (tmp_path / "link.py").symlink_to("latin.py")
    assert run("bom.js", "link.py", "--write")[0] == 0
    assert (
        (tmp_path / "bom.js").read_bytes().startswith(b"\xef\xbb\xbf/**\r\n * Does the work.\r\n")
    )
    assert b"\xe9: The \xe9.\n" in (tmp_path / "latin.py").read_bytes()
    assert (tmp_path / "link.py").is_symlink()
    assert (tmp_path / "latin.py").stat().st_mode & 0o777 == 0o750


def test_a_file_that_changes_meanwhile_is_left_alone(run, tmp_path, monkeypatch):
    def meddle(requests):
        (tmp_path / "a.py").write_text("typed = 1\n")
        return fixed_prose(requests)

    write_with(monkeypatch, meddle)
    status, _, err = run("a.py", "--write")
    assert (status, (tmp_path / "a.py").read_text()) == (2, "typed = 1\n")
    assert "changed while codegloss was working" in err


def test_a_bad_target_fails_and_the_others_are_done(run, tmp_path):
    (tmp_path / "b.py").write_text("def f(a, 1 2):\n    pass\n")
    status, out, err = run("gone.py", "b.py:1", "a.py:1")
    assert status == 2 and "width: The width." in out
    assert "gone.py: No such file" in err and "b.py:1: left alone: `f` has a syntax error" in err


def test_force_exclude_skips_what_a_hook_passes_but_the_project_excludes(run, tmp_path):
    (tmp_path / "codegloss.toml").write_text('exclude = ["a.py"]\n')
    (tmp_path / "made.py").write_text("# Generated by a tool. Do not edit.\ndef f(): ...\n")
    assert run("a.py", "made.py", "--check")[1].count("\n") == 3
    assert run("a.py", "made.py", "--check", "--force-exclude")[:2] == (0, "")


def test_a_diff_of_files_outside_applies_where_it_says(tmp_path, monkeypatch, capsysbinary):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.py").write_text("def area(width):\n    return width\n")
    (tmp_path / "here/link.py").symlink_to("a.py")
    monkeypatch.chdir(tmp_path / "here")
    assert main(["doc", "a.py", "link.py", "../there/a.py"]) == 0
    diff, said = capsysbinary.readouterr()
    assert f"paths start at {tmp_path}\n" in said.decode()
    subprocess.run(["git", "apply"], input=diff, cwd=tmp_path, check=True)
    assert main(["doc", "--check", ".", "../there"]) == 0


def test_what_a_run_could_hide_is_said(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "broken.py").write_text("x = 1\ndef broken(a:\n  return (")
    (tmp_path / "stale.py").write_text(SOURCE)
    (tmp_path / "test_a.py").write_text("def test_area():\n    pass\n")
    assert main(["doc", ".", "test_a.py"]) == 0
    diff, said = capsys.readouterr()
    assert "+++ b/test_a.py" in diff
    assert "broken.py:3: cannot parse this" in said
    assert "`old` is now `new`" in said


@pytest.mark.parametrize(
    ("decorator", "is_help"),
    [
        ("@click.command()", True),
        ("@cli.group(chain=True)\n@click.pass_context", True),
        ("@app.cli.command('go')", True),
        ("@app.callback()", True),
        ("@app.callback(Output('a'))", False),
        ("@commands.checked", False),
    ],
)
def test_a_command_gets_only_a_summary(run, tmp_path, decorator, is_help):
    (tmp_path / "b.py").write_text(f"{decorator}\ndef greet(name):\n    return name\n")
    run("b.py", "--write")
    assert ('"""Do the work."""' in (tmp_path / "b.py").read_text()) == is_help
    assert run("b.py", "--check", "--complete")[0] == 0


def test_a_style_that_no_file_can_take_is_said(run):
    status, diff, said = run(".", "--style", "jsdoc", "--style", "sphinx")
    assert status == 0 and ":param width:" in diff
    assert said.count("no effect") == 1
    assert "--style jsdoc has no effect: these files take google, numpy, sphinx\n" in said


@pytest.mark.parametrize("held_bytes", [1, 1 << 20])
def test_no_file_is_written_while_another_may_read_it(run, tmp_path, monkeypatch, held_bytes):
    def peek(requests):
        assert (tmp_path / "a.py").read_text() == SOURCE
        return fixed_prose(requests)

    write_with(monkeypatch, peek)
    monkeypatch.setattr(doc, "_HELD_BYTES", held_bytes)
    (tmp_path / "b.py").write_text("def go():\n    pass\n")
    assert run(".", "--write")[0] == 0
    assert "width: The width." in (tmp_path / "a.py").read_text()
    assert (tmp_path / "b.py").read_text() == 'def go():\n    """Do the work."""\n    pass\n'


def test_a_run_lists_what_it_would_remove_and_prune_removes_it(run, tmp_path):
    text = 'def f(a):\n    """Go.\n\n    Args:\n        a: One.\n        old: Mine.\n    """\n'
    (tmp_path / "a.py").write_text(text)
    status, _, err = run("a.py", "--write")
    assert (status, (tmp_path / "a.py").read_text()) == (0, text)
    assert "a.py:1: kept what `f` says of `old`; --prune removes it" in err
    assert run("a.py", "--check")[0] == 1
    assert run("a.py", "--write", "--prune")[0] == 0
    assert (tmp_path / "a.py").read_text() == text.replace("        old: Mine.\n", "")


def test_a_run_says_what_it_leaves_to_the_program_and_a_check_agrees(run, tmp_path):
    (tmp_path / "a.py").write_text("def f(): ...\nprint(f.__doc__)\n")
    status, out, err = run("a.py")
    assert (status, out) == (0, "")
    assert "a.py:1: left alone: the program reads the docstring of `f`" in err
    assert run("a.py", "--check")[0] == 0
