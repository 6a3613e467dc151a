import asyncio
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from lsprotocol import types as lsp

from codegloss.model.folder import BUNDLED
from codegloss.workspace.settings import STYLES
from codegloss_server.settings import Configuration, Features
from server.fake_editor import PATIENCE, Editor
from server.samples import PYTHON, STALE

pytestmark = pytest.mark.asyncio(loop_scope="module")


def action(title):
    async def offered(editor, buffer):
        return [found for found in await editor.actions(buffer) if found.startswith(title)]

    return offered


async def comment(editor, name="a.py"):
    buffer = editor.open(name, PYTHON, "python")
    await editor.pick(buffer, "Write doc comment")
    editor.close(buffer)
    return buffer.text


@pytest.mark.parametrize(
    ("switch", "text", "shown"),
    [
        ("hover", PYTHON, Editor.hover),
        ("renameActions", PYTHON, action("Rename")),
        ("nameCompletion", PYTHON, Editor.complete),
        ("writeComment", PYTHON, action("Write")),
        ("updateComment", STALE, action("Update")),
        ("staleComments", STALE, Editor.diagnostics),
        ("documentFile", PYTHON, action("Document")),
        ("commentCompletion", 'def f(a):\n    """$0\n    return a\n', Editor.complete),
    ],
)
async def test_each_feature_can_be_turned_off_while_running(editor, switch, text, shown):
    buffer = editor.open("a.py", text)
    assert await shown(editor, buffer)
    editor.configure(features={switch: False})
    assert not await shown(editor, buffer)
    assert editor.messages == []


async def test_the_editor_overrides_the_project_folder_by_folder(editor, project):
    (project / "codegloss.toml").write_text('style = "numpy"')
    editor.configure((project / "second").as_uri(), style=["sphinx"], lineLength=60)
    assert "Parameters\n" in await comment(editor, "first/a.py")
    assert ":param path:" in await comment(editor, "second/a.py")
    assert "Args:" in await comment(editor, "untitled:Untitled-1")


async def test_a_changed_project_file_counts_without_a_restart(editor, project):
    buffer = editor.open("a.py", PYTHON)
    write = (await editor.actions(buffer))["Write doc comment"]
    (project / "codegloss.toml").write_text('style = "sphinx"')
    async with asyncio.timeout(PATIENCE):
        while ":param" not in str(await editor.client.code_action_resolve_async(write)):
            await asyncio.sleep(0.1)


async def test_a_client_that_cannot_be_asked_pushes_its_settings(project):
    options = {"codegloss": {"style": "numpy"}}
    async with Editor.started(project, lsp.ClientCapabilities(), options) as editor:
        assert "Parameters\n" in await comment(editor)
        pushed = lsp.DidChangeConfigurationParams({"codegloss": {"style": "sphinx"}})
        editor.client.workspace_did_change_configuration(pushed)
        assert ":param path:" in await comment(editor)


@pytest.mark.parametrize(
    ("section", "cause"),
    [
        ({"stile": "numpy"}, "did you mean 'style'?"),
        ({"features": {"hovr": False}}, "did you mean 'hover'?"),
        ({"features": {"hover": "no"}}, "must be true or false"),
        ({"model": "/no/such/model"}, "model"),
    ],
)
async def test_a_bad_setting_is_named_once_and_can_be_mended(editor, section, cause):
    editor.configure(**section)
    buffer = editor.open("a.py", PYTHON)
    assert [await editor.hover(buffer), await editor.hover(buffer)] == [None, None]
    [message] = editor.messages
    assert cause in message
    editor.configure()
    assert await editor.hover(buffer)


async def test_another_model_is_used_and_named(editor, project):
    shutil.copytree(BUNDLED, project / "mine")
    editor.configure(model=str(project / "mine"))
    assert await editor.hover(editor.open("a.py", PYTHON))
    assert editor.messages == [f"codegloss: using the model in {project / 'mine'}"]


async def test_a_repository_cannot_choose_the_model(editor, project):
    (project / "codegloss.toml").write_text('model = "."')
    assert await editor.hover(editor.open("a.py", PYTHON)) is None
    assert "'model' can be set only in" in editor.messages[0]


async def test_the_extension_declares_the_server_s_settings_and_defaults(project):
    manifest = json.loads((Path(__file__).parents[2] / "vscode-client/package.json").read_bytes())
    groups = manifest["contributes"]["configuration"]
    declared = {key: value for group in groups for key, value in group["properties"].items()}
    section = {}
    for key, value in declared.items():
        _, *table, name = key.split(".")
        (section.setdefault(table[0], {}) if table else section)[name] = value["default"]
    assert Configuration.of(None, section, [project]) == Configuration.of(None, {}, [project])
    assert len(section["features"]) == len(asdict(Features()))
    assert tuple(declared["codegloss.style"]["items"]["enum"]) == STYLES
