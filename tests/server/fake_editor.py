"""An editor for tests: pytest-lsp's client with buffers, talking to the real server over stdio."""

import asyncio
import re
import sys
import textwrap
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import to_fs_path
from pytest_lsp import client_capabilities, make_test_lsp_client

SERVE = (sys.executable, "-m", "codegloss_cli", "serve", "--stdio")
CURSOR = "$0"
PATIENCE = 60
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


@dataclass
class Buffer:
    """A text with a deliberately plain reading of LSP's positions, independent of the server's."""

    uri: str
    text: str
    encoding: str = "utf-16"
    version: int = 1
    cursor: lsp.Position | None = None

    @property
    def id(self):
        return lsp.TextDocumentIdentifier(self.uri)

    @property
    def target(self):
        position = {"line": self.cursor.line, "character": self.cursor.character}
        return {"uri": self.uri, "version": self.version, "position": position}

    def position(self, index):
        *above, line = re.split("\r\n|\r|\n", self.text[:index])
        codec, unit = CODECS[self.encoding]
        return lsp.Position(len(above), len(line.encode(codec)) // unit)

    def index(self, position):
        starts = [0, *(found.end() for found in re.finditer("\r\n|\r|\n", self.text))]
        indexes = range(starts[position.line], len(self.text) + 1)
        return next(index for index in indexes if self.position(index) == position)

    def covered(self, span):
        return self.text[self.index(span.start) : self.index(span.end)]

    def replace(self, edits):
        spans = [(self.index(e.range.start), self.index(e.range.end), e.new_text) for e in edits]
        for start, end, text in sorted(spans, reverse=True):
            self.text = self.text[:start] + text + self.text[end:]


def serve_after(prelude):
    """A command that runs some Python, and then the server in the same process."""
    serve = "from codegloss_cli.main import main; main(['serve'])"
    return sys.executable, "-c", f"{textwrap.dedent(prelude)}\n{serve}"


class Editor:
    def __init__(self, root):
        self.root = root
        self.buffers = {}
        self.statuses = []
        self.client = make_test_lsp_client()
        # lsprotocol would take an action that has a command for a bare command.
        converter = self.client.protocol._converter
        converter.register_structure_hook(
            lsp.Command | lsp.CodeAction,
            lambda data, _: converter.structure(
                data, lsp.CodeAction if "kind" in data else lsp.Command
            ),
        )
        self.client.feature("codegloss/status")(lambda status: self.statuses.append(status))
        self.client.feature(lsp.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
        self.client.feature(lsp.WORKSPACE_APPLY_EDIT)(lambda params: self.apply(params.edit))

    @classmethod
    @asynccontextmanager
    async def started(cls, root, capabilities="visual-studio-code", options=None, command=SERVE):
        editor = cls(root)
        if isinstance(capabilities, str):
            capabilities = client_capabilities(capabilities)
        await editor.client.start_io(*command)
        try:
            result = await editor.client.initialize_session(
                lsp.InitializeParams(
                    capabilities, root_uri=root.as_uri(), initialization_options=options
                )
            )
            editor.capabilities = result.capabilities
            yield editor
        finally:
            if editor.process.returncode is None:
                editor.process.kill()
            await editor.client.stop()

    @property
    def process(self):
        return self.client._server

    @property
    def messages(self):
        return [message.message for message in self.client.messages]

    @property
    def selections(self):
        return [shown.selection for shown in self.client.shown_documents]

    def reset(self, root):
        for buffer in list(self.buffers.values()):
            self.close(buffer)
        self.root = root
        self.configure()
        self.client.messages.clear()

    def configure(self, scope=None, **section):
        self.client.set_configuration(section, section="codegloss", scope_uri=scope)
        self.client.workspace_did_change_configuration(lsp.DidChangeConfigurationParams(None))

    def open(self, name, text, language=""):
        """Open a text that is not on disk. `$0` marks the cursor."""
        uri = name if name.startswith("untitled:") else (self.root / name).as_uri()
        encoding = self.capabilities.position_encoding
        buffer = self.buffers[uri] = Buffer(uri, text.replace(CURSOR, ""), encoding)
        buffer.cursor = buffer.position(max(text.find(CURSOR), 0))
        item = lsp.TextDocumentItem(uri, language, buffer.version, buffer.text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        return buffer

    def close(self, buffer):
        del self.buffers[buffer.uri]
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(buffer.id))

    def type(self, buffer, old, new):
        """Replace the first `old`, and tell the server of just that range."""
        start = buffer.text.index(old)
        span = lsp.Range(buffer.position(start), buffer.position(start + len(old)))
        buffer.replace([lsp.TextEdit(span, new)])
        self._changed(buffer, lsp.TextDocumentContentChangePartial(span, new))

    def retype(self, buffer, text):
        buffer.text = text
        self._changed(buffer, lsp.TextDocumentContentChangeWholeDocument(text))

    def apply(self, edit):
        changes = [(uri, None, edits) for uri, edits in (edit.changes or {}).items()]
        for change in edit.document_changes or ():
            changes.append((change.text_document.uri, change.text_document.version, change.edits))
        for uri, version, edits in changes:
            if uri not in self.buffers:
                path = Path(to_fs_path(uri))
                self.open(str(path), path.read_bytes().decode("utf-8-sig"))
            buffer = self.buffers[uri]
            assert version in (None, buffer.version)
            buffer.replace(edits)
            self.retype(buffer, buffer.text)
        return lsp.ApplyWorkspaceEditResult(applied=True)

    async def hover(self, buffer):
        params = lsp.HoverParams(buffer.id, buffer.cursor)
        hover = await self.client.text_document_hover_async(params)
        return hover and hover.contents.value

    async def actions(self, buffer, only=None, trigger=None):
        context = lsp.CodeActionContext(
            list(self.client.diagnostics.get(buffer.uri, ())), only, trigger
        )
        params = lsp.CodeActionParams(buffer.id, lsp.Range(buffer.cursor, buffer.cursor), context)
        actions = await self.client.text_document_code_action_async(params)
        return {action.title: action for action in actions or ()}

    async def pick(self, buffer, title):
        action = (await self.actions(buffer))[title]
        if isinstance(action, lsp.CodeAction) and not action.command:
            action = await self.client.code_action_resolve_async(action)
            if action.edit:
                self.apply(action.edit)
            if then := action.command:
                await self.execute(then.command, *then.arguments)
        else:
            command = action.command if isinstance(action, lsp.CodeAction) else action
            await self.execute(command.command, *command.arguments)

    async def execute(self, command, *arguments):
        params = lsp.ExecuteCommandParams(command, list(arguments))
        return await self.client.workspace_execute_command_async(params)

    async def complete_inline(self, buffer):
        context = lsp.InlineCompletionContext(lsp.InlineCompletionTriggerKind.Automatic)
        params = lsp.InlineCompletionParams(context, buffer.id, buffer.cursor)
        return list(await self.client.text_document_inline_completion_async(params) or [])

    async def complete(self, buffer, trigger=None):
        kinds = lsp.CompletionTriggerKind
        context = lsp.CompletionContext(
            kinds.TriggerCharacter if trigger else kinds.Invoked, trigger
        )
        params = lsp.CompletionParams(buffer.id, buffer.cursor, context)
        return await self.client.text_document_completion_async(params) or []

    async def diagnostics(self, buffer):
        """The next ones that are published for a buffer as it is now."""
        async with asyncio.timeout(PATIENCE):
            while True:
                got = await self.client.wait_for_notification(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
                if (got.uri, got.version) == (buffer.uri, buffer.version):
                    return list(got.diagnostics)

    def _changed(self, buffer, change):
        buffer.version += 1
        document = lsp.VersionedTextDocumentIdentifier(buffer.version, buffer.uri)
        self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(document, [change]))
