"""Ask the editor for each open document's settings, and keep them."""

import asyncio
import time
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp._capabilities import get_capability
from pygls.lsp.server import LanguageServer

from codegloss_server.documents import Document, path_of
from codegloss_server.settings import SECTION, Configuration

# Not every editor watches files for a server, so a project's settings are read again at this age.
_FRESH_SECONDS = 1.0


@dataclass
class _Kept:
    section: asyncio.Future[object]
    configuration: Configuration | None = None
    read_at: float = 0.0


class Configurations:
    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._pushed: object = None
        self._kept: dict[str, _Kept] = {}

    async def of(self, document: Document) -> Configuration:
        uri = document.uri
        if uri not in self._kept:
            self._kept[uri] = _Kept(asyncio.ensure_future(self._section(uri)))
        kept = self._kept[uri]
        section = await asyncio.shield(kept.section)
        if not kept.configuration or time.monotonic() > kept.read_at + _FRESH_SECONDS:
            kept.configuration = Configuration.of(document.path, section, self._folders())
            kept.read_at = time.monotonic()
        return kept.configuration

    def forget(self, uri: str) -> None:
        self._kept.pop(uri, None)

    def reset(self, pushed: object) -> None:
        """Clients that cannot be asked for their settings push them."""
        if isinstance(pushed, dict) and SECTION in pushed:
            self._pushed = pushed[SECTION]
        self._kept.clear()

    async def _section(self, uri: str) -> object:
        if not get_capability(self._server.client_capabilities, "workspace.configuration"):
            return self._pushed
        asked = lsp.ConfigurationParams([lsp.ConfigurationItem(uri, SECTION)])
        try:
            answers = await self._server.workspace_configuration_async(asked)
        except JsonRpcException:
            answers = ()
        return answers[0] if answers and answers[0] is not None else self._pushed

    def _folders(self) -> list[Path]:
        workspace = self._server.workspace
        uris = [*workspace.folders] or [workspace.root_uri or ""]
        return [path for uri in uris if (path := path_of(uri))]
