"""The measures, and the `evaluate` command."""

import math

import pytest

from codegloss.model.questions import Task
from codegloss.workspace.project import Project
from codegloss_train.evaluation.measures import name_scores, prose_scores
from codegloss_train.evaluation.on_project import BlindProject
from codegloss_train.evaluation.scores import Outcome, score

LIBRARY = '''def fetch_user(db, key):
    """Look up one account.

    Args:
        key: Which account to get.

    Returns:
        The account found.
    """
    if not key:
        return fetch_user(db, 1)
    return db.fetch_user(key)
'''
CALLER = "from store import fetch_user\n\naccount = fetch_user(db, 3)  # not fetch_users\n"


def test_name_scores_are_micro_averages_over_words():
    truths = ["parseHTTPDate", "size", "to_text"]
    found = name_scores(truths, [["parse_date", "parse http date"], ["size"], []])
    assert found == pytest.approx(
        {"precision": 100, "recall": 50, "f1": 200 / 3, "exact": 100 / 3, "top5": 200 / 3}
    )


def test_prose_scores_match_a_calculation_by_hand():
    # 7 and 5 tokens with their full stops; 4 words, 1 pair and no triple in common.
    found = prose_scores(["Return the size of a file"], ["returns the size file."])
    orders = (2 + 1) / (4 + 1) * (0 + 1) / (3 + 1) * (0 + 1) / (2 + 1)
    recall, precision = 4 / 7, 4 / 5
    stems = 5 / 7  # "returns" matches by its stem, making two chunks of five words
    assert found == pytest.approx(
        {
            "bleu": 100 * (4 / 5 * orders) ** 0.25 * math.exp(1 - 8 / 6),
            "bleu_add_one": 100 * (5 / 6 * orders) ** 0.25 * math.exp(1 - 7 / 5),
            "meteor": 100 * stems / (0.9 + 0.1 * stems) * (1 - 0.5 * (2 / 5) ** 3),
            "rouge_l": 100 * (1 + 1.2**2) * recall * precision / (recall + 1.2**2 * precision),
        }
    )


def test_no_answer_scores_nothing():
    assert set(prose_scores(["Return the size"], [""]).values()) == {0}


def test_languages_count_equally_beside_the_name_echo():
    right = Outcome(Task.SUMMARY, "go", "openTheDoor", "open the door", ["open the door"])
    wrong = Outcome(Task.SUMMARY, "ruby", "open_the_door", "open the door", [])
    go, ruby, mean = score([right, right, right, wrong])
    assert [row.measures["bleu"] for row in (go, ruby, mean)] == [100, 0, 50]
    assert mean.size == 4 and ruby.echo["bleu"] == 100


def test_the_bundled_model_is_scored_on_every_task(lessons, command, evaluate):
    scores = evaluate("--corpus", lessons.path, "--split", "train")
    assert {task: row["count"] for (task, _), row in scores.items()} == {
        "name": 6,
        "summary": 6,
        "param": 1,
        "returns": 1,
    }
    assert 10 < scores["name", "python"]["f1"] < 100  # the names are hidden from it
    status, out, err = command("evaluate", "--corpus", lessons.path)
    assert status == 0 and "name echo" in out and "the dev split" in err


@pytest.fixture
def project(tmp_path):
    (tmp_path / "store.py").write_text(LIBRARY)
    (tmp_path / "app.py").write_text(CALLER)
    return tmp_path


def test_the_answer_is_kept_out_of_the_whole_project(project):
    blind = BlindProject(Project.of(project, project), project)
    naming, describing = (
        {
            path.name: " ".join(data.decode().split())
            for path, data in blind.without_answer(case).items()
        }
        for case in blind.sample(set(Task), 10)
    )
    assert naming == {
        "store.py": "def xq(db, key): if not key: return xq(db, 1) return db.fetch_user(key)",
        "app.py": "from store import xq account = xq(db, 3) # not fetch_users",
    }
    assert describing == {"store.py": naming["store.py"].replace("xq", "fetch_user")}


def test_the_product_is_scored_on_a_project_that_stays_as_it_was(project, evaluate):
    scores = evaluate("--project", project)
    assert [task for task, _ in scores] == ["name", "summary", "param", "returns"]
    assert scores["name", "python"]["f1"] > 0 and scores["summary", "python"]["bleu"] < 100
    assert [(project / name).read_text() for name in ("store.py", "app.py")] == [LIBRARY, CALLER]
