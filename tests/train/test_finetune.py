"""Tuning the bundled model to a project."""

import json

import pytest
import torch

from codegloss.model.gloss.weights import quantise
from codegloss.model.tuned import tuned_folder
from codegloss_train import finetune
from codegloss_train.finetune import Quality, round_at_random


@pytest.fixture
def project(module, tmp_path):
    """Its names all open with a word that no model would guess."""
    root = tmp_path / "project"
    (root / ".git").mkdir(parents=True)
    for number in range(11):
        (root / f"m{number}.py").write_text(module(number, 1, "zebra_{}_{}"))
    return root


@pytest.fixture
def quick(monkeypatch):
    monkeypatch.setattr(finetune, "FEWEST_HELD_OUT", 2)
    plan = finetune.GlossPlan(steps=1, examples=4, parts=1, rate=3e-4, warmup=1, masking=0)
    monkeypatch.setattr(finetune, "_PLAN", plan)


def test_a_better_model_serves_its_project_until_it_is_removed(project, quick, command):
    def first_name():
        _, out, err = command("name", project / "m0.py", "--json", "--device", "cpu")
        return json.loads(out)["suggestions"][0]["name"], err

    files, before = sorted(project.rglob("*")), first_name()
    status, out, err = command("finetune", project, "--steps", 10, "--device", "cpu")
    assert status == 0 and f"kept in {tuned_folder(project)}" in out, out + err
    name, said = first_name()
    assert name.startswith("zebra_") and not before[0].startswith("zebra_") and "tuned" in said
    assert sorted(project.rglob("*")) == files
    assert list(tuned_folder(project).parent.iterdir()) == [tuned_folder(project)]

    assert "removed" in command("finetune", project, "--remove")[1]
    assert first_name() == before


def test_a_model_that_is_no_better_is_not_kept(project, quick, command, monkeypatch):
    monkeypatch.setattr(finetune, "_PLAN", finetune.replace(finetune._PLAN, rate=0.3))
    tuned_folder(project).mkdir(parents=True)
    (tuned_folder(project) / "earlier").touch()
    status, out, _ = command("finetune", project, "--steps", 1, "--device", "cpu")
    assert status == 0 and "not better" in out
    assert [file.name for file in tuned_folder(project).iterdir()] == ["earlier"]


def test_a_project_too_small_to_judge_on_is_refused(project, command):
    status, _, err = command("finetune", project)
    assert status == 2 and "too small to tell" in err


def test_names_may_not_gain_at_a_greater_cost_to_summaries():
    before = Quality(names=100, f1=50, summaries=100, bleu=20)
    assert before._replace(f1=53, bleu=19).beats(before)
    assert not before._replace(f1=53, bleu=15).beats(before)
    assert not before._replace(bleu=25).beats(before)


def test_updates_below_half_an_int8_step_survive_saving():
    torch.manual_seed(0)
    layer = torch.nn.Linear(512, 512, bias=False).requires_grad_(False)
    whole, step = quantise(layer.weight)
    layer.weight.copy_((whole + 0.2 * (whole.abs() < 127)) * step)
    assert torch.equal(quantise(layer.weight)[0], whole)
    round_at_random(layer)
    assert (quantise(layer.weight)[0] - whole).float().mean() == pytest.approx(0.2, abs=0.01)
