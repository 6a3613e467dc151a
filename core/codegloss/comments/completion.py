"""The comment for an opener such as `/**` that a user has just typed."""

import re
from dataclasses import dataclass, replace

from codegloss.comments.place import slot_of
from codegloss.comments.write import Written, write_comments
from codegloss.prose.types import ProseWriter
from codegloss.syntax.declarations import Function, functions_between
from codegloss.syntax.source import Edit, Source
from codegloss.workspace.project import Project

_REACH = 4000  # bytes of decorators and notes that may lie between an opener and its function


@dataclass(frozen=True)
class Opened:
    """An empty comment being typed. The offsets are the original source's."""

    start: int
    end: int  # past the closer, if the editor has added one
    function: Function  # in a copy of the source where the comment is closed


def opened_comment(source: Source, offset: int) -> Opened | None:
    """The comment that opens just before `offset`, if it is a function's and still empty."""
    for opener, closer in source.language.docs.openers.items():
        start = offset - len(opener)
        if start < 0 or not source.data.startswith(opener.encode(), start):
            continue
        pattern = rb"([\s*]*?" + re.escape(closer.encode()) + rb")?[ \t]*(?=[\r\n]|\Z)"
        if not (rest := re.compile(pattern).match(source.data, offset)):
            continue
        end = rest.end(1) if rest[1] else offset
        empty = opener + ("" if opener == closer else " ") + closer
        closed = source.edited(Edit(start, end, empty))
        for function in functions_between(closed, start, min(start + _REACH, len(closed.data))):
            slot = slot_of(function)
            if slot.comment and slot.end == start + len(empty) and not slot.comment.lines:
                # The quotes that open a finished docstring look the same as fresh ones.
                finished = not rest[1] and opener == closer and _is_balanced(source, opener)
                return None if finished else Opened(slot.start, end, function)
    return None


def _is_balanced(source: Source, quotes: str) -> bool:
    return not source.tree.root_node.has_error or source.data.count(quotes.encode()) % 2 == 0


def complete_comment(opened: Opened, project: Project, write: ProseWriter | None = None) -> Written:
    """The comment, with an edit that replaces the opener and any closer in the original source."""
    (written,) = write_comments([opened.function], project, write)
    if not written.edit:
        return written
    return replace(written, edit=Edit(opened.start, opened.end, written.edit.text))
