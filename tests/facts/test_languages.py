"""A language is a folder: the code knows none, and a new folder is enough."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import codegloss
from codegloss.languages import all_languages

PACKAGE = Path(codegloss.__file__).parent
MANUAL = Path(__file__).parents[2] / "docs/languages.md"


def node_types(language):
    grammar = language.grammar
    kinds = filter(grammar.node_kind_is_named, range(grammar.node_kind_count))
    return set(map(grammar.node_kind_for_id, kinds))


def literals_in(node):
    """Strings in an expression, less the keys that it looks up."""
    if isinstance(node, ast.Constant):
        return [node.value]
    return [one for part in getattr(node, "elts", ()) for one in literals_in(part)]


def test_the_code_names_no_node_type_and_no_language():
    known = {kind for language in all_languages() for kind in node_types(language)}
    unmistakable = {kind for kind in known if "_" in kind.strip("_")} - {"type_parameters"}
    unmistakable |= {language.name for language in all_languages()}
    paths = [p for part in ("facts", "docs", "prose") for p in (PACKAGE / part).rglob("*.py")]
    found = []
    for path in [*paths, PACKAGE / "functions.py"]:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Compare) and ast.unparse(node.left).endswith(".type"):
                found += [(path.name, text) for text in literals_in(node.comparators[0])]
            elif isinstance(node, ast.Constant) and node.value in unmistakable:
                found.append((path.name, node.value))
    assert found == []


@pytest.mark.parametrize("language", all_languages(), ids=lambda language: language.editor_ids[0])
def test_every_key_of_facts_is_explained(language):
    explained = re.findall(r"\w+", (PACKAGE / "languages/common/facts.toml").read_text("utf-8"))
    assert set(language.table("facts")) - {"inherits"} <= set(explained)


def test_the_manual_adds_a_language(tmp_path):
    """Its files go into a copy of the package, and nothing else changes."""
    copy = shutil.copytree(
        PACKAGE, tmp_path / "lib/codegloss", ignore=shutil.ignore_patterns("*.pyc")
    )
    page = MANUAL.read_text("utf-8")
    for name, text in re.findall(r"(?ms)^`(\w+/[\w.]+)`\n\n```\w+\n(.*?)^```", page):
        (copy / "languages" / name).parent.mkdir(exist_ok=True)
        (copy / "languages" / name).write_text(text)
    (tmp_path / "a.groovy").write_text(
        "class Shop {\n"
        "  int total(int price, int... extras) {\n"
        "    if (price < 0) throw new BadPrice();\n"
        "    return price + extras.length;\n"
        "  }\n"
        "  /** @param old gone */\n"
        "  void clear() {}\n"
        "  private void hidden() {}\n"
        "}\n"
    )

    def run(*words):
        command = [sys.executable, "-m", "codegloss_cli", *words]
        env = os.environ | {"PYTHONPATH": str(copy.parent)}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    assert run("doc", "a.groovy", "--check").stdout == (
        "a.groovy:2: `total` has no doc comment\n"
        "a.groovy:7: `clear` has a stale doc comment: `old` is not a parameter\n"
    )
    assert re.match(r"a.groovy:2: total: \w+ \d+%", run("name", "a.groovy:2").stdout)
    refusal = run("rename", "a.groovy:2", "sum").stderr
    assert refusal == "codegloss: not available in this language: it has no groovy/rename.toml\n"
    assert run("doc", "a.groovy", "--write").returncode == 0
    written = (tmp_path / "a.groovy").read_text()
    assert re.findall(r"@param \w+|@return|@throws.*", written) == [
        "@param price",
        "@param extras",
        "@return",
        "@throws BadPrice if {@code price < 0}",
    ]
    assert run("doc", "a.groovy", "--check").returncode == 0
