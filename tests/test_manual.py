"""What the manual prints must work as printed."""

import re
import shlex
import subprocess
import tomllib
from pathlib import Path

import pytest

from codegloss.workspace.settings import Settings
from codegloss_cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CART = "def f(prices, tax):\n    return sum(prices) * (1 + tax)\n"


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


COMMANDS = [
    line
    for page in PAGES
    for block in blocks(page, "sh")
    for line in block.splitlines()
    if re.match(r"codegloss (name|doc|rename) ", line) and "--model" not in line
]


@pytest.mark.parametrize("command", COMMANDS)
def test_commands(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    words = shlex.split(command, comments=True)[1:]
    path, _, line = words[1].partition(":")
    file = Path(path) if Path(path).suffix else Path(path, "cart.py")
    text = "\n" * (int(line or 1) - 1) + CART
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    assert main(words) == ("--check" in words), capsys.readouterr().err
    assert (file.read_text() != text) == ("--write" in words)


def test_the_opening_example(tmp_path):
    lines = blocks(ROOT / "README.md", "diff")[0].splitlines(keepends=True)
    file = tmp_path / "shop.py"
    file.write_text("".join(line[1:] for line in lines if line[0] != "+"))
    assert main(["doc", str(file), "--root", str(tmp_path), "--write"]) == 0
    assert file.read_text() == "".join(line[1:] for line in lines)


def test_the_api_example(capsys):
    (example,) = blocks(ROOT / "docs/api.md", "python")
    exec(example)
    assert "Parameters\n    ----------" in capsys.readouterr().out


def test_the_settings_example():
    (example,) = blocks(ROOT / "docs/command-line.md", "toml")
    assert Settings().updated(tomllib.loads(example), "the manual", trusted=False).document_private


def test_the_demo_prints_names_and_a_diff():
    shown = subprocess.check_output([ROOT / "scripts/demo"], text=True)
    assert re.search(r"(?m)^\S+:\d+: \w+: \w+ \d+%", shown)
    assert re.search(r"(?m)^\+ +:param \w+: \w|^\+ +Args:", shown)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / target).exists(), target
