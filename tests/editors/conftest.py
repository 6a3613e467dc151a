import os
import re
import shutil
import sys
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
TOOLS = REPOSITORY / ".tools" / "editors"


@pytest.fixture
def tool():
    """Find a program. Only outside CI is a missing one a reason to skip."""

    def find(name):
        if not (found := shutil.which(name, path=TOOLS / "bin") or shutil.which(name)):
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop(f"{name} is missing; run tests/editors/install-tools")
        return found

    return find


@pytest.fixture
def snippet():
    """The manual's code block in a language, exactly as printed."""
    page = (REPOSITORY / "docs" / "editors.md").read_text("utf-8")
    return lambda language: re.search(f"```{language}\n(.*?)```", page, re.DOTALL)[1]


@pytest.fixture
def environment(tmp_path):
    """A clean profile, with `codegloss` on PATH. The editor's settings go in `tmp_path/config`."""
    # Only this one program, or the other servers in its environment would add their actions.
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "codegloss").symlink_to(Path(sys.executable).with_name("codegloss"))
    kinds = ("config", "data", "state", "cache")
    return {
        **os.environ,
        **{f"XDG_{kind.upper()}_HOME": str(tmp_path / kind) for kind in kinds},
        "PATH": os.pathsep.join([str(tmp_path / "bin"), os.defpath]),
    }


@pytest.fixture
def project(tmp_path):
    """A badly named function, used in a second file after text that is wider in bytes."""
    root = tmp_path / "my project"
    (root / ".git").mkdir(parents=True)
    (root / "loader.py").write_text(
        "import json\n\n\ndef thing(path):\n"
        "    with open(path) as file:\n        return json.load(file)\n"
        "\n\ndef save_json(target, data):\n"
        "    with open(target, 'w') as file:\n        json.dump(data, file)\n"
    )
    (root / "main.py").write_text('from loader import thing\n\nprint("é😀", thing("a"))\n', "utf-8")
    return root


@pytest.fixture
def assert_renamed_and_documented(project):
    def check():
        loader = (project / "loader.py").read_text("utf-8")
        comment = r'"""\w.*\n\n    Reads the file at `path`.\n\n    Args:\n        path: \w'
        found = re.search(rf"def (\w+)\(path\):\n    {comment}", loader)
        assert found, loader
        assert found[1] != "thing"
        expected = f'from loader import {found[1]}\n\nprint("é😀", {found[1]}("a"))\n'
        assert (project / "main.py").read_text("utf-8") == expected

    return check
