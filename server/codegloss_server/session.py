"""What the server knows of its editor: open documents, settings and work in the background."""

import asyncio
import gc
import json
import logging
import traceback
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp._capabilities import get_capability
from pygls.lsp.server import LanguageServer

from codegloss import __version__
from codegloss.errors import CodeglossError, SourceError
from codegloss.model.folder import BUNDLED
from codegloss.syntax.declarations import Function
from codegloss_server.background import Background
from codegloss_server.configurations import Configurations
from codegloss_server.documents import Document
from codegloss_server.protocol import Protocol
from codegloss_server.settings import Configuration
from codegloss_server.worker import ModelStatus, Worker

_TIDY_SECONDS = 1.0
_KEPT_TREES = 8
T = TypeVar("T")
log = logging.getLogger(__name__)


class DocumentChanged(CodeglossError):
    def __init__(self) -> None:
        super().__init__("the document has changed; try again")


class DocumentLost(CodeglossError):
    def __init__(self, uri: str) -> None:
        super().__init__(f"{uri}: the editor sent text that could not be read; reopen it")


class Session(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("codegloss", __version__, protocol_cls=Protocol)
        self.protocol.on_lost_text = self.lose
        self.documents: dict[str, Document] = {}
        self.lost: set[str] = set()  # open documents whose text is not known
        self.options: dict[str, Any] = {}  # the client's `initializationOptions`
        self.worker = Worker(self._announce, self._tidy_soon)
        self.background = Background(self._report_in_background)
        self.checking = asyncio.Lock()  # one document at a time, so that few trees are alive
        self._configurations = Configurations(self)
        self._told: set[str] = set()

    @property
    def encoding(self) -> str:
        return self.workspace.position_encoding or "utf-16"

    def supports(self, capability: str) -> Any:
        return get_capability(self.client_capabilities, capability)

    def current(self, uri: str, version: int | None) -> Document:
        """An open document that is still at `version`."""
        if uri in self.lost:
            raise DocumentLost(uri)
        if uri not in self.documents:
            raise SourceError(f"{uri}: not open, or not in a language that codegloss reads")
        if self.documents[uri].version != version:
            raise DocumentChanged
        return self.documents[uri]

    def close(self, uri: str) -> None:
        self.documents.pop(uri, None)
        self._configurations.forget(uri)
        self.lost.discard(uri)

    def lose(self, uri: str) -> None:
        """Stop serving a document rather than offer edits to a text that the editor lacks."""
        self.close(uri)
        self.lost.add(uri)
        self.tell_once(str(DocumentLost(uri)))

    async def configuration(self, document: Document) -> Configuration:
        return await self._configurations.of(document)

    def reconfigure(self, pushed: object = None) -> None:
        self._configurations.reset(pushed)
        self._told.clear()

    async def in_slices(
        self,
        document: Document,
        job: Callable[[Sequence[Function]], Iterable[T]],
        functions: Sequence[Function],
        size: int,
    ) -> list[T]:
        """Long work that lets other requests in between, and stops if the document changes."""

        def do_slice(start: int) -> list[T]:
            return list(job(functions[start : start + size]))

        results = []
        for start in range(0, len(functions), size):
            self.current(document.uri, document.version)
            results += await self.worker.run(partial(do_slice, start))
        return results

    def tell(self, message: str, level: lsp.MessageType = lsp.MessageType.Warning) -> None:
        self.window_show_message(lsp.ShowMessageParams(level, f"codegloss: {message}"))

    def tell_once(self, message: str, level: lsp.MessageType = lsp.MessageType.Warning) -> None:
        """For what the user did not ask about. It is told again after the settings change."""
        if message not in self._told:
            self._told.add(message)
            self.tell(message, level)

    def report_server_error(self, error: Exception, source: object = None) -> None:
        """Log a bug or a bad message by type and place. Its text might quote the user's code."""
        if isinstance(error, UnicodeDecodeError) and source is JsonRpcException:
            with suppress(ValueError, RecursionError):
                self.protocol.give_up_on(json.loads(error.object.decode(errors="replace")))
        cause = (isinstance(error, JsonRpcException) and error.__context__) or error
        if not isinstance(cause, DocumentChanged):
            frames = "".join(traceback.format_tb(cause.__traceback__))
            log.error("Failed with %s\n%s", type(cause).__name__, frames.rstrip())

    def _report_in_background(self, error: Exception) -> None:
        if isinstance(error, CodeglossError) and not isinstance(error, DocumentChanged):
            self.tell_once(str(error))
        else:
            self.report_server_error(error)

    def _tidy_soon(self) -> None:
        async def tidy() -> None:
            by_use = sorted(self.documents.values(), key=lambda document: document.used_at)
            for document in by_use[:-_KEPT_TREES]:
                document.forget_tree()
            # Old trees sit in reference cycles, and Python cannot see how large they are.
            gc.collect()

        if self._tidy_soon not in self.background:
            self.background.start(self._tidy_soon, tidy, _TIDY_SECONDS)

    def _announce(self, status: ModelStatus) -> None:
        if status["state"] == "ready" and status["detail"] != str(BUNDLED):
            self.tell_once(f"using the model in {status['detail']}", lsp.MessageType.Info)
        if self.options.get("status"):
            self.protocol.notify("codegloss/status", status)
