"""A language is a folder: the code knows none, and a new folder is enough."""

import ast
import os
import re
import shutil
import subprocess
import sys
from dataclasses import is_dataclass
from functools import partial
from pathlib import Path

import pytest

import codegloss
from codegloss.errors import SourceError
from codegloss.languages import all_languages
from codegloss.languages.schema import NameRules
from codegloss.languages.tables import Pattern, load_table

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
    paths = [
        p
        for part in ("syntax", "comments", "prose", "names")
        for p in (PACKAGE / part).rglob("*.py")
    ]
    found = []
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Compare) and ast.unparse(node.left).endswith(".type"):
                found += [(path.name, text) for text in literals_in(node.comparators[0])]
            elif isinstance(node, ast.Constant) and node.value in unmistakable:
                found.append((path.name, node.value))
    assert found == []


def patterns_in(value):
    if isinstance(value, Pattern):
        yield value
    elif is_dataclass(value) or isinstance(value, dict):
        for inner in (value if isinstance(value, dict) else vars(value)).values():
            yield from patterns_in(inner)


@pytest.mark.parametrize("language", all_languages(), ids=lambda language: language.editor_ids[0])
def test_every_table_loads_and_every_pattern_and_query_compiles(language):
    tables = language.rules, language.facts, language.docs, language.names
    patterns = [pattern.compiled for table in tables for pattern in patterns_in(table)]
    assert len(patterns) > 20
    for query in (PACKAGE / "languages" / language.name).glob("*.scm"):
        assert language.query(query.stem).pattern_count


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("case = 'snake'\nscope = []", "unknown key 'scope'; did you mean 'scopes'"),
        ("fixed = 'a'", "lacks the key 'case'"),
        ("case = 'snake'\nscopes = 'block'", "scopes: expected tuple, not 'block'"),
        ("case = 'snake'\nmembers = { a = 1 }", "members: a: expected str, not 1"),
    ],
)
def test_a_bad_table_is_refused_with_its_file_and_key(tmp_path, text, said):
    (tmp_path / "names.toml").write_text(text)
    with pytest.raises(SourceError, match=f"names.toml: {said}"):
        load_table(NameRules, str(tmp_path), "names")


def python_with(files, folder):
    """Run Python in a folder, on a copy of the package that has these files among its languages."""
    copy = shutil.copytree(
        PACKAGE, folder / "lib/codegloss", ignore=shutil.ignore_patterns("*.pyc")
    )
    for name, text in files:
        (copy / "languages" / name).parent.mkdir(exist_ok=True)
        (copy / "languages" / name).write_text(text)
    env = os.environ | {"PYTHONPATH": str(copy.parent)}
    return lambda *words: subprocess.run(
        [sys.executable, *words], cwd=folder, env=env, capture_output=True, text=True
    )


SIGNATURES = """
import sys, codegloss
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.facts import facts_of
for each in find_functions(codegloss.read(sys.argv[1])):
    print(each.owner, each.name, *(one.name for one in facts_of(each).parameters))
"""
RUST = """//! A shop.
impl Cart {
    /// Empties it.
    #[inline]
    pub fn clear(&mut self) {}

    // Hot path.
    #[inline]
    pub fn total(&self, tax: u32) -> u32 {
        self.items.iter().map(|item| item.price).sum::<u32>() + tax
    }
}
"""


def test_the_manual_adds_a_language(tmp_path):
    files = re.findall(r"(?ms)^`(\w+/[\w.]+)`\n\n```\w+\n(.*?)^```", MANUAL.read_text("utf-8"))
    python = python_with(files, tmp_path)
    run = partial(python, "-m", "codegloss_cli")
    (tmp_path / "a.rs").write_text(RUST)
    assert python("-c", SIGNATURES, "a.rs").stdout == "Cart clear\nCart total tax\n"
    assert run("doc", "a.rs", "--check").stdout == "a.rs:9: `total` has no doc comment\n"
    assert re.match(r"a.rs:9: total: \w+ \d+%", run("name", "a.rs:9", "--top=1").stdout)
    refusal = run("rename", "a.rs:9", "sum").stderr
    assert refusal == "codegloss: not available in this language: it has no rust/rename.toml\n"
    assert run("doc", "a.rs", "--write", "--all").returncode == 0
    written = (tmp_path / "a.rs").read_text()
    assert re.sub(r"    /// [A-Z]\w+s .*\.\n(?=    // Hot)", "", written) == RUST != written
    assert run("doc", "a.rs", "--check").returncode == 0


def test_parameters_may_lie_anywhere_in_a_definition(tmp_path):
    files = {
        "cpp/language.toml": 'strings = []\nkeywords = ""\ngrammars = [{ extensions = [".cc"], '
        'function = "tree_sitter_cpp:language", editor_ids = ["cpp"] }]',
        "cpp/functions.scm": "(function_definition declarator: (function_declarator declarator: "
        "(qualified_identifier scope: (_) @owner name: (_) @name) parameters: (_) @parameters))"
        " @function",
        "cpp/facts.scm": "(return_statement) @return",
        "cpp/facts.toml": 'parameters = { parameter_declaration = "" }\n'
        'blocks = ["compound_statement"]',
    }
    (tmp_path / "a.cc").write_text("int Cart::total(int tax, int tip) { return tax + tip; }")
    assert (
        python_with(files.items(), tmp_path)("-c", SIGNATURES, "a.cc").stdout
        == "Cart total tax tip\n"
    )
