"""The `loc-bert` recipe as an `Engine`."""

from functools import cached_property

from codegloss.model.folder import ModelFolder
from codegloss.model.locbert.input import LineInput, LineReader, code_of
from codegloss.model.paper_engine import PaperEngine, require
from codegloss.model.questions import Request


def load(folder: ModelFolder, device: str) -> "LocBertEngine":
    require(folder, "torch", "transformers")
    from codegloss.model.locbert.network import LocBert, LocBertConfig

    return LocBertEngine.load(folder, device, lambda: LocBert(LocBertConfig(**folder.network)))


class LocBertEngine(PaperEngine):
    @cached_property
    def _reader(self) -> LineReader:
        return LineReader.of(self._folder)

    def _input(self, request: Request) -> LineInput:
        return self._reader.code(code_of(request.function))
