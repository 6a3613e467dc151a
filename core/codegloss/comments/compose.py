"""Put a comment together from what it has, what it needs and the prose for that."""

from collections.abc import Sequence
from dataclasses import replace

from codegloss.comments.conventions.base import Item
from codegloss.comments.habits import Habits
from codegloss.comments.items import details_for
from codegloss.comments.needs import Needs
from codegloss.comments.revise import Revision, columns
from codegloss.prose.types import Part, Prose
from codegloss.syntax.doc_comments.reading import READERS
from codegloss.syntax.doc_comments.structure import EntryKind
from codegloss.syntax.doc_comments.text import Comment


def composed(
    old: Comment | None, needs: Needs, prose: Prose, items: list[Item], habits: Habits
) -> Comment:
    """The comment after an update, or a new one where `old` is None or empty."""
    is_new = not old or not old.lines
    comment = old if old and old.lines else _empty(old, habits)
    language = habits.declaration.source.language
    in_string, block = bool(language.rules.docstring), language.docs.block
    summary, details = prose.summary, details_for(prose, needs, habits)
    if is_new and in_string and "\\" in "".join([summary, details, *(item.text for item in items)]):
        comment = replace(comment, opener="r" + comment.opener.lstrip("rRuU"))
    revision = Revision(
        list(comment.lines),
        needs.convention,
        READERS[needs.style],
        (not comment.closer and needs.convention.line_markup) or needs.convention.markup,
        habits,
        habits.line_length - columns(comment.margin),
        doubles_backslashes=in_string and comment.opener[0] not in "rR",
    )
    for difference in needs.differences:
        revision.follow(difference)
    below = is_new and in_string and bool(items or details) and habits["summary"] == "below"
    if needs.summary:
        taken = len(comment.opener) if in_string and not below else 0
        revision.add_summary(summary, details, taken, prose.sure and prose.tells(Part.SUMMARY))
    for kind in needs.convention.kinds:
        if of_kind := [item for item in items if item.kind is kind]:
            revision.add(kind, of_kind, *_order(needs, kind))
    if is_new and needs.convention.deprecation_tag and (advice := prose.text(Part.DEPRECATED)):
        revision.add_deprecation(advice)

    newline, indent = habits.declaration.source.newline, habits.slot.indent
    lines = tuple(revision.lines)
    if lines == comment.lines:
        return comment
    opener, closer = comment.opener, comment.closer
    block_end = f"{newline}{indent} {block.closer}" if block else ""
    was_one_line = len(comment.lines) <= 1 and not _breaks(opener + closer)
    if in_string:
        if closer.strip() in ("'", '"'):
            opener, closer = opener.replace(closer.strip(), closer.strip() * 3), closer.strip() * 3
        if below:
            opener += newline + comment.margin
        one_line = indent + opener + "".join(line.text for line in lines) + closer
        stays = len(lines) == 1 and columns(one_line) <= habits.line_length
        if not _breaks(closer) and not stays and lines[-1:] != comment.lines[-1:]:
            closer = newline + indent + closer.strip()
    elif block and closer and was_one_line and (is_new or len(lines) > 1):
        opener, closer = opener.strip() + newline + comment.margin, block_end
    elif block and closer and not _breaks(closer) and lines[-1:] != comment.lines[-1:]:
        closer = block_end
    if block and closer and not language.docs.doc.matches(opener + " ".join(revision.texts)):
        opener = block.opening.compiled.sub(block.opener, opener, 1)  # only its tags made it count
    return replace(comment, opener=opener, lines=lines, closer=closer)


def _empty(old: Comment | None, habits: Habits) -> Comment:
    rules, indent = habits.declaration.source.language.docs, habits.slot.indent
    is_run = "form" in rules.habits and not old and habits["form"] != "block"
    if mark := habits["form"] if is_run else rules.line_mark:
        return Comment(mark + " ", (), "", f"{indent}{mark} ")
    if block := rules.block:
        return Comment(block.opener, (), block.closer, indent + block.margin)
    typed = old and old.opener.endswith(tuple(rules.openers))
    opener = old.opener if old and typed else habits["quotes"]
    return Comment(opener, (), opener[-3:], indent)


def _order(needs: Needs, kind: EntryKind) -> tuple[Sequence[str], dict[str, int]]:
    """The signature's names, and where among them each name in the comment stands."""
    facts = needs.facts
    names = [p.name for p in facts.parameters] if kind is EntryKind.PARAM else facts.type_parameters
    documented = [one.positions for one in needs.differences if one.kind is kind]
    return names, documented[0] if documented else {}


def _breaks(text: str) -> bool:
    return "\n" in text or "\r" in text
