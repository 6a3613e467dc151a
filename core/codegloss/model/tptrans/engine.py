"""The `tptrans` and `tptrans-alpha` recipes as an `Engine`."""

from codegloss.model.folder import ModelFolder
from codegloss.model.paper_engine import PaperEngine, require
from codegloss.model.questions import Request
from codegloss.model.tptrans.input import Limits, PathInput, build_input, tree_of


def load(folder: ModelFolder, device: str) -> "TPTransEngine":
    require(folder, "torch")
    from codegloss.model.tptrans.network import TPTrans, TPTransConfig

    return TPTransEngine.load(folder, device, lambda: TPTrans(TPTransConfig(**folder.network)))


class TPTransEngine(PaperEngine):
    def _input(self, request: Request) -> PathInput:
        tree = tree_of(request.function, self._tokenizer)
        return build_input(tree, Limits.of(self._folder.network))
