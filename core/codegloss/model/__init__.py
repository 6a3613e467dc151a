"""Load a model and ask it questions. Importing this loads no numerical library."""

import logging
import os
import threading
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from itertools import chain
from pathlib import Path

from cachetools import LRUCache

from codegloss.errors import ModelError
from codegloss.model.context import context_of
from codegloss.model.folder import BUNDLED, ModelFolder
from codegloss.model.questions import Answers, Candidate, Engine, Request
from codegloss.model.tuned import tuned_folder
from codegloss.project import Project

# Otherwise importing ONNX Runtime makes a device id and starts to upload events to its maker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

log = logging.getLogger(__name__)

# The module whose `load(folder, device)` gives a recipe's engine.
_ENGINES = {
    "gloss": "codegloss.model.engine",
    "tptrans": "codegloss.papers.tptrans.engine",
    "tptrans-alpha": "codegloss.papers.tptrans.engine",
    "loc-bert": "codegloss.papers.locbert.engine",
}
_loading = threading.Lock()


class Model:
    """A model on a device. The bundled model answers the tasks that this one was not taught."""

    def __init__(self, folder: ModelFolder, device: str = "auto") -> None:
        if folder.recipe not in _ENGINES:
            raise ModelError(f"{folder.path}: unknown recipe {folder.recipe!r}")
        self.folder, self._tasks, self._wanted_device = folder.path, folder.tasks, device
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
        bundled = load_model(None, self._wanted_device)
        own = self._answer_part(self._engine, requests, taught=True)
        rest = self._answer_part(bundled, requests, taught=False)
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


def load_model(folder: str | Path | None = None, device: str = "auto") -> Model:
    """The model in `folder`, or the bundled one. It is loaded once, until the folder changes."""
    path = Path(folder).expanduser().absolute() if folder else BUNDLED
    config = path / "config.json"
    with _loading:
        return _load(path, device, config.stat().st_mtime_ns if config.is_file() else 0)


def model_for(project: Project) -> Model:
    """The model that the settings name, else the one tuned to this project, else the bundled."""
    return load_model(model_folder_for(project), project.settings.device)


def model_folder_for(project: Project) -> Path | None:
    if project.settings.model:
        return Path(project.settings.model)
    tuned = tuned_folder(project.root)
    return tuned if (tuned / "config.json").is_file() else None


def _content_of(request: Request) -> Hashable:
    function = request.function
    code = function.source.language, hash(function.node.text), context_of(function)
    return code, request.questions, request.width, request.summary, request.with_context


@lru_cache(3)
def _load(path: Path, device: str, _saved_at: int) -> Model:
    return Model(ModelFolder.open(path), device)
