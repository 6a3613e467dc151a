import json

import numpy as np
import pytest
from safetensors.numpy import save

from codegloss.errors import ModelError
from codegloss.model import load_model, model_for
from codegloss.model.folder import BUNDLED
from codegloss.model.questions import Question, Request, Task
from codegloss.model.tuned import tuned_folder
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings


def copy_of_bundled(path, **replaced):
    path.mkdir(parents=True, exist_ok=True)
    for file in BUNDLED.iterdir():
        if file.stem in replaced:
            (path / file.name).write_bytes(replaced[file.stem])
        else:
            (path / file.name).symlink_to(file)
    return path


def config(**changes):
    return json.dumps(json.loads((BUNDLED / "config.json").read_text()) | changes).encode()


def head(name):
    with (BUNDLED / name).open("rb") as file:
        return file.read(20_000)


@pytest.mark.parametrize(
    ("replaced", "cause"),
    [
        ({"config": config(format=2)}, "format 2 needs a newer codegloss"),
        ({"config": config(recipe="os")}, "unknown recipe 'os'"),
        ({"config": config(network={"vocab": 5})}, "is not this model's tokenizer"),
        ({"config": b"{}"}, "lacks 'format'"),
        ({"config": b"[1"}, "config.json: Expecting"),
        ({"weights": head("weights.safetensors")}, "weights.safetensors: missing or damaged"),
        ({"weights": save({"token.weight": np.zeros((2, 2), np.int8)})}, "not made for these"),
        ({"step": head("step.onnx")}, "step.onnx: damaged"),
        ({"tokenizer": head("tokenizer.json")}, "tokenizer.json: "),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_model_gets_one_line_with_the_cause(tmp_path, replaced, cause):
    with pytest.raises(ModelError, match=cause) as raised:
        load_model(copy_of_bundled(tmp_path, **replaced), "cpu")
    assert "\n" not in str(raised.value)


def test_a_graph_under_another_name_is_named(tmp_path, recorded):
    model = load_model(copy_of_bundled(tmp_path, step=(BUNDLED / "read.onnx").read_bytes()), "cpu")
    with pytest.raises(ModelError, match=r"step\.onnx: is another graph"):
        model.answer([Request(recorded[0][0], (Question(Task.NAME),), 4)])


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ModelError, match="nowhere: not a model folder"):
        load_model(tmp_path / "nowhere")


def test_the_bundled_model_answers_what_another_was_not_taught(tmp_path, recorded, model):
    partial = load_model(copy_of_bundled(tmp_path, config=config(tasks=["summary"])), "cpu")
    function, summary, returns = recorded[1][0], Question(Task.SUMMARY), Question(Task.RETURNS)
    apart = model.answer([Request(function, (question,), 4) for question in (returns, summary)])
    assert partial.answer([Request(function, (returns, summary), 4)]) == [apart[0] + apart[1]]


def test_a_tuned_model_serves_only_its_own_project(tmp_path):
    tuned = copy_of_bundled(tuned_folder(tmp_path / "mine"))
    assert model_for(Project(tmp_path / "mine", Settings())).folder == tuned
    assert model_for(Project(tmp_path / "other", Settings())).folder == BUNDLED
