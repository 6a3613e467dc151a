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
    settings = {"style": "sphinx", "entries": "all"}
    assert codegloss.document(source, settings=settings) == TEXT  # nothing says what `f` is for
    documented = codegloss.document(source, unsure=True, settings=settings)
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


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda source: codegloss.check(source, 1, settings={"bad": 1}), "unknown setting 'bad'"),
        (lambda source: codegloss.check(source, settings={1: 1}), "unknown setting 1"),
        (lambda source: codegloss.suggest(source, top=-1), "'top' must be"),
        (lambda source: codegloss.suggest(source, settings={"model": "~no one/x"}), "not a model"),
        (lambda _: codegloss.parse("x = '\ud800'", "python"), "surrogate"),
        (lambda _: codegloss.parse("/*\n<<<<<<< a\n=======\n>>>>>>> b\n*/", "go"), "conflict"),
        (lambda _: codegloss.read("a\0.py"), "not a file name"),
        (lambda _: codegloss.read("\ud800.py"), "not a file name"),
    ],
)
def test_bad_input_is_a_codegloss_error(call, cause):
    with pytest.raises(codegloss.CodeglossError, match=cause):
        call(codegloss.parse(TEXT, "python"))


def test_every_public_name_can_be_imported():
    assert [getattr(codegloss, name).__name__ for name in codegloss.__all__] == codegloss.__all__


@pytest.fixture
def rename(tmp_path):
    (tmp_path / ".git").mkdir()
    (tmp_path / "a.py").write_text(TEXT, "utf-8-sig")
    (tmp_path / "b.py").write_text("from a import f\n")
    return codegloss.rename_function(codegloss.read(tmp_path / "a.py"), 1, "load")


def test_a_rename_can_be_written(tmp_path, rename):
    codegloss.write_rename(rename)
    assert (tmp_path / "a.py").read_text("utf-8").startswith("\ufeffdef load(")
    assert (tmp_path / "b.py").read_text() == "from a import load\n"


@pytest.mark.parametrize("name", ["a.py", "b.py"])
def test_a_rename_is_not_written_over_later_changes(tmp_path, rename, name):
    (tmp_path / name).write_text("x = 1\n")
    with pytest.raises(codegloss.SourceError, match=f"{name}: changed"):
        codegloss.write_rename(rename)
    assert not any(b"load" in path.read_bytes().split(b":")[0] for path in tmp_path.glob("*.py"))


def test_a_rename_without_a_journal_changes_nothing(tmp_path, rename, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "b.py"))
    with pytest.raises(codegloss.SourceError, match=r"nothing was changed: .*XDG_STATE_HOME"):
        codegloss.write_rename(rename)
    assert (tmp_path / "b.py").read_text() == "from a import f\n"
