"""pygls's protocol, mended for long sessions and for clients that make mistakes."""

from collections.abc import Callable
from typing import Any

from cattrs import Converter
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams, JsonRpcInvalidRequest
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.protocol.json_rpc import MsgId, RPCMessage, RPCRequest


class Protocol(LanguageServerProtocol):
    on_lost_text: Callable[[str], None]  # told the URI of a document whose text is now unknown

    def __init__(self, server: LanguageServer, converter: Converter) -> None:
        super().__init__(server, converter)
        for method in (
            lsp.TEXT_DOCUMENT_DID_OPEN,
            lsp.TEXT_DOCUMENT_DID_CHANGE,
            lsp.TEXT_DOCUMENT_DID_CLOSE,
        ):
            del self.fm.builtin_features[method]  # the session keeps the documents
        self.fm.builtin_features[lsp.WORKSPACE_EXECUTE_COMMAND] = self._execute_command

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException:
            self.give_up_on(data)
            raise

    def handle_message(self, message: RPCMessage) -> None:
        """pygls would leave a request that follows `shutdown` unanswered."""
        if self._shutdown and isinstance(message, RPCRequest):
            self._send_response(message.id, error=JsonRpcInvalidRequest().to_response_error())
        else:
            super().handle_message(message)

    def give_up_on(self, message: object) -> None:
        """pygls just drops a malformed message: a request would wait and a text be outdated."""
        match message:
            case {"id": int(request) | str(request), "method": _}:
                self._send_response(request, error=JsonRpcInvalidParams().to_response_error())
            case {
                "method": lsp.TEXT_DOCUMENT_DID_OPEN | lsp.TEXT_DOCUMENT_DID_CHANGE,
                "params": {"textDocument": {"uri": str(uri)}},
            }:
                self.on_lost_text(uri)

    async def _execute_command(self, params: lsp.ExecuteCommandParams) -> Any:
        """pygls would let a cancelled command run on and apply its edit."""
        if params.command not in self.fm.commands or len(params.arguments or ()) != 1:
            raise JsonRpcInvalidParams("unknown command, or not exactly one argument")
        return await self.fm.commands[params.command](*params.arguments or ())

    def _execute_handler(self, msg_id: MsgId, *args: Any, **kwargs: Any) -> None:
        """pygls would keep the future of every notification for good."""
        super()._execute_handler(msg_id, *args, **kwargs)
        if future := self._request_futures.get(msg_id):
            future.add_done_callback(lambda _: self._request_futures.pop(msg_id, None))
