"""Prove that edits change only comments and docstrings, and lose none of their words."""

import re
from collections import Counter
from collections.abc import Sequence

from tree_sitter import Node

from codegloss.comments.compare import Difference
from codegloss.errors import SourceError
from codegloss.languages import Language
from codegloss.syntax.declarations import docstring_in
from codegloss.syntax.doc_comments.structure import Structure, end_of_own_text
from codegloss.syntax.doc_comments.text import Comment
from codegloss.syntax.source import Edit, Source, apply_edits


def harmless(source: Source, edits: Sequence[Edit]) -> list[Edit]:
    """The edits that together leave the code as it is: all of them, unless something is amiss."""
    accepted: list[Edit] = []
    pending = [list(edits)] if edits else []
    while pending:
        trial = pending.pop()
        if keeps_code(source, accepted + trial):
            accepted += trial
        elif len(trial) > 1:
            pending += [trial[len(trial) // 2 :], trial[: len(trial) // 2]]
    return accepted


def keeps_code(source: Source, edits: Sequence[Edit]) -> bool:
    try:
        if len(edits) == 1:
            after = source.edited(edits[0])
        else:
            after = Source.parse(apply_edits(source.data, edits), source.language, source.path)
    except (ValueError, SourceError):  # they overlap, or the text grows past the limit
        return False
    language = source.language
    blocks = language.facts.blocks
    with_code = language.docs.strings_with_code
    texts = {*language.rules.strings}.difference(with_code)  # any change to one is harm
    pending = [(source.tree.root_node, after.tree.root_node)]
    while pending:
        old, new = pending.pop()
        if old.type != new.type:
            return False
        if old.descendant_count == new.descendant_count and old.text == new.text:
            continue
        old_parts, new_parts = _code_in(old, language), _code_in(new, language)
        is_token = not old.child_count and old.type not in blocks and old.parent is not None
        if is_token or len(old_parts) != len(new_parts) or old.type in texts:
            return False
        pending += zip(old_parts, new_parts, strict=True)
    return True


def _code_in(node: Node, language: Language) -> list[Node]:
    strings, docstring = language.rules.strings, _own_docstring(node, language)
    return [
        child
        for child in node.children
        # A heredoc's text is an extra, as comments are.
        if child != docstring and (not child.is_extra or child.is_error or child.type in strings)
    ]


def _own_docstring(body: Node, language: Language) -> Node | None:
    """The docstring of a file or of a declaration's body, if it is one whole string."""
    rules = language.rules.docstring
    if not rules or ((owner := body.parent) and owner.type not in rules.holders):
        return None
    found = (
        docstring_in(body, language)
        if not owner or body == owner.child_by_field_name("body")
        else None
    )
    is_whole = found and not found.has_error and found.children[0].type in language.rules.strings
    return found if is_whole else None


def lost_words(
    old: Comment, new: str, structure: Structure, differences: Sequence[Difference]
) -> list[str]:
    """The words of a comment that its new text lacks, apart from those that were meant to go."""
    lines, wanted = old.texts, _words_in(" ".join(old.texts))
    for difference in differences:
        entries = [entry for entry in structure.entries if entry.kind is difference.kind]
        removed = [e for e in entries if all(name.text in difference.gone for name in e.names)]
        for entry in entries:
            if entry in removed:
                wanted -= _words_in(" ".join(lines[entry.start : end_of_own_text(lines, entry)]))
                continue
            for name in entry.names:
                if name.text in difference.gone or name.text in difference.renamed:
                    wanted -= _words_in(lines[entry.start + name.line][name.start : name.end])
        for block in structure.blocks if removed else ():
            inside = [entry for entry in entries if block.start < entry.start < block.end]
            if inside and all(entry in removed for entry in inside):
                wanted -= _words_in(lines[block.start])  # the heading of an emptied section
    return list(wanted - _words_in(new))


def _words_in(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text))
