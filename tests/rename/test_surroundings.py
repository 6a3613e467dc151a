"""Users that a walk of the project alone would miss: above its root, ignored, or unlisted."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from codegloss.rename import RenameRefused, plan_rename, surroundings
from codegloss.workspace.git import tracked_files
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings
from codegloss_cli.main import main
from rename.harness import write_files

LIB = {"pkg/lib.py": "def $0calc(a): ...\n"}
USE = "from pkg.lib import calc\n"
GIT = {".git/HEAD": ""}
CLASS = {"pkg/lib.py": "class A:\n    def $0calc(self): ...\n"}
odd_names = pytest.mark.skipif(sys.platform != "linux", reason="names must be valid elsewhere")


def changed(folder, files, root="pkg"):
    function = write_files(folder, files)
    rename = plan_rename(function, "Net", Project(folder / root, Settings()))
    return {each.source.path.relative_to(folder).as_posix() for each in rename.changes}


def git(folder, *arguments):
    subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True)


@pytest.mark.parametrize(
    ("user", "text", "files"),
    [
        ("use.py", USE, LIB),
        ("app/use.py", USE, LIB | GIT),
        ("app/use.py", USE, LIB | {"pkg/__init__.py": ""}),
        ("app/use.py", USE, LIB | {"pyproject.toml": ""}),
        ("use.py", "import pkg; pkg.calc(1)", LIB | {"pkg/__init__.py": "from .lib import *"}),
        ("app/use.py", "from pkg.lib import A; A().calc()", CLASS | GIT),
        ("app/use.py", "import pkg.lib\nclass B(pkg.lib.A):\n def calc(self): ...", CLASS | GIT),
        (
            "app/use.js",
            "import { calc } from '../pkg/a.js'",
            {"pkg/a.js": "export function $0calc() {}", "package.json": "{}"},
        ),
        (
            "app/use.go",
            'package app\nimport "m/pkg"\nvar _ = pkg.Calc',
            {"pkg/a.go": "package pkg\nfunc $0Calc() {}", "go.mod": "module m"},
        ),
        (
            "app/use.rb",
            "A.new.calc",
            {"pkg/a.rb": "class A; def $0calc; end; end", "Gemfile": ""},
        ),
        (
            "app/Use.java",
            "class Use { int a = pkg.A.calc(); }",
            {"pkg/A.java": "package pkg; class A { static int $0calc() {} }", "pom.xml": ""},
        ),
    ],
)
def test_a_user_around_the_project_refuses(tmp_path, user, text, files):
    with pytest.raises(RenameRefused, match="also used outside the project") as caught:
        changed(tmp_path, {**files, user: text})
    assert {place.path for place in caught.value.places} == {Path("..", user)}
    assert user in changed(tmp_path, files, root=".")


@pytest.mark.parametrize(
    "files",
    [
        LIB | {"app/lib.py": "def calc(): ...", "app/use.py": "from lib import calc"},
        CLASS | {"use.py": "def f(x): x.calc()\nclass B:\n def calc(self): ..."},
        {"pkg/a.rb": "def $0calc; end", "b.rb": "def calc; end\ncalc"},
        LIB | {"use.py": USE, "pkg/.git/HEAD": ""},
        LIB | {"use.py": "calc(((", ".git/index": "damaged", "pkg/.git/HEAD": ""},
    ],
)
def test_namesakes_and_other_repositories_do_not_refuse(tmp_path, files):
    assert len(changed(tmp_path, files | GIT)) == 1


def test_a_huge_folder_is_passed_over_for_a_smaller_one(tmp_path, monkeypatch):
    monkeypatch.setattr(surroundings, "MAX_ENTRIES", 8)
    write_files(tmp_path, GIT | {f"{n}.py": "def $0f(): ...\n" + USE for n in range(9)})
    assert changed(tmp_path / "work", LIB)
    with pytest.raises(RenameRefused, match=r"--root \S*work"):
        changed(tmp_path / "work", LIB | {"use.py": USE})


def test_the_likely_user_is_found_among_many_namesakes(tmp_path):
    crowd = {f"app/{n}.py": "calc = 1" for n in range(2 * surroundings.MAX_PARSED)}
    with pytest.raises(RenameRefused, match=r"use\.py:1"):
        changed(tmp_path, LIB | GIT | crowd | {"app/use.py": USE})


def test_root_decides_what_is_renamed(tmp_path, monkeypatch, capsys):
    write_files(tmp_path, LIB | GIT | {"pkg/codegloss.toml": "", "use.py": USE})
    monkeypatch.chdir(tmp_path)
    command = ["rename", "pkg/lib.py:1", "net"]
    assert main([*command, "--write"]) == 1
    assert "../use.py:1" in capsys.readouterr().err
    assert main([*command, "--root", "pkg"]) == 0
    assert main([*command, "--write", "--root", "."]) == 0
    assert (tmp_path / "use.py").read_text() == "from pkg.lib import net\n"


@pytest.mark.parametrize(
    ("start", "then"),
    [
        ("-q", "--index-version=2"),
        ("-q", "--index-version=4"),
        ("-q", "--split-index"),
        ("--object-format=sha256", "--index-version=4"),
        ("--separate-git-dir=.hg", "--index-version=3"),
    ],
)
def test_an_ignored_file_is_renamed_if_git_tracks_it(tmp_path, start, then):
    tracked = ["gen/" + "a" * 140 + ".py", "gen/use.py", "node_modules/use.py"]
    files = LIB | dict.fromkeys([*tracked, "gen/loose.py"], USE) | {".gitignore": "gen/"}
    write_files(tmp_path, files)
    git(tmp_path, "init", start)
    git(tmp_path, "add", "-f", *tracked)
    git(tmp_path, "add", "--intent-to-add", "pkg")
    git(tmp_path, "update-index", then)
    assert {str(tmp_path / name) for name in tracked} <= set(tracked_files(tmp_path))
    assert changed(tmp_path, files, root=".") == {"pkg/lib.py", *tracked[:2]}


def test_a_damaged_index_refuses(tmp_path):
    with pytest.raises(RenameRefused, match=r"cannot be read \(\.git:1"):
        changed(tmp_path, LIB | {".git/index": "DIRC"}, root=".")


@odd_names
def test_a_name_that_is_not_utf_8_matters_only_for_source_code(tmp_path):
    odd = os.fsdecode(b"caf\xe9")
    harmless = {f"{odd}.txt": "", f"{odd}.go": "", f"{odd}/a.txt": "", "use.py": USE}
    assert changed(tmp_path, LIB | harmless, root=".") == {"pkg/lib.py", "use.py"}
    assert changed(tmp_path, LIB | GIT | {f"{odd}/b.py": "", "use.py": ""})
    with pytest.raises(RenameRefused, match=f"cannot be read .{odd}:1"):
        changed(tmp_path, LIB, root=".")


def test_reading_the_index_runs_no_program_of_the_repository(tmp_path):
    (tmp_path / "a.py").touch()
    git(tmp_path, "init", "-q")
    git(tmp_path, "add", "a.py")
    git(tmp_path, "config", "core.fsmonitor", "touch started #")
    assert tracked_files(tmp_path) == [str(tmp_path / "a.py")]
    assert not (tmp_path / "started").exists()
    git(tmp_path, "ls-files")
    assert (tmp_path / "started").exists()
