"""Serve a paper's network in PyTorch, with the questions and the search of the `gloss` engine."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Self

from codegloss.errors import ModelError
from codegloss.model.devices import choose_gpu
from codegloss.model.engine import GlossEngine
from codegloss.model.extras import require_extra
from codegloss.model.folder import ModelFolder
from codegloss.model.gloss.search import Runtime

if TYPE_CHECKING:
    from codegloss.model.gloss.network import Decoder


def require(folder: ModelFolder, *modules: str) -> None:
    require_extra(*modules, needed_by=f"{folder.path}: a {folder.recipe} model")


class PaperEngine(GlossEngine):
    """Subclasses say how their network reads a function."""

    def __init__(self, folder: ModelFolder, network: "Decoder", device: str) -> None:
        from codegloss.model.runtimes.pytorch import TorchRuntime

        self._on = partial(TorchRuntime, network)
        super().__init__(folder, self._on(device))

    @classmethod
    def load(cls, folder: ModelFolder, device: str, build: Callable[[], "Decoder"]) -> Self:
        from codegloss.model.gloss.weights import load_weights

        try:
            network = build()
        except (TypeError, ValueError, RuntimeError) as error:
            raise ModelError(f"{folder.path}: bad network in config.json ({error})") from error
        load_weights(network, folder)
        return cls(folder, network.eval(), choose_gpu(device) or "cpu")

    def _on_cpu(self) -> Runtime:
        return self._on("cpu")
