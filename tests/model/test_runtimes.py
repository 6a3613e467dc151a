import logging
import random
import shutil
import sysconfig
from pathlib import Path

import numpy as np
import pytest

import codegloss
from codegloss.errors import ModelError
from codegloss.model import load_model
from codegloss.model.engine import GlossEngine
from codegloss.model.folder import ModelFolder
from codegloss.model.gloss.export import export_graphs
from codegloss.model.questions import Question, Request, Task
from codegloss.model.runtimes.onnx import OnnxRuntime
from codegloss.model.runtimes.pytorch import TorchRuntime
from codegloss.syntax.declarations import find_functions


def ask_names(engine, functions):
    answers = engine.answer(
        [Request(function, (Question(Task.NAME),), 5) for function in functions]
    )
    return [names[0] for (names,) in answers]


def test_int8_and_float32_agree_on_the_first_name(recorded, model, float_engine):
    library = Path(sysconfig.get_path("stdlib"))
    modules = ["mailbox", "imaplib", "ftplib", "calendar", "ipaddress", "configparser", "tarfile"]
    pool = [f for name in modules for f in find_functions(codegloss.read(library / f"{name}.py"))]
    functions = [function for function, _ in recorded] + random.Random(0).sample(pool, 400)
    pairs = zip(ask_names(model, functions), ask_names(float_engine, functions), strict=True)
    assert np.mean([small.text == exact.text for small, exact in pairs]) >= 0.97


def test_the_bundled_graphs_are_what_the_modules_export(recorded, folder, network, model, tmp_path):
    for file in (folder.weights_file, folder.tokenizer_file):
        (tmp_path / file.name).symlink_to(file)
    fresh = ModelFolder(tmp_path, folder.recipe, folder.tasks, folder.network)
    export_graphs(network, fresh)
    functions = [function for function, _ in recorded]
    assert ask_names(GlossEngine(fresh, OnnxRuntime(fresh)), functions) == ask_names(
        model, functions
    )


def test_a_model_with_the_graphs_of_the_first_release_still_answers(recorded, folder, tmp_path):
    shutil.copytree(Path(__file__).with_name("samples") / "released", tmp_path, dirs_exist_ok=True)
    for file in (folder.weights_file, folder.tokenizer_file):
        (tmp_path / file.name).symlink_to(file)
    questions = (Question(Task.SUMMARY), Question(Task.PARAM, "value", floor=-3))
    answers = load_model(tmp_path, "cpu").answer([Request(f, questions, 4) for f, _ in recorded])
    pairs = zip(answers, recorded, strict=True)
    assert np.mean([found[0][0].text == row["whole"]["answer"] for found, (_, row) in pairs]) > 0.8


def test_the_bundle_is_small_and_names_no_machine(folder):
    assert sum(file.stat().st_size for file in folder.path.iterdir()) <= 40_000_000
    assert not any(b".py" in graph.read_bytes() for graph in folder.path.glob("*.onnx"))


def test_half_precision_gives_nearly_the_same_answers(recorded, folder, float_engine):
    half = GlossEngine(folder, TorchRuntime.load(folder, "cpu", half=True))
    functions = [function for function, _ in recorded[:6]]
    for low, full in zip(
        ask_names(half, functions), ask_names(float_engine, functions), strict=True
    ):
        assert low.log_probability == pytest.approx(full.log_probability, abs=0.3)


def test_a_failing_gpu_falls_back_to_the_cpu(recorded, folder, model, caplog):
    class FullGpu:
        device, batch_size, threads = "cuda", 128, 1

        def read(self, batch):
            raise RuntimeError("CUDA out of memory")

    engine, functions = GlossEngine(folder, FullGpu()), [recorded[1][0]]
    with caplog.at_level(logging.WARNING):
        assert ask_names(engine, functions) == ask_names(model, functions)
    assert engine.device == "cpu"
    assert "cuda failed, so the model runs on the CPU: CUDA out of memory" in caplog.text


def test_asking_for_an_absent_gpu_is_an_error(monkeypatch):
    monkeypatch.setattr("torch.backends.mps.is_available", lambda: False)
    with pytest.raises(ModelError, match="sees no 'mps' device"):
        load_model(device="mps")
