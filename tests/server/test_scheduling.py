"""When the model runs. The server under test notes each question that reaches the network."""

import asyncio

import pytest

from server.fake_editor import PATIENCE, Editor, serve_after
from server.samples import PYTHON

pytestmark = pytest.mark.asyncio(loop_scope="module")

NOTING = """
    import threading
    from codegloss.model.engine import GlossEngine

    def answer(engine, requests, real=GlossEngine.answer):
        assert threading.current_thread() is not threading.main_thread()
        with open({notes!r}, "a") as notes:
            for request in requests:
                print(request.function.name, request.summary, request.questions, file=notes)
        return real(engine, requests)

    GlossEngine.answer = answer
"""


async def test_answers_are_computed_ahead_under_the_cursor_and_kept_by_content(project):
    notes = project / "notes"
    notes.write_text("")
    command = serve_after(NOTING.format(notes=str(notes)))
    async with Editor.started(project, command=command) as editor, asyncio.timeout(PATIENCE):
        buffer = editor.open("a.py", "$0" + PYTHON.replace("$0", ""))
        await editor.actions(buffer)
        await editor.diagnostics(buffer)
        assert notes.read_text() == ""

        buffer.cursor = buffer.position(buffer.text.index("open"))
        await editor.actions(buffer)
        while not all(task in notes.read_text() for task in ("NAME", "PARAM")):
            await asyncio.sleep(0.05)

        editor.type(buffer, "import json", "import json  # no concern of the function")
        buffer.cursor = buffer.position(buffer.text.index("thing"))
        assert await editor.hover(buffer)
        await editor.pick(buffer, "Write doc comment")
    asked = notes.read_text().splitlines()
    assert len(asked) == len(set(asked))
    assert all(question.startswith("thing ") for question in asked)
