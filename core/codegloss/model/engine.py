"""The `gloss` recipe as an `Engine`: questions to tokens, a search, and tokens to text."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from codegloss.errors import ModelError
from codegloss.model.devices import choose_gpu
from codegloss.model.folder import ModelFolder
from codegloss.model.gloss.features import featurise
from codegloss.model.gloss.input import Ids, build_input, prompt_for
from codegloss.model.gloss.search import Hypothesis, Query, Runtime, search
from codegloss.model.gloss.tokenizer import Token, Tokenizer
from codegloss.model.questions import Answers, Candidate, Question, Request, Task

log = logging.getLogger(__name__)

MAX_LENGTH = {Task.NAME: 9, Task.SUMMARY: 28, Task.PARAM: 24, Task.RETURNS: 24}


def load(folder: ModelFolder, device: str) -> "GlossEngine":
    return GlossEngine(folder, _runtime(folder, device))


class GlossEngine:
    def __init__(self, folder: ModelFolder, runtime: Runtime) -> None:
        self._folder, self._runtime = folder, runtime
        self._tokenizer = Tokenizer(folder.tokenizer_file)
        if self._tokenizer.size != folder.network.get("vocab"):
            raise ModelError(f"{folder.tokenizer_file}: is not this model's tokenizer")

    @property
    def device(self) -> str:
        return self._runtime.device

    def answer(self, requests: Sequence[Request]) -> list[Answers]:
        inputs = [self._input(request) for request in requests]
        try:
            found = self._search(requests, inputs)
        except RuntimeError as error:  # what PyTorch raises for a device that fails or is full
            if self.device == "cpu":
                raise
            _log_fall_back(self.device, error)
            self._runtime = self._on_cpu()
            found = self._search(requests, inputs)
        return [
            [[self._candidate(one) for one in hypotheses] for hypotheses in found[i]]
            for i in range(len(requests))
        ]

    def _search(
        self, requests: Sequence[Request], inputs: list[tuple[Ids, ...]]
    ) -> dict[int, list[list[Hypothesis]]]:
        alike = defaultdict(list)
        for i in sorted(range(len(inputs)), key=lambda i: len(inputs[i][0])):
            alike[requests[i].width, len(requests[i].questions)].append(i)
        runtime, size = self._runtime, self._runtime.batch_size
        batches = [g[at : at + size] for g in alike.values() for at in range(0, len(g), size)]

        def search_batch(batch: list[int]) -> list[list[list[Hypothesis]]]:
            queries = [[self._query(q) for q in requests[i].questions] for i in batch]
            return search(runtime, [inputs[i] for i in batch], queries, requests[batch[0]].width)

        with ThreadPoolExecutor(runtime.threads) as pool:
            each = pool.map if min(runtime.threads, len(batches)) > 1 else map
            return dict(zip(chain(*batches), chain(*each(search_batch, batches)), strict=True))

    def _on_cpu(self) -> Runtime:
        return _runtime(self._folder, "cpu")

    def _input(self, request: Request) -> tuple[Ids, ...]:
        return build_input(
            featurise(request.function, self._tokenizer),
            "nameless" if request.questions[0].task is Task.NAME else "whole",
            request.with_context,
            self._tokenizer.prose(request.summary),
        )

    def _query(self, question: Question) -> Query:
        naming, longest = question.task is Task.NAME, MAX_LENGTH[question.task]
        given = (self._tokenizer.code if naming else self._tokenizer.prose)(question.given)
        return Query(
            prompt_for(question.task, question.parameter, self._tokenizer),
            longest,
            given=(*given, Token.END)[:longest] if question.given else (),
            distinct=naming,
            floor=question.floor,
            margin=question.margin,
        )

    def _candidate(self, found: Hypothesis) -> Candidate:
        text = self._tokenizer.text(found.ids)
        return Candidate(text, found.log_probability, len(found.ids), found.complete)


def _runtime(folder: ModelFolder, device: str) -> Runtime:
    if gpu := choose_gpu(device):
        from codegloss.model.runtimes.cuda import CudaRuntime
        from codegloss.model.runtimes.pytorch import TorchRuntime

        try:
            return (CudaRuntime if gpu == "cuda" else TorchRuntime).load(folder, gpu)
        except RuntimeError as error:
            _log_fall_back(gpu, error)
    from codegloss.model.runtimes.onnx import OnnxRuntime

    return OnnxRuntime(folder)


def _log_fall_back(device: str, error: RuntimeError) -> None:
    log.warning("%s failed, so the model runs on the CPU: %s", device, str(error).split("\n")[0])
