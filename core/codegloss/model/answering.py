"""A loaded model of any recipe, with its recent answers."""

import logging
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import chain

from cachetools import LRUCache

from codegloss.errors import ModelError
from codegloss.model.context import context_of
from codegloss.model.folder import ModelFolder
from codegloss.model.questions import Answers, Candidate, Engine, Request

log = logging.getLogger(__name__)

# The module whose `load(folder, device)` gives a recipe's engine.
_ENGINES = {
    "gloss": "codegloss.model.engine",
    "tptrans": "codegloss.model.tptrans.engine",
    "tptrans-alpha": "codegloss.model.tptrans.engine",
    "loc-bert": "codegloss.model.locbert.engine",
}


class Model:
    """A model on a device. The bundled model answers the tasks that this one was not taught."""

    def __init__(self, folder: ModelFolder, device: str, bundled: Callable[[], "Model"]) -> None:
        if folder.recipe not in _ENGINES:
            raise ModelError(f"{folder.path}: unknown recipe {folder.recipe!r}")
        self.folder, self._tasks, self._bundled = folder.path, folder.tasks, bundled
        self._engine: Engine = import_module(_ENGINES[folder.recipe]).load(folder, device)
        self._recent: LRUCache[Hashable, Answers] = LRUCache(1024)
        self._busy = threading.Lock()
        log.info("loaded %s on %s", folder.path, self.device)

    @property
    def device(self) -> str:
        return self._engine.device

    def answer(self, requests: Sequence[Request]) -> list[Answers]:
        """Recent answers are kept by content, so an edit elsewhere in a file costs nothing."""
        keys = [_content_of(request) for request in requests]
        with self._busy:
            known = {key: self._recent[key] for key in keys if key in self._recent}
            new = {
                key: asked for key, asked in zip(keys, requests, strict=True) if key not in known
            }
            known.update(zip(new, self._compute(list(new.values())), strict=True))
            self._recent.update(known)
        return [known[key] for key in keys]

    def _compute(self, requests: Sequence[Request]) -> list[Answers]:
        if all(q.task in self._tasks for request in requests for q in request.questions):
            return self._engine.answer(requests)
        own = self._answer_part(self._engine, requests, taught=True)
        rest = self._answer_part(self._bundled(), requests, taught=False)
        return [
            [next(own if q.task in self._tasks else rest) for q in request.questions]
            for request in requests
        ]

    def _answer_part(
        self, engine: "Engine | Model", requests: Sequence[Request], taught: bool
    ) -> Iterator[list[Candidate]]:
        parts = [
            replace(request, questions=questions)
            for request in requests
            if (
                questions := tuple(
                    q for q in request.questions if (q.task in self._tasks) == taught
                )
            )
        ]
        return chain.from_iterable(engine.answer(parts))


def _content_of(request: Request) -> Hashable:
    function = request.function
    code = function.source.language, hash(function.node.text), context_of(function)
    return code, request.questions, request.width, request.summary, request.with_context
