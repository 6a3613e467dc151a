import json
import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from codegloss.languages import language_of
from codegloss.names.suspicious import find_suspicious
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.source import Source
from server.fake_editor import Editor
from server.samples import PYTHON, SAMPLES

pytestmark = pytest.mark.asyncio(loop_scope="module")


def names_in(hover):
    return re.findall(r"`(\S+)` \d+%", hover)


@pytest.mark.parametrize("name", SAMPLES)
async def test_hover_actions_and_picker_agree_on_better_names(editor, name):
    buffer = editor.open(name, SAMPLES[name])
    names = names_in(await editor.hover(buffer))
    assert names
    titles = [title for title in await editor.actions(buffer) if title.startswith("Rename")]
    assert titles == [f"Rename to {name}" for name in names]
    listed = await editor.execute("codegloss.listNames", buffer.target)
    assert [entry["name"] for entry in listed[: len(names)]] == names


async def test_hover_says_when_the_name_fits(editor):
    buffer = editor.open("a.py", PYTHON)
    editor.type(buffer, "thing", names_in(await editor.hover(buffer))[0])
    assert "this name fits" in await editor.hover(buffer)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "def thing(path):\n    return op$0en(path)\n"),
        ("a.py", "class A:\n    def __in$0it__(self, x):\n        self.x = x\n"),
        ("a.py", "class A(B):\n    @override\n    def th$0ing(self):\n        return self.name\n"),
        ("A.java", "class A extends B { @Override String th$0ing() { return name; } }"),
        ("a.txt", PYTHON),
    ],
)
async def test_no_names_off_the_name_for_fixed_names_or_for_overrides(editor, name, text):
    buffer = editor.open(name, text)
    assert await editor.hover(buffer) is None
    assert not [title for title in await editor.actions(buffer) if title.startswith("Rename")]
    assert await editor.complete(buffer) == []
    assert editor.messages == []


async def test_a_syntax_error_elsewhere_does_not_matter(editor):
    assert names_in(await editor.hover(editor.open("a.py", PYTHON + "\n\ndef broken(:\n")))


async def test_a_name_that_becomes_taken_is_no_longer_offered(editor):
    buffer = editor.open("a.py", PYTHON)
    best = names_in(await editor.hover(buffer))[0]
    editor.type(buffer, "import json", f"import json, {best}")
    listed = await editor.execute("codegloss.listNames", buffer.target)
    assert best not in [entry["name"] for entry in listed]


@pytest.mark.parametrize("typed", ["$0", "l$0", "lo$0x"])
async def test_a_name_is_completed_while_it_is_typed(editor, typed):
    buffer = editor.open("a.py", PYTHON.replace("th$0ing", typed))
    best = (await editor.complete(buffer))[0]
    buffer.replace([best.text_edit])
    assert "json" in best.label
    assert buffer.text == PYTHON.replace("th$0ing", best.label)


async def test_suspicious_names_are_marked_only_on_request(editor, model):
    # Few names are ever flagged, so take the worst of several wrong ones.
    sources = [
        Source.parse(re.sub(r"[Tt]h\$0ing", wrong, text), language_of(Path(name)), Path(name))
        for name, text in SAMPLES.items()
        for wrong in ("sendEmail", "drawCircle", "shuffle")
    ]
    worst = find_suspicious([find_functions(source)[0] for source in sources], model)[0].function

    buffer = editor.open(worst.source.path.name, worst.source.data.decode())
    assert await editor.diagnostics(buffer) == []
    editor.configure(features={"suspiciousNames": True})
    [hint] = await editor.diagnostics(buffer)
    assert buffer.covered(hint.range) == worst.name
    assert "an unlikely name for this function; perhaps" in hint.message


async def test_a_client_can_ask_for_links_and_status(project):
    async with Editor.started(project, options={"commandLinks": True, "status": True}) as editor:
        buffer = editor.open("a.py", PYTHON)
        name, command, arguments = re.search(
            r"\[`(\w+)`]\(command:([\w.]+)\?(\S+)", await editor.hover(buffer)
        ).groups()
        await editor.execute(command, *json.loads(unquote(arguments)))
        assert f"def {name}(path)" in buffer.text
        assert [status.state for status in editor.statuses] == ["loading", "ready"]
        assert editor.statuses[-1].device in ("cpu", "cuda", "mps")
