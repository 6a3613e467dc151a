"""Whatever goes wrong is one line and exit code 2, never the 1 that means "found work"."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from codegloss_cli.commands import name
from codegloss_cli.main import main
from core.unprivileged import open_folder, unprivileged

CODE = "def f(a):\n    return a\n"


def shell(line, folder):
    (folder / "a.py").write_text(CODE)
    line = line.replace("codegloss", f"{shlex.quote(sys.executable)} -m codegloss_cli")
    return subprocess.run(line, shell=True, cwd=folder, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ln -s b.py b.py; codegloss doc b.py --force-exclude", "symbolic links"),
        ("ln -s b b; codegloss finetune b --remove", "not a folder"),
        ("codegloss doc a.py --check >/dev/full", "No space left"),
        ("codegloss --version >/dev/full", "No space left"),
        ("codegloss doc a.py --check >&-", "Bad file descriptor"),
        ("mkdir d; cd d; rmdir ../d; codegloss doc .", "No such file"),
        ("d=$PWD; mkdir d; cd d; rmdir ../d; codegloss doc $d/a.py", "the current folder: No such"),
        ("codegloss name a.py --model '~no one/x'", "not a model folder"),
    ],
)
def test_one_line_and_exit_code_2(tmp_path, line, cause):
    done = shell(line, tmp_path)
    assert done.returncode == 2
    assert done.stderr.startswith("codegloss: ") and cause in done.stderr.splitlines()[0]
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr


@pytest.mark.parametrize(("redirect", "status"), [("2>&-", 1), ("2>/dev/full", 2)])
def test_results_do_not_need_stderr(tmp_path, redirect, status):
    done = shell(f"codegloss doc a.py --check {redirect}", tmp_path)
    assert (done.returncode, done.stdout.count("\n")) == (status, 1)


@pytest.mark.parametrize(
    ("closed", "target", "is_rest_done"),
    [("d", "d", True), ("d", ".", True), ("d", "d/b.py", True), ("pyproject.toml", ".", False)],
)
def test_what_cannot_be_read_is_named(monkeypatch, capfd, closed, target, is_rest_done):
    with open_folder() as folder, monkeypatch.context() as patch:
        patch.chdir(folder)
        Path("d").mkdir()
        for file, text in {"a.py": CODE, "d/b.py": CODE, "pyproject.toml": ""}.items():
            Path(file).write_text(text)
        assert main(["doc", "--check", "."]) == 1
        capfd.readouterr()
        Path(closed).chmod(0)
        with unprivileged():
            assert main(["doc", "--check", target, "a.py"]) == 2
    out, err = capfd.readouterr()
    assert closed in err and err.count("Permission denied") == 1 and "Traceback" not in err
    assert out.startswith("a.py:1: ") == is_rest_done


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [(KeyboardInterrupt, 130, "interrupted"), (ZeroDivisionError, 2, "internal error\nTraceback")],
)
def test_a_command_that_is_cut_short_says_so(monkeypatch, capsys, error, status, said):
    def run(args):
        raise error

    monkeypatch.setattr(name, "run", run)
    assert main(["name", "."]) == status
    assert capsys.readouterr().err.startswith(f"codegloss: {said}")
