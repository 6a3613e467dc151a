import re

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcContentModified, JsonRpcException
from pytest_lsp import client_capabilities

from server.fake_editor import Editor
from server.samples import PYTHON, SAMPLES, STALE

pytestmark = pytest.mark.asyncio(loop_scope="module")

WRITE, UPDATE, FILE = "Write doc comment", "Update doc comment", "Document this file"
OPENINGS = {
    "a.py": r'\(path\):\n    """\w+ .*\n\n    Reads the file at `path`.\n\n    Args:\n +path: \w',
    "a.js": r"^/\*\*\n \* \w+ [^/]*@param value ",
    "a.tsx": r"^/\*\*\n \* \w+ [^/]*@param value - ",
    "a.go": r"\n// Thing \w+ ",
    "a.rb": r"^# \w+ .*\n(#.*\n)*# @param value ",
    "A.java": r"\n    /\*\*\n     \* \w+ [^/]*@param value ",
}


@pytest.mark.parametrize("name", SAMPLES)
async def test_a_comment_is_written_once(editor, name):
    buffer = editor.open(name, SAMPLES[name])
    before = buffer.text.splitlines()
    await editor.pick(buffer, WRITE)
    assert re.search(OPENINGS[name], buffer.text), buffer.text
    assert [line for line in buffer.text.splitlines() if line in before and line] == [
        line for line in before if line
    ]
    buffer.cursor = buffer.position(buffer.text.rindex("hing"))
    assert not {WRITE, UPDATE} & set(await editor.actions(buffer))


async def test_nothing_is_offered_outside_a_function(editor):
    assert await editor.actions(editor.open("a.py", "total = ar$0ea(2, 3)\n")) == {}


async def test_the_edit_comes_on_resolve_and_not_after_a_change(editor):
    buffer = editor.open("a.py", PYTHON)
    action = (await editor.actions(buffer))[WRITE]
    assert action.edit is None
    editor.type(buffer, "json", "yaml")
    with pytest.raises(JsonRpcException) as refusal:
        await editor.client.code_action_resolve_async(action)
    assert refusal.value.code == JsonRpcContentModified.CODE


@pytest.mark.parametrize("client", ["bare", "neovim@v0.6.1", "neovim@v0.11.0", "emacs"])
async def test_other_clients_with_or_without_resolve(project, client):
    capabilities = lsp.ClientCapabilities() if client == "bare" else client_capabilities(client)
    async with Editor.started(project, capabilities) as editor:
        buffer = editor.open("a.py", 'x = "😀\f\u2028"\r\ndef f(é="😀"):\r\n    return $0é\r\n')
        editor.type(buffer, '"):', '", b=1):')
        await editor.pick(buffer, WRITE)
        [item] = await editor.complete(editor.open("b.js", "/**$0 */\nfunction f(a) {}\n"))
        is_snippet = item.insert_text_format == lsp.InsertTextFormat.Snippet
        assert ("${1:" in item.text_edit.new_text) == is_snippet
    assert re.search(r'é="😀", b=1\):\r\n    """.*é: .*b: .*"""\r\n    return', buffer.text, re.S)
    assert not re.search("[^\r]\n", buffer.text)


async def test_a_stale_comment_has_a_quiet_hint_until_it_is_updated(editor):
    buffer = editor.open("a.py", STALE)
    [hint] = await editor.diagnostics(buffer)
    assert hint.severity == lsp.DiagnosticSeverity.Hint
    assert "height" in hint.message
    title = f"{UPDATE} and remove 'colour'"
    assert (await editor.actions(buffer))[title].diagnostics == (hint,)
    await editor.pick(buffer, title)
    assert re.search(r"own words.*width: How wide it is.\n +height: \w", buffer.text, re.S)
    assert "height: Gone.\n" in buffer.text and "Gone too" not in buffer.text
    assert await editor.diagnostics(buffer) == []


async def test_closing_a_document_clears_its_hints(editor):
    buffer = editor.open("a.py", STALE)
    assert await editor.diagnostics(buffer)
    editor.close(buffer)
    await editor.hover(buffer)
    assert not editor.client.diagnostics[buffer.uri]


async def test_a_summary_alone_is_completed_on_request(editor):
    buffer = editor.open("a.py", 'def twice(n):\n    """Mine."""\n    return $0n * 2\n')
    assert await editor.diagnostics(buffer) == []
    assert await editor.actions(buffer, trigger=lsp.CodeActionTriggerKind.Automatic) == {}
    await editor.pick(buffer, "Complete doc comment")
    assert '"""Mine.\n\n    Args:\n        n: ' in buffer.text


async def test_a_merge_conflict_in_a_comment_is_left_alone(editor):
    sides = "<<<<<<< HEAD\n * @param b x\n=======\n * @param c y\n>>>>>>> other\n"
    buffer = editor.open("a.js", f"/**\n * Do.\n{sides} */\nfunction $0f(a) {{ return a }}\n")
    await editor.execute("codegloss.documentFile", buffer.target)
    assert sides in buffer.text
    assert "has merge conflict markers" in editor.messages[-1]


async def test_document_this_file_follows_the_project_rules(editor):
    functions = [f"def add{n}(x):\n    return x + {n}\n\n\n" for n in range(20)]
    buffer = editor.open("a.py", "".join(functions) + "def _private(x):\n    return x\n")
    assert list(await editor.actions(buffer, only=["source"])) == [FILE]
    await editor.pick(buffer, FILE)
    assert buffer.text.count('"""Return `x + ') == 20
    assert buffer.text.endswith("def _private(x):\n    return x\n")
    await editor.execute("codegloss.documentFile", buffer.target)
    assert editor.messages == ["codegloss: nothing to write or update"]


async def test_a_test_file_is_documented_as_when_a_command_names_it(editor):
    buffer = editor.open("test_a.py", "def test_add():\n    assert add(1, 2) == 3\n")
    await editor.execute("codegloss.documentFile", buffer.target)
    assert '"""' in buffer.text


@pytest.mark.parametrize(
    ("name", "text", "trigger"),
    [
        ("a.py", 'def add(a, b):\n    """$0\n    return a + b\n', '"'),
        ("a.py", 'def add(a, b):\n    """$0"""\n    return a + b\n', '"'),
        ("a.js", "/**$0 */\nfunction add(a, b) {\n  return a + b;\n}\n", "*"),
        ("a.js", "/**$0\n */\nfunction add($a, b) {\n  return $a + b;\n}\n", "*"),
        ("A.java", "class A {\n  /**$0\n  int add(int a, int b) { return a + b; }\n}\n", "*"),
    ],
)
async def test_an_opened_comment_completes_to_what_the_action_writes(editor, name, text, trigger):
    buffer = editor.open(name, text)
    assert await editor.complete(buffer, trigger) == []  # or the next Enter would accept it
    [item] = await editor.complete(buffer)
    snippet = item.text_edit.new_text
    assert not item.preselect
    inline = await editor.complete_inline(buffer)
    assert len(inline) == (not item.additional_text_edits)  # it cannot replace a closer below
    assert re.findall(r"\$\{(\d):", snippet) == ["1", "2"]  # the code describes the rest
    assert not re.search(r"(?<!\\)\$a", snippet)
    assert item.text_edit.range.start.line == item.text_edit.range.end.line

    # Expand it as editors do, with the line's indentation on the later lines.
    indent = " " * item.text_edit.range.start.character
    filled = re.sub(r"\\(.)|\$\{\d:|}", r"\1", snippet)
    expanded = re.sub(r"\n(?=.)", "\n" + indent, filled)
    buffer.replace(
        [lsp.TextEdit(item.text_edit.range, expanded), *(item.additional_text_edits or ())]
    )
    plain = editor.open(
        "other/" + name, re.sub(r".*\$0.*\n( \*/\n)?", "", text).replace("add", "a$0dd")
    )
    await editor.pick(plain, WRITE)
    assert buffer.text == plain.text
    for offer in inline:
        other = editor.open("inline/" + name, text)
        other.replace(
            [lsp.TextEdit(offer.range, re.sub(r"\\(.)|\$\{\d:|}", r"\1", offer.insert_text.value))]
        )
        assert other.text == plain.text


@pytest.mark.parametrize(
    ("name", "text", "trigger"),
    [
        ("a.py", 'def f(a):\n    text = """$0\n', '"'),
        ("a.py", 'def f(a):\n    """Done."""$0\n    return a\n', '"'),
        ("a.js", "/**$0 */\nconst a = 1;\n", "*"),
        ("a.js", "function f(a) {\n  return a *$0 2;\n}\n", "*"),
    ],
)
async def test_other_quotes_and_stars_complete_to_nothing(editor, name, text, trigger):
    buffer = editor.open(name, text)
    assert await editor.complete(buffer, trigger) == await editor.complete(buffer) == []
    assert await editor.complete_inline(buffer) == []


async def test_only_an_action_that_names_an_entry_removes_it(editor):
    text = 'def $0f(a):\n    """Go.\n\n    Args:\n        a: One.\n        old: Mine.\n    """\n'
    buffer = editor.open("a.py", text + "def save_file(): ...\n")
    await editor.execute("codegloss.documentFile", buffer.target)
    assert "old: Mine." in buffer.text and buffer.text.count('"""') == 4
    await editor.pick(buffer, "Update doc comment and remove 'old'")
    assert "Mine" not in buffer.text


@pytest.mark.parametrize("resolves", [["edit", "command"], []])
async def test_the_cursor_goes_to_the_first_sentence_that_needs_a_person(project, resolves):
    capabilities = client_capabilities("visual-studio-code")
    capabilities.text_document.code_action.resolve_support.properties = resolves
    async with Editor.started(project, capabilities) as editor:
        buffer = editor.open("a.py", "def $0größe(a):\n    g(a)\n    h(a)\n")
        await editor.pick(buffer, WRITE)
        [place] = editor.selections
        line = buffer.text.splitlines()[place.start.line]
        assert line[place.start.character : place.end.character] == line.strip(' "')
        assert place.start.line == 1
