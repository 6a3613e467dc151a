"""A bare, blocking LSP client, so that the times measured are the server's and not a library's."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

CODEGLOSS = (sys.executable, "-m", "codegloss_cli", "serve")
CAPABILITIES = {
    "workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
            "resolveSupport": {"properties": ["edit"]},
        },
    },
}
Json = dict[str, Any]


def position(text: str, index: int) -> Json:
    """The UTF-16 position of an index into a text whose lines end in LF or CRLF."""
    line = text[text.rfind("\n", 0, index) + 1 : index]
    return {"line": text.count("\n", 0, index), "character": len(line.encode("utf-16-le")) // 2}


class Client:
    def __init__(self, root: Path, command: Sequence[str] = CODEGLOSS, log: Any = None) -> None:
        pipe = subprocess.PIPE
        # An installed server has its bytecode cached, so one in a checkout may cache it too.
        env = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=log or subprocess.DEVNULL, env=env
        )
        self._requests = 0
        params = {"processId": os.getpid(), "rootUri": root.as_uri(), "capabilities": CAPABILITIES}
        self.ask("initialize", params)
        self.notify("initialized", {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def open(self, path: Path, text: str) -> Json:
        item = {"uri": path.as_uri(), "languageId": "python", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})
        return {"uri": path.as_uri()}

    def close(self, document: Json) -> None:
        self.notify("textDocument/didClose", {"textDocument": document})

    def change(self, document: Json, version: int, start: Json, end: Json, text: str) -> None:
        changes = [{"range": {"start": start, "end": end}, "text": text}]
        params = {"textDocument": {**document, "version": version}, "contentChanges": changes}
        self.notify("textDocument/didChange", params)

    def actions(self, document: Json, at: Json) -> Any:
        span, context = {"start": at, "end": at}, {"diagnostics": []}
        params = {"textDocument": document, "range": span, "context": context}
        return self.ask("textDocument/codeAction", params)

    def hover(self, document: Json, at: Json) -> Any:
        return self.ask("textDocument/hover", {"textDocument": document, "position": at})

    def notify(self, method: str, params: Json) -> None:
        self._send({"method": method, "params": params})

    def ask(self, method: str, params: Json) -> Any:
        response = self.response(self.request(method, params))
        if "error" in response:
            raise RuntimeError(f"{method}: {response['error']}")
        return response["result"]

    def request(self, method: str, params: Json) -> int:
        self._requests += 1
        self._send({"id": self._requests, "method": method, "params": params})
        return self._requests

    def response(self, request: int) -> Json:
        return self.wait_for(lambda one: one.get("id") == request and "method" not in one)

    def execute(self, command: str, argument: Json) -> None:
        """Run a command that must edit, and tell the server that its edit was applied."""
        request = self.request(
            "workspace/executeCommand", {"command": command, "arguments": [argument]}
        )
        asked = self.wait_for(lambda one: "id" in one)
        if asked.get("method") != "workspace/applyEdit":
            raise RuntimeError(f"{command} made no edit")
        self._send({"id": asked["id"], "result": {"applied": True}})
        self.response(request)

    def wait_for(self, is_wanted: Callable[[Json], bool]) -> Json:
        """The next such message. Whatever else the server sends meanwhile is dropped."""
        assert self.process.stdout
        while header := self.process.stdout.readline():
            if header.startswith(b"Content-Length:"):
                length = int(header.split(b":")[1])
            elif not header.strip():
                message: Json = json.loads(self.process.stdout.read(length))
                if is_wanted(message):
                    return message
        raise EOFError("the server has gone")

    def memory_mb(self) -> float:
        """Resident memory. Linux only, like `cpu_seconds`."""
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def _send(self, message: Json) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()
