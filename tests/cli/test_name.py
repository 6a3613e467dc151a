import json
import subprocess
import sys

import pytest

from codegloss_cli.main import main

TEXT = """\
class Basket:
    def __init__(self):
        self.items = []

    def is_empty(self):
        return len(self.items) == 0

    def f(self, item):
        self.items.append(item)
"""


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "basket.py").write_text(TEXT)


def test_plain_output_shows_what_is_worth_showing(capsys):
    assert main(["name", "."]) == 0
    first, second = capsys.readouterr().out.splitlines()
    assert first.startswith("basket.py:5: is_empty: fits")
    assert second.startswith("basket.py:8: f: a")


def test_json_gives_five_names_for_a_line_inside_the_function(capsys):
    assert main(["name", "basket.py:9", "basket.py:3", "--json"]) == 0
    method, constructor = map(json.loads, capsys.readouterr().out.splitlines())
    assert (method["path"], method["line"], method["name"]) == ("basket.py", 8, "f")
    confidences = [suggestion["confidence"] for suggestion in method["suggestions"]]
    assert len(confidences) == 5
    assert confidences == sorted(confidences, reverse=True)
    assert constructor["suggestions"] == []


def test_a_bad_target_is_reported_and_the_others_are_done(capsys):
    assert main(["name", "missing.py", "basket.py:99", "basket.py:5", "--top", "2"]) == 2
    out, err = capsys.readouterr()
    assert out.startswith("basket.py:5: is_empty: ")
    assert out.count("%") == 2
    assert "missing.py: No such file" in err
    assert "basket.py:99: no function at this line" in err


def test_suspicious_lists_only_misleading_names_the_worst_first(tmp_path, capsys):
    swapped = TEXT.replace("is_empty", "add_item").replace(" f(", " is_empty(")
    (tmp_path / "swapped.py").write_text(swapped)
    (tmp_path / "basket.py").write_text(TEXT.replace(" f(", " add_item("))
    assert main(["name", ".", "--suspicious", "--json"]) == 0
    worst, other = map(json.loads, capsys.readouterr().out.splitlines())
    assert worst["path"] == other["path"] == "swapped.py"
    assert worst["suspicion"] >= other["suspicion"] > 0


def test_worker_processes_give_the_same_answers_in_order(tmp_path, capsys):
    paths = [f"copy{number}/basket.py" for number in range(6)]
    for path in map(tmp_path.joinpath, paths):
        path.parent.mkdir()
        path.write_text(TEXT)
    command = [sys.executable, "-m", "codegloss_cli", "name", "--json", *paths]
    together = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    for path in paths:
        main(["name", "--json", path])
    assert together == capsys.readouterr().out


def test_version(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out.startswith("codegloss 0.")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("empty", "found no source files"),
        ("plain.py", "no suggestion is worth showing"),
        ("plain.py --json", "found no function"),
        ("plain.py --suspicious", "no name looks misleading"),
    ],
)
def test_an_empty_answer_is_explained(tmp_path, capsys, words, said):
    (tmp_path / "empty").mkdir()
    (tmp_path / "plain.py").write_text("x = 1\n")
    assert main(["name", *words.split()]) == 0
    out, err = capsys.readouterr()
    assert not out and said in err


def test_only_a_fixed_name_is_blamed_on_the_language(monkeypatch, capsys):
    monkeypatch.setattr("codegloss.names.suggest.options_for", lambda *_: [])
    assert main(["name", "basket.py:2", "basket.py:8"]) == 0
    fixed, free = capsys.readouterr().out.splitlines()
    assert fixed.endswith("the language fixes this name")
    assert free.endswith("found no usable name")
