import random

import pytest
from lsprotocol import types as lsp

from codegloss.syntax.source import Source
from codegloss_server.documents import Document
from server.fake_editor import Buffer
from server.samples import SAMPLES

PIECES = [*"x ({})\"'#\n\r\t\f\v", "\r\n", "😀", "é", "\u2028", "\x85", "/**", "*/", "def ", "end"]


def opened(text, encoding="utf-16", name="a.py"):
    item = lsp.TextDocumentItem(f"file:///{name}", "", 1, text)
    return Document.open(item, encoding)


def shape(source):
    nodes, found = [source.tree.root_node], []
    while nodes:
        node = nodes.pop()
        found.append((node.type, node.byte_range, node.start_point, node.end_point))
        nodes += node.children
    return found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", SAMPLES)
def test_text_and_tree_equal_a_fresh_parse_after_any_edits(name, encoding):
    chance = random.Random(name + encoding)
    for _ in range(25):
        buffer = Buffer("", SAMPLES[name].replace("$0", "") * 2, encoding)
        document = opened(buffer.text, encoding, name)
        for _ in range(12):
            text = buffer.text
            places = [i for i in range(len(text) + 1) if text[max(i - 1, 0) : i + 1] != "\r\n"]
            first = chance.randrange(len(places))
            start, end = places[first], chance.choice(places[first : first + 6])
            span = lsp.Range(buffer.position(start), buffer.position(end))
            assert document.range(len(text[:start].encode()), len(text[:end].encode())) == span

            typed = "".join(chance.choices(PIECES, k=chance.randrange(4)))
            buffer.text = text[:start] + typed + text[end:]
            change = lsp.TextDocumentContentChangePartial(span, typed)
            document = document.changed([change], 2)
            fresh = Source.parse(buffer.text, document.source.language)
            assert document.source.data == fresh.data
            assert document.source.tree.root_node.end_point == fresh.tree.root_node.end_point
            if not fresh.tree.root_node.has_error:
                assert shape(document.source) == shape(fresh)
            if chance.random() < 0.3:
                assert shape(document.settled()) == shape(fresh)


@pytest.mark.parametrize("count", [2, 50])
def test_each_change_of_a_message_refers_to_the_text_that_the_last_one_left(count):
    document = opened("old")
    assert document.source.data == b"old"
    changes = [lsp.TextDocumentContentChangeWholeDocument("é")]
    for line in range(count):
        end = lsp.Position(line, 1)
        changes.append(lsp.TextDocumentContentChangePartial(lsp.Range(end, end), "\né"))
    assert document.changed(changes, 2).source.data.decode() == "é" + "\né" * count
    assert (document.version, document.source.data) == (1, b"old")


@pytest.mark.parametrize(
    ("encoding", "line", "character", "offset"),
    [
        ("utf-16", 0, 3, 5),
        ("utf-16", 0, 2, 1),  # between the halves of the emoji
        ("utf-8", 0, 3, 1),
        ("utf-32", 0, 2, 5),
        ("utf-16", 0, 99, 6),  # before the CRLF
        ("utf-16", 1, 2, 10),  # a form feed ends no line
        ("utf-16", 2, 0, 12),
        ("utf-16", 99, 0, 12),
    ],
)
def test_odd_positions_are_clamped(encoding, line, character, offset):
    document = opened("a😀b\r\nc\fd\n", encoding)
    assert document.offset(lsp.Position(line, character)) == offset


def test_half_a_surrogate_pair_keeps_its_width():
    document = opened("'\ud83d' + x")
    assert document.source.data[document.offset(lsp.Position(0, 6)) :] == b"x"
