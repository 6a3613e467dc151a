import pytest

from server.samples import PYTHON

pytestmark = pytest.mark.asyncio(loop_scope="module")

USER = 'from a import thing\r\nprint("😀", thing("x"))\r\n'


async def rename(editor, buffer, name="load"):
    await editor.execute("codegloss.rename", {**buffer.target, "newName": name})


async def test_the_language_keeps_its_own_rename(editor):
    assert not editor.capabilities.rename_provider


async def test_unsaved_buffers_count_and_the_disk_is_left_to_the_editor(editor, project):
    (project / "a.py").write_text("")
    (project / "edited.py").write_text("from a import thing\n")
    (project / "closed.py").write_bytes(USER.encode("utf-8-sig"))
    buffer = editor.open("a.py", PYTHON)
    edited = editor.open("edited.py", "\n\n" + USER)
    new = editor.open("new.py", USER)

    title = next(title for title in await editor.actions(buffer) if title.startswith("Rename"))
    await editor.pick(buffer, title)

    name = title.removeprefix("Rename to ")
    closed = editor.buffers[(project / "closed.py").as_uri()]
    assert buffer.text == PYTHON.replace("th$0ing", name)
    assert edited.text.lstrip() == new.text == closed.text == USER.replace("thing", name)
    assert (project / "closed.py").read_bytes() == USER.encode("utf-8-sig")


@pytest.mark.parametrize(("word", "renamed"), [("other", True), ("thing", False)])
async def test_an_open_file_past_a_limit_matters_only_if_it_has_the_name(editor, word, renamed):
    buffer = editor.open("a.py", PYTHON)
    editor.open("deep.js", "[" * 2000 + word + "]" * 2000)
    await rename(editor, buffer)
    assert ("def load(" in buffer.text) == renamed


async def test_an_untitled_document_is_renamed_within_itself(editor):
    buffer = editor.open("untitled:Untitled-1", PYTHON + "\nthing(1)\n", "python")
    await rename(editor, buffer)
    assert "thing" not in buffer.text
    assert buffer.text.endswith("load(1)\n")


async def test_a_project_behind_a_symlink_is_edited_in_its_open_buffers(editor, project):
    (project / "real" / ".git").mkdir(parents=True)
    (project / "link").symlink_to("real")
    for name in ("a.py", "b.py"):
        (project / "real" / name).write_text("")
    buffer, user = editor.open("link/a.py", PYTHON), editor.open("link/b.py", USER)
    await rename(editor, buffer)
    assert user.text == USER.replace("thing", "load")
    assert len(editor.buffers) == 2


async def test_a_user_just_above_the_project_refuses_the_rename(editor, project):
    (project / "repo" / ".git").mkdir(parents=True)
    (project / "repo" / "pkg").mkdir()
    for name in ("codegloss.toml", "a.py"):
        (project / "repo" / "pkg" / name).write_text("")
    (project / "repo" / "use.py").write_text("from pkg.a import thing\n")
    buffer = editor.open("repo/pkg/a.py", PYTHON)
    await rename(editor, buffer)
    assert buffer.version == 1
    assert "also used outside the project" in editor.messages[0]


async def test_a_refusal_gives_its_reason_and_changes_nothing(editor):
    buffer = editor.open("a.py", PYTHON)
    await rename(editor, buffer, "json")
    assert buffer.version == 1
    assert "json" in editor.messages[0]


async def test_an_outdated_target_is_refused(editor):
    buffer = editor.open("a.py", PYTHON)
    target = {**buffer.target, "newName": "load"}
    editor.type(buffer, "import", "\nimport")
    await editor.execute("codegloss.rename", target)
    assert "thing" in buffer.text
    assert editor.messages == ["codegloss: the document has changed; try again"]


async def test_a_closed_file_in_a_legacy_encoding_is_not_handed_to_the_editor(editor, project):
    (project / "old.py").write_bytes(b"# coding: latin-1\nfrom a import thing  # caf\xe9\n")
    buffer = editor.open("a.py", PYTHON)
    await rename(editor, buffer)
    assert buffer.version == 1
    assert "old.py: not UTF-8" in editor.messages[0]
