"""Without a GPU a trace stands in for a CUDA graph: it too repeats kernels and runs no Python."""

import pytest
import torch
from torch.fx.experimental.proxy_tensor import make_fx

from codegloss.model import load_model
from codegloss.model.engine import GlossEngine
from codegloss.model.questions import Question, Request, Task
from codegloss.model.runtimes import cuda
from codegloss.model.runtimes.cuda import CudaRuntime, Recording

NAME = (Question(Task.NAME),)
COMMENT = (Question(Task.SUMMARY), Question(Task.PARAM, "key name", floor=-6))
# These wait for the device or copy from the host, which a recording cannot do.
UNRECORDABLE = ("nonzero", "_local_scalar_dense", "item", "lift_fresh", "unique")


@pytest.fixture
def traces(monkeypatch):
    made = []

    def record(work, inputs):
        made.append(traced := make_fx(lambda *tensors: work(*tensors))(*inputs))
        outputs = [tensor.clone() for tensor in traced(*inputs)]

        def replay():
            for output, value in zip(outputs, traced(*inputs), strict=True):
                output.copy_(value)

        return Recording(replay, inputs, outputs)

    monkeypatch.setattr(cuda, "record", record)
    return made


def best(engine, requests):
    """Each request is asked alone, as an editor does."""
    return [found[:1] for request in requests for found in engine.answer([request])[0]]


def assert_alike(found, expected, tolerance, texts=True):
    for ours, theirs in zip(found, expected, strict=True):
        assert not texts or [one.text for one in ours] == [one.text for one in theirs]
        assert [one.log_probability for one in ours] == pytest.approx(
            [one.log_probability for one in theirs], abs=tolerance
        )


def test_replayed_searches_give_the_plain_answers(recorded, folder, network, float_engine, traces):
    engine = GlossEngine(folder, CudaRuntime(network, "cpu"))
    requests = [Request(f, asked, 4) for f, _ in recorded[:6] for asked in (NAME, COMMENT)]
    assert_alike(best(engine, requests), best(float_engine, requests), 2e-3)
    assert 3 <= len(traces) <= 9  # a reading and two kinds of step, for each padded length
    calls = {str(node.target) for traced in traces for node in traced.graph.nodes}
    assert not [call for call in calls if any(f"aten.{name}" in call for name in UNRECORDABLE)]


def test_replaying_in_half_precision(recorded, folder, float_engine, traces):
    engine = GlossEngine(folder, CudaRuntime.load(folder, "cpu", half=True))
    requests = [Request(function, NAME, 4) for function, _ in recorded[:2]]
    assert_alike(best(engine, requests), best(float_engine, requests), 0.3, texts=False)


def test_a_batch_is_not_recorded(recorded, folder, network, float_engine, traces):
    requests = [Request(function, NAME, 4) for function, _ in recorded[:3]]
    engine = GlossEngine(folder, CudaRuntime(network, "cpu"))
    assert engine.answer(requests) == float_engine.answer(requests)
    assert not traces


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_on_a_real_gpu(recorded, float_engine):
    model = load_model()
    requests = [Request(function, NAME, 12) for function, _ in recorded]
    alone = best(model, requests[::2])
    together = [found[:1] for (found,) in model.answer(requests[1::2])]
    expected = best(float_engine, requests[::2] + requests[1::2])
    assert_alike(alone + together, expected, 0.3, texts=False)
    assert model.device == "cuda"  # it has not fallen back
