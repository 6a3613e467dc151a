"""The one thread on which models load and run, so that typing never waits for them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from cachetools import TTLCache

from codegloss.errors import CodeglossError
from codegloss.model import Model, model_for
from codegloss.workspace.project import Project

T = TypeVar("T")
ModelStatus = dict[str, str]
_RECHECK_SECONDS = 1.0  # whether a model's folder has changed


class Worker:
    def __init__(self, announce: Callable[[ModelStatus], None], on_job: Callable[[], None]) -> None:
        self._thread = ThreadPoolExecutor(1, "codegloss-worker")
        self._announce, self._on_job = announce, on_job
        self._status: ModelStatus = {}
        self._latest: TTLCache[Project, Model] = TTLCache(1, _RECHECK_SECONDS)

    async def run(self, job: Callable[[], T]) -> T:
        """Cancelling takes a waiting job out of the queue, and drops a running job's result."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, job)
        finally:
            self._on_job()

    async def model(self, project: Project) -> Model:
        """The project's model, loaded if need be, with the editor told which one runs where."""
        if model := self._latest.get(project):
            return model
        if not self._status:
            self._set_status(state="loading", detail="Loading the model")
        try:
            model = await self.run(lambda: model_for(project))
        except CodeglossError as error:
            self._latest.clear()
            self._set_status(state="failed", detail=str(error))
            raise
        self._set_status(state="ready", detail=str(model.folder), device=model.device)
        self._latest[project] = model
        return model

    def _set_status(self, **status: str) -> None:
        if status != self._status:
            self._status = status
            self._announce(status)
