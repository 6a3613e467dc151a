import argparse
from pathlib import Path

import pytest

from codegloss_cli import targets
from core.test_project import make


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make(tmp_path, {"codegloss.toml": 'exclude = ["pkg/outer.py"]', "top.py": ""})
    make(tmp_path, {"pkg/codegloss.toml": 'style = "numpy"\nexclude = ["old/", "middle.py"]'})
    inside = ["lib.py", "outer.py", "deep/a.py", "old/a.py", "own/a.py", "own/middle.py"]
    make(tmp_path / "pkg", {**dict.fromkeys(inside, ""), "own/.git": ""})


def find(*words, root=None):
    """Each file with its style, and what was reported."""
    args, told = argparse.Namespace(targets=words, root=root, model=None, device=None), []
    found = targets.find_targets(args, {}, told.append)
    return {str(t.path): "".join(t.project.settings.style) for t in found}, list(map(str, told))


def test_a_file_has_the_same_project_however_it_is_reached():
    styles = {"pkg/deep/a.py": "numpy", "pkg/lib.py": "numpy", "pkg/own/a.py": "", "top.py": ""}
    assert find(".") == find(*styles) == (styles, [])
    Path("link.py").symlink_to("pkg/lib.py")
    assert find("link.py") == ({"link.py": "numpy"}, [])


def test_a_given_root_overrides_nested_settings():
    styles, _ = find(".", root=Path())
    assert styles["pkg/lib.py"] == styles["pkg/old/a.py"] == ""


def test_a_bad_nested_setting_stops_only_its_project():
    Path("pkg/codegloss.toml").write_text("stile = 1")
    styles, told = find(".")
    assert list(styles) == ["top.py"]
    assert "unknown setting 'stile'" in told[0]


@pytest.mark.parametrize("place", ["a.py:12", "a.py:12:5", "a.py:12:", "a.py:12:5:"])
def test_a_compilers_place_is_a_target(place):
    assert targets.split_line(place) == (Path("a.py"), 12)


def test_patterns_are_expanded_where_the_shell_does_not(monkeypatch):
    make(Path(), {"[id]/a.py": ""})
    assert find("*.py")[1] == ["*.py: No such file or directory"]
    monkeypatch.setattr(targets, "_SHELL_EXPANDS", False)
    styles, told = find("*.py", "[id]/?.py", "*.go")
    assert (list(styles), len(told)) == (["top.py", "[id]/a.py"], 1)
