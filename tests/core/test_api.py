import pytest

import codegloss

TEXT = "def f(path):\n    with open(path) as file:\n        return json.load(file)\n"


def test_suggest():
    ((function, names),) = codegloss.suggest(codegloss.parse(TEXT, "python"), top=3).items()
    assert (function.name, function.line, len(names)) == ("f", 1, 3)
    assert "json" in names[0].name


def test_check_and_document():
    source = codegloss.parse(TEXT, "python")
    assert [finding.function.name for finding in codegloss.check(source)] == ["f"]
    documented = codegloss.document(source, settings={"style": "sphinx"})
    assert ":param path:" in documented
    assert codegloss.check(codegloss.parse(documented, "python")) == []


def test_rename_changes_nothing_on_disk(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "a.py").write_text(TEXT + "f('x')\n")
    (change,) = codegloss.rename_function(codegloss.read(tmp_path / "a.py"), 1, "load").changes
    assert [edit.text for edit in change.edits] == ["load", "load"]
    assert (tmp_path / "a.py").read_text().startswith("def f(")


def test_errors_share_a_base():
    with pytest.raises(codegloss.CodeglossError, match="the text:9: no function at this line"):
        codegloss.suggest(codegloss.parse(TEXT, "python"), 9)
