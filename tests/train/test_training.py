"""The loop and the `train` command."""

import json
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from safetensors.torch import load_file

from codegloss.model.gloss.features import DEPTH
from codegloss.model.gloss.network import Network
from codegloss.model.gloss.tokenizer import Token
from codegloss_train.recipes import RECIPES, recipe_named
from codegloss_train.recipes.gloss import Gloss, SharedPaths
from codegloss_train.run import CHECKPOINT_FILE, start_run
from codegloss_train.training.batches import Batches
from codegloss_train.training.loop import Speed
from codegloss_train.training.loss import answer_loss, pack_answers
from codegloss_train.training.plan import Plan
from codegloss_train.training.processes import TrainingProcesses

EXACT = ("--device", "cpu", "--no-mixed-precision")
# Small batches and dropout, so that the order of the data and the random numbers both matter.
NOISY = {"steps": "9", "examples": "4", "dropout": "0.2"}


def tiny(recipe, corpus, out, **options):
    changes = [word for key, value in options.items() for word in ("--set", f"{key}={value}")]
    words = ["train", recipe, "--size", "tiny", "--corpus", corpus.path, "--out", out]
    return [str(word) for word in (*words, *EXACT, *changes)]


def run_steps(recipe, corpus, out, stop_after=None, compile=False, **options):
    """Train without saving a model, and give the checkpoint's tensors."""
    processes, options = TrainingProcesses(torch.device("cpu")), NOISY | options
    with start_run(
        recipe_named(recipe), "tiny", options, corpus, out, processes, Speed(False, compile), 0
    ) as run:
        for _ in run.loop.run(run.recipe.examples("train")):
            if run.loop.step == stop_after:
                break
    return {name: tensor.clone() for name, tensor in load_file(out / CHECKPOINT_FILE).items()}


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe_learns_a_tiny_set_by_heart_and_serves_it(
    recipe, lessons, command, evaluate, tmp_path
):
    status, out, err = command(*tiny(recipe, lessons, tmp_path))
    assert status == 0, err
    assert "dev loss" in out and " ->  " in out
    assert (tmp_path / "loss.png").read_bytes().startswith(b"\x89PNG")

    scores = evaluate("--corpus", lessons.path, "--split", "train", "--model", tmp_path)
    assert {task for task, _ in scores} == recipe_named(recipe).tasks
    for row in scores.values():
        assert row.get("exact", row.get("bleu")) == 100, row

    # The bundled model does what this one was not taught.
    file = lessons.path.with_name("seen") / "tools.py"
    status, out, _ = command("name", f"{file}:2", "--json", "--model", tmp_path)
    assert status == 0 and json.loads(out)["suggestions"]
    every = ("--tasks", "name", "summary", "param", "returns")
    assert (
        len(evaluate("--corpus", lessons.path, "--split", "train", "--model", tmp_path, *every))
        == 4
    )


@pytest.mark.parametrize("recipe", ["gloss", "tptrans-alpha", "loc-bert"])
def test_a_resumed_run_matches_an_unbroken_one(recipe, lessons, tmp_path):
    whole = run_steps(recipe, lessons, tmp_path / "whole")
    halfway = run_steps(recipe, lessons, tmp_path / "broken", stop_after=4)
    resumed = run_steps(recipe, lessons, tmp_path / "broken")
    assert not torch.equal(halfway["network.token.weight"], whole["network.token.weight"])
    torch.testing.assert_close(resumed, whole, atol=0, rtol=0)


def test_a_killed_run_resumes_to_the_same_model(lessons, command, tmp_path):
    options = NOISY | {"steps": "40"}
    killed = [
        *tiny("tptrans", lessons, tmp_path / "killed", **options),
        "--checkpoint-seconds",
        "0",
    ]
    with subprocess.Popen([sys.executable, "-m", "codegloss_cli", *killed]) as process:
        while not (tmp_path / "killed" / CHECKPOINT_FILE).exists() and process.poll() is None:
            time.sleep(0.01)
        process.kill()
    assert not (tmp_path / "killed" / "config.json").exists()
    assert "resuming after step" in command(*killed)[2]
    resumed = load_file(tmp_path / "killed" / CHECKPOINT_FILE)
    whole = run_steps("tptrans", lessons, tmp_path / "whole", **options)
    torch.testing.assert_close(resumed, whole, atol=0, rtol=0)


def test_two_processes_under_torchrun_match_one(lessons, tmp_path):
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node", "2"]
    local = [
        "--rdzv-backend",
        "c10d",
        "--rdzv-endpoint",
        "127.0.0.1:0",
        "--local-addr",
        "127.0.0.1",
    ]
    options = NOISY | {"parts": "4"}
    words = tiny("tptrans-alpha", lessons, tmp_path / "two", **options)
    done = subprocess.run(
        [*torchrun, *local, "-m", "codegloss_cli", *words], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("saved") == 1
    one = run_steps("tptrans-alpha", lessons, tmp_path / "one", **options)
    two = load_file(tmp_path / "two" / CHECKPOINT_FILE)
    torch.testing.assert_close(two, one, atol=2e-4, rtol=1e-3)  # sums are taken in another order


@pytest.mark.parametrize(
    ("recipe", "options"),
    [
        ("gloss", {"masking": "0.15"}),
        ("gloss", {"paths": "false"}),
        ("tptrans-alpha", {}),
        ("tptrans-alpha", {"paths": "false"}),
        ("tptrans-alpha", {"relative_keys": "false", "relative_values": "false"}),
        ("loc-bert", {}),
        ("loc-bert", {"lines": "false", "multi_task": "false"}),
    ],
    ids=str,
)
def test_every_weight_learns_in_mixed_precision(recipe, options, lessons, tmp_path):
    """DDP would wait for ever for a weight that gets no gradient."""
    processes, options = TrainingProcesses(torch.device("cpu")), {"steps": "1", **options}
    with start_run(
        recipe_named(recipe), "tiny", options, lessons, tmp_path, processes, Speed(True)
    ) as run:
        waiting = {name for name, weight in run.recipe.named_parameters() if weight.requires_grad}
        for name in list(waiting):
            weight = run.recipe.get_parameter(name)
            weight.register_post_accumulate_grad_hook(lambda _, name=name: waiting.discard(name))
        (report,) = run.loop.run(run.recipe.examples("train"))
    assert not waiting and 0 < report.train_loss < 20


def test_compiled_layers_learn_what_plain_ones_do(lessons, tmp_path):
    options = {"steps": "3", "dropout": "0"}
    plain = run_steps("gloss", lessons, tmp_path / "plain", **options)
    graphs = []

    def backend(graph, _):  # tracing is what our code can break; generating kernels takes minutes
        graphs.append(graph)
        return graph

    with torch.compiler.set_stance(force_backend=backend):
        compiled = run_steps("gloss", lessons, tmp_path / "compiled", compile=True, **options)
    assert len(graphs) == 2  # one for each kind of layer, whatever the batch's shape
    torch.testing.assert_close(compiled, plain)


def test_another_runs_folder_is_refused_and_left_alone(lessons, command, tmp_path):
    run_steps("tptrans", lessons, tmp_path, steps="1")
    before = (tmp_path / CHECKPOINT_FILE).read_bytes()
    status, _, err = command(*tiny("tptrans", lessons, tmp_path, **NOISY, hops="true"))
    assert status == 2 and "a run with hops False, not True" in err
    assert (tmp_path / CHECKPOINT_FILE).read_bytes() == before

    (tmp_path / CHECKPOINT_FILE).write_bytes(before[:1000])
    assert "damaged" in command(*tiny("tptrans", lessons, tmp_path))[2]
    (tmp_path / CHECKPOINT_FILE).rename(tmp_path / "config.json")
    assert "holds a model already" in command(*tiny("tptrans", lessons, tmp_path))[2]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"lines": "false"}, "tptrans has no option 'lines'"),
        ({"hops": "maybe"}, "must be true or false"),
        ({"steps": "0"}, "'steps' must be a whole number from 1"),
        ({"dropout": "nan"}, "'dropout' must be a number"),
        ({"heads": "3"}, "multiple of 4 times 'heads'"),
        ({"rate": "1e9", "steps": "6", "normalised": "false"}, "diverged"),
    ],
    ids=str,
)
def test_a_bad_option_gets_one_line(options, reason, lessons, command, tmp_path):
    status, _, err = command(*tiny("tptrans", lessons, tmp_path, **options))
    assert status == 2 and reason in err.splitlines()[-1]
    assert not (tmp_path / "config.json").exists()


@pytest.mark.parametrize(
    "words", ["train gloss --corpus c --out o", "finetune .", "evaluate --corpus c"]
)
def test_without_the_extra_one_line_says_how_to_get_it(words):
    hidden = ["torch", "onnx", "onnxscript", "transformers", "nltk", "matplotlib"]
    script = f"""
import sys
sys.modules.update(dict.fromkeys({hidden}))
from codegloss_cli.main import main
sys.exit(main({words.split()}))"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1 and 'pip install ".[train]"' in done.stderr


@pytest.mark.parametrize("size", [{"examples": 16}, {"tokens": 4096}], ids=str)
def test_an_epoch_has_each_example_once_among_others_of_its_length(size):
    lengths = np.random.default_rng(0).integers(1, 320, 2000)
    examples = SimpleNamespace(source_lengths=lengths, answer_lengths=lengths * 0)
    batches = Batches(examples, Plan(steps=1, rate=0, **size))
    first, second = (
        [batches.members(epoch * batches.per_epoch + n) for n in range(batches.per_epoch)]
        for epoch in (0, 1)
    )
    assert sorted(n for batch in first for n in batch) == list(range(2000))
    assert sorted(map(sorted, first)) != sorted(map(sorted, second))
    padded = [len(batch) * lengths[batch].max() for batch in first]
    assert sum(padded) < 1.15 * lengths.sum()
    assert max(padded) <= 2048 if "tokens" in size else max(map(len, first)) == 8


def test_the_loss_is_that_of_the_probabilities_which_serving_uses():
    torch.manual_seed(0)
    network = Network(Gloss.sizes["tiny"][0])
    for weight in network.parameters():
        torch.nn.init.normal_(weight, std=0.2)
    tokens, memory = torch.tensor([[30, 31, 30, 0], [40, 41, 42, 43]]), torch.randn(2, 4, 32)
    rows = [
        [([Token.NAME], [30, 99])],
        [([Token.PARAM, 41, Token.SEP], [43]), ([Token.RETURNS], [7, 40])],
    ]
    packed = list(map(torch.from_numpy, pack_answers(rows)))
    expected = 0
    for row, pairs in enumerate(rows):
        own = memory[row : row + 1], tokens[row : row + 1]
        for prompt, answer in pairs:
            prefix = torch.tensor([[*prompt, *answer]])
            hidden = network.decode(*own, prefix, torch.arange(prefix.shape[1])[None])
            chances = network.probabilities(hidden, network.point_k(own[0]), own[1])[0]
            for at, token in enumerate([*answer, Token.END], len(prompt) - 1):
                expected -= chances[at, token].log()
    torch.testing.assert_close(answer_loss(network, memory, tokens, packed, 0)[0], expected)


def test_sharing_paths_changes_nothing():
    torch.manual_seed(0)
    network = SharedPaths(Gloss.sizes["tiny"][0])
    path = torch.randint(0, 8192, (9, DEPTH))[torch.randint(0, 9, (2, 20))]
    path[0, 0], path[0, 1] = path[1, 0].flip(0), path[1, 0].roll(1)
    inputs = torch.randint(30, 99, (2, 20)), torch.zeros(2, 20).long(), path, torch.ones(2, 20)
    torch.testing.assert_close(network.train().encode(*inputs), network.eval().encode(*inputs))
