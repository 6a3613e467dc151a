"""Finding, placing, reading and verifying a comment work on declarations other than functions."""

import pytest

from codegloss.comments.place import slot_of
from codegloss.comments.verify import keeps_code
from codegloss.syntax.declarations import find_declarations
from codegloss.syntax.doc_comments.reading import read_comment
from codegloss.syntax.source import Edit, Source, apply_edits

# The language, the kind and name, the text with `$0` where a comment belongs, and such a comment.
CASES = [
    ("python", "type A", "@frozen\nclass A(B):$0\n    x = 1\n", '\n    """Holds it."""'),
    ("python", "module ", "#!/bin/python\n$0import os\n", '"""Holds it."""\n\n'),
    ("go", "module a", "$0package a\n", "// Holds it.\n"),
    ("go", "type A", "package a\n\n$0type A struct{}\n", "// Holds it.\n"),
    ("go", "type B", "package a\n\ntype (\n\tA int\n\t$0B int\n)\n", "// Holds it.\n\t"),
    ("go", "constant A", "package a\n\n$0const A, B = 1, 2\n", "// Holds it.\n"),
    ("go", "field X", "package a\n\ntype A struct {\n\t$0X int\n}\n", "// Holds it.\n\t"),
    ("java", "type A", "$0@Entity\npublic class A {}\n", "/** Holds it. */\n"),
    ("java", "field x", "class A {\n  $0int x, y;\n}\n", "/** Holds it. */\n  "),
    ("javascript", "type A", "$0export class A {}\n", "/** Holds it. */\n"),
    ("typescript", "type A", "$0export interface A {}\n", "/** Holds it. */\n"),
    ("ruby", "module A", "$0module A\nend\n", "# Holds it.\n"),
    ("ruby", "constant X", "class A\n  $0X = 1\nend\n", "# Holds it.\n  "),
]


def declaration(language, label, text):
    found = find_declarations(Source.parse(text, language))
    (one,) = (each for each in found if f"{each.kind} {each.name}" == label)
    return one


@pytest.mark.parametrize(("language", "label", "text", "comment"), CASES)
def test_a_comment_is_placed_verified_and_read_back(language, label, text, comment):
    bare = declaration(language, label, text.replace("$0", ""))
    assert read_comment(bare) is None
    slot = slot_of(bare)
    edit = Edit(slot.start, slot.end, slot.before + comment.strip() + slot.after)
    after = apply_edits(bare.source.data, [edit]).decode()
    assert after == text.replace("$0", comment)
    assert keeps_code(bare.source, [edit])
    assert read_comment(declaration(language, label, after)).summary == "Holds it."


def test_a_string_in_another_block_is_code():
    source = Source.parse("if a:\n    pass\n", "python")
    assert not keeps_code(source, [Edit(5, 5, '\n    """No docstring."""')])
