"""The server lives through a client's mistakes, ends when it should and keeps code to itself."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from codegloss.syntax.source import MAX_BYTES
from server.fake_editor import PATIENCE, SERVE, Editor, serve_after
from server.samples import PYTHON

pytestmark = pytest.mark.asyncio(loop_scope="module")

MANY = "".join(f"def add{n}(x):\n    return x + {n}\n\n\n" for n in range(3000))
INVALID_REQUEST, INVALID_PARAMS, CANCELLED = -32600, -32602, -32800


def framed(body):
    body = body if isinstance(body, bytes) else json.dumps({"jsonrpc": "2.0", **body}).encode()
    return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def document_file(editor, buffer):
    params = lsp.ExecuteCommandParams("codegloss.documentFile", [buffer.target])
    sent = editor.client.protocol.send_request(lsp.WORKSPACE_EXECUTE_COMMAND, params, msg_id="long")
    return asyncio.wrap_future(sent)


async def error_code(request):
    with pytest.raises(JsonRpcException) as failure:
        await asyncio.wait_for(request, PATIENCE)
    return failure.value.code


@pytest.mark.parametrize(
    "body",
    [
        b"{not json",
        b"\xff\xfe",
        b"[1, 2]",
        b"[" * 5000,
        {},
        {"method": "textDocument/didOpen", "params": None},
        {"method": "no/such/method", "params": {}},
        {"method": "$/cancelRequest", "params": {"id": 12345}},
        {"id": "never asked", "result": 1},
    ],
    ids=lambda body: str(body)[:30],
)
async def test_a_malformed_message_is_passed_over(editor, body):
    editor.process.stdin.write(framed(body))
    assert await editor.hover(editor.open("a.py", PYTHON))


@pytest.mark.parametrize(
    ("method", "params"),
    [
        ("textDocument/hover", {}),
        ("textDocument/hover", {"textDocument": {"uri": "a"}, "position": {"line": -1}}),
        ("codeAction/resolve", {"title": "Write doc comment", "data": 7}),
        ("workspace/executeCommand", {"command": "codegloss.rename"}),
        ("workspace/executeCommand", {"command": "codegloss.rename", "arguments": [None]}),
        ("workspace/executeCommand", {"command": "other", "arguments": [{}]}),
    ],
)
async def test_a_malformed_request_gets_an_error_back(editor, method, params):
    answer = editor.client.protocol._request_futures["bad"] = asyncio.Future()
    editor.process.stdin.write(framed({"id": "bad", "method": method, "params": params}))
    assert await error_code(answer) == INVALID_PARAMS


async def test_unknown_documents_and_far_positions_get_nothing(editor):
    buffer = editor.open("a.py", PYTHON + "\n\nx = 1")
    buffer.cursor = lsp.Position(2**31 - 1, 2**31 - 1)
    for _ in ("open", "closed"):
        assert await editor.hover(buffer) is None
        assert await editor.actions(buffer) == {}
        assert await editor.complete(buffer) == []
        editor.client.text_document_did_close(lsp.DidCloseTextDocumentParams(buffer.id))
        editor.type(buffer, "x", "xy")
    assert editor.messages == []


@pytest.mark.parametrize("changes", [b"5", b'[{"text": "caf\xe9"}]'])
async def test_after_an_unreadable_change_no_edit_is_offered_until_reopening(editor, changes):
    buffer, other = editor.open("a.py", PYTHON), editor.open("b.py", PYTHON)
    change = {"textDocument": {"uri": buffer.uri, "version": 2}, "contentChanges": "$0"}
    message = json.dumps({"jsonrpc": "2.0", "method": "textDocument/didChange", "params": change})
    editor.process.stdin.write(framed(message.encode().replace(b'"$0"', changes)))
    assert await editor.actions(buffer) == {}
    await editor.execute("codegloss.rename", {**other.target, "newName": "load"})
    assert other.version == 1
    assert ["reopen" in message for message in editor.messages] == [True, True]
    editor.close(buffer)
    assert await editor.actions(editor.open("a.py", PYTHON))


async def test_a_document_past_the_size_limit_is_refused_until_it_shrinks(editor):
    buffer = editor.open("big.py", PYTHON)
    assert await editor.hover(buffer)
    editor.retype(buffer, buffer.text + "#" * MAX_BYTES)
    assert await editor.hover(buffer) is None
    assert "big.py: larger than the limit" in editor.messages[0]
    editor.retype(buffer, buffer.text.rstrip("#"))
    assert await editor.hover(buffer)


@pytest.mark.parametrize("opening", ["(", "[", "lambda: "])
async def test_deep_nesting_is_served_or_refused(editor, opening):
    closing = {"(": ")", "[": "]"}.get(opening, "")
    buffer = editor.open("a.py", f"def $0f(x):\n    return {opening * 20_000}x{closing * 20_000}\n")
    async with asyncio.timeout(PATIENCE):
        await editor.execute("codegloss.documentFunction", buffer.target)
    assert '"""' in buffer.text or "a.py" in editor.messages[0]


async def test_long_work_lets_a_hover_through_and_can_be_cancelled(editor):
    buffer = editor.open("many.py", MANY)
    work = document_file(editor, buffer)
    assert await editor.hover(editor.open("a.py", PYTHON))
    editor.client.cancel_request(lsp.CancelParams("long"))
    assert await error_code(work) == CANCELLED
    assert buffer.version == 1


async def test_long_work_is_given_up_when_the_document_changes(editor):
    buffer = editor.open("many.py", MANY)
    work = document_file(editor, buffer)
    editor.type(buffer, "add0", "first")
    await asyncio.wait_for(work, PATIENCE)
    assert buffer.version == 2
    assert editor.messages == ["codegloss: the document has changed; try again"]


@pytest.mark.parametrize("politely", [True, False])
async def test_it_ends_in_the_middle_of_work(project, politely):
    async with Editor.started(project) as editor, asyncio.timeout(PATIENCE):
        work = document_file(editor, editor.open("many.py", MANY))
        await editor.hover(editor.open("a.py", PYTHON))
        if politely:
            await editor.client.shutdown_session()
        else:
            editor.process.stdin.close()
        assert await editor.process.wait() == (0 if politely else 1)
        await asyncio.gather(work, return_exceptions=True)


async def test_a_request_after_shutdown_is_refused(project):
    async with Editor.started(project) as editor:
        buffer = editor.open("a.py", PYTHON)
        await editor.client.shutdown_async(None)
        assert await error_code(editor.hover(buffer)) == INVALID_REQUEST
        editor.client.exit(None)
        assert await editor.process.wait() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="there the end of stdin is the only sign")
async def test_it_ends_when_its_client_dies_with_the_pipe_left_open():
    client = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with subprocess.Popen(SERVE, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        params = {"processId": client.pid, "capabilities": {}}
        server.stdin.write(framed({"id": 1, "method": "initialize", "params": params}))
        server.stdin.flush()
        assert server.stdout.readline().startswith(b"Content-Length")
        client.communicate(b"\n")
        assert server.wait(PATIENCE) == 1


async def test_serving_opens_no_connection_and_logs_no_source(project, capfdbinary):
    # The hook sees Python's sockets, however briefly open; /proc also shows native libraries'.
    audited = """
        import sys
        def audit(event, _):
            if event.startswith("socket.") and event != "socket.__new__":
                print("NETWORK", event, file=sys.stderr)
        sys.addaudithook(audit)
    """
    async with Editor.started(project, command=serve_after(audited)) as editor:
        buffer = editor.open("a.py", PYTHON.replace("path", "SECRET"))
        assert await editor.hover(buffer)
        await editor.pick(buffer, "Write doc comment")
        await editor.execute("codegloss.rename", {**buffer.target, "newName": "load"})
        assert "def load(SECRET)" in buffer.text
        editor.process.stdin.write(framed(b'{"SECRET'))
        editor.process.stdin.write(framed({"method": "textDocument/didOpen", "params": "SECRET"}))
        await editor.hover(buffer)
        assert not internet_sockets(editor.process.pid)
        await editor.client.shutdown_session()
    log = capfdbinary.readouterr().err + str(editor.client.log_messages).encode()
    assert b"JSONDecodeError" in log
    assert b"SECRET" not in log
    assert b"NETWORK" not in log


def internet_sockets(pid):
    process = Path(f"/proc/{pid}")
    held = {str(link.readlink()) for link in process.glob("fd/*")}
    rows = [
        row for table in process.glob("net/[tu][cd]p*") for row in table.read_text().split("\n")
    ]
    return [row for row in rows if row and f"socket:[{row.split()[9]}]" in held]
