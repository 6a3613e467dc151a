import json
import shutil

import pytest

from codegloss.workspace import files, journal
from codegloss_cli.main import main

OLD = {
    "a.py": "def calc(x):\n    return x\n",
    "b.py": "from a import calc\ncalc(1)\n",
    "c.py": "import a\na.calc(2)\n",
}
NEW = {name: text.replace("calc", "net") for name, text in OLD.items()}
RENAME = ["rename", "a.py:1", "net", "--write"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "user_state_path", lambda _: tmp_path / "state")
    (root := tmp_path / "project").mkdir()
    for name, text in OLD.items():
        (root / name).write_text(text)
    monkeypatch.chdir(root)
    return root


@pytest.fixture
def run(capsys):
    return lambda *words: (main(words), capsys.readouterr().err)


def contents(root):
    return {path.name: path.read_text() for path in root.iterdir()}


def cut_short(after, words=RENAME):
    replace, calls = files.replace_file, iter(range(9))

    def dying(*write):
        if next(calls) == after:
            raise KeyboardInterrupt
        replace(*write)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "replace_file", dying)
        assert main(words) == 130


def test_a_finished_write_leaves_nothing_to_do(project, run):
    assert run(*RENAME)[0] == 0
    assert (contents(project), journal.unfinished()) == (NEW, ([], []))
    assert run("rename", "--undo") == (2, f"codegloss: no rename was cut short in {project}\n")


def test_one_failure_undoes_the_rest(project, run):
    (project / "c.py").chmod(0o444)
    assert "c.py: read-only; no other file was changed" in run(*RENAME)[1]
    assert (contents(project), journal.unfinished()) == (OLD, ([], []))


@pytest.mark.parametrize("after", [0, 1, 2])
@pytest.mark.parametrize("action", ["--finish", "--undo", "--forget"])
def test_commands_only_report_it_until_the_user_decides(project, run, after, action):
    cut_short(after)
    left = contents(project)
    for _ in range(2):
        assert f"cut short, with {after} of its 3 files done" in run("doc", ".", "--check")[1]
        assert contents(project) == left
    (project / ".codegloss-x.tmp").write_text("import a\na.n")
    assert run("rename", action)[0] == 0
    assert contents(project) == {"--finish": NEW, "--undo": OLD, "--forget": left}[action]
    assert "cut short" not in run("doc", ".", "--check")[1]


def test_a_file_that_the_user_restored_is_not_done_again(project, run):
    cut_short(2)
    (project / "a.py").write_text(OLD["a.py"])
    run("doc", ".", "--check")
    assert contents(project) == OLD | {"b.py": NEW["b.py"]}


def test_finishing_analyses_the_project_as_it_is_now(project, run):
    cut_short(1)
    (project / "c.py").write_text("# mine\n" + OLD["c.py"])
    (project / "d.py").write_text(OLD["b.py"])
    assert run("rename", "--finish")[0] == 0
    assert contents(project) == NEW | {"c.py": "# mine\n" + NEW["c.py"], "d.py": NEW["b.py"]}


def test_finishing_may_be_refused_and_then_undoing_keeps_later_edits(project, run):
    cut_short(1)
    (project / "b.py").write_text(mine := OLD["b.py"] + "net = 1\n")
    assert run("rename", "--finish")[0] == 1
    assert contents(project) == OLD | {"a.py": NEW["a.py"], "b.py": mine}
    assert "b.py: changed since, so left as it is" in run("rename", "--undo")[1]
    assert contents(project) == OLD | {"b.py": mine}


@pytest.mark.parametrize("first", ["--finish", "--undo"])
@pytest.mark.parametrize(("then", "expected"), [("--finish", NEW), ("--undo", OLD)])
def test_a_recovery_may_be_cut_short_too(project, run, first, then, expected):
    cut_short(1 if first == "--finish" else 2)
    cut_short(1, ["rename", first])
    assert run("rename", then)[0] == 0
    assert (contents(project), journal.unfinished()) == (expected, ([], []))


def test_the_journal_outlasts_a_folder_that_is_away(project, run, tmp_path, monkeypatch):
    cut_short(1)
    monkeypatch.chdir(tmp_path)
    shutil.move(project, "away")
    assert "cut short" in run("doc", "away", "--check")[1]
    assert run("rename", "--undo")[0] == run("rename", "--finish")[0] == 2
    shutil.move("away", project)
    assert (run("rename", "--undo")[0], contents(project)) == (0, OLD)


def test_a_journal_without_its_request_can_be_undone(project, run, tmp_path):
    cut_short(2)
    (file,) = tmp_path.glob("state/journal/*.json")
    record = json.loads(file.read_text())
    file.write_text(json.dumps({key: record[key] for key in ("version", "title", "files")}))
    assert "undo it, then rename anew" in run("rename", "--finish")[1]
    assert (run("rename", "--undo")[0], contents(project)) == (0, OLD)


@pytest.mark.parametrize(
    ("record", "said"), [("{", "damaged"), ('{"version": 99}', "a newer codegloss")]
)
def test_a_journal_that_cannot_be_read_is_reported(project, run, tmp_path, record, said):
    run(*RENAME)
    (tmp_path / "state" / "journal" / "x.json").write_text(record)
    assert said in run("doc", ".", "--check")[1]
