"""The comment for an opener such as `/**` that a user has just typed."""

import re
from dataclasses import dataclass, replace

from codegloss.docs.place import place_of
from codegloss.docs.write import ProseWriter, Written, write_comments
from codegloss.functions import Function, functions_between
from codegloss.languages import all_languages
from codegloss.project import Project
from codegloss.source import Edit, Source

_REACH = 4000  # bytes of decorators and notes that may lie between an opener and its function


@dataclass(frozen=True)
class Opened:
    """An empty comment being typed. The offsets are the original source's."""

    start: int
    end: int  # past the closer, if the editor has added one
    function: Function  # in a copy of the source where the comment is closed


def trigger_characters() -> set[str]:
    """The last character of every opener."""
    return {opener[-1] for one in all_languages() for opener in one.table("docs")["openers"]}


def opened_comment(source: Source, offset: int) -> Opened | None:
    """The comment that opens just before `offset`, if it is a function's and still empty."""
    for opener, closer in source.language.table("docs")["openers"].items():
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
            place = place_of(function)
            if place.comment and place.end == start + len(empty) and not place.comment.lines:
                # The quotes that open a finished docstring look the same as fresh ones.
                finished = not rest[1] and opener == closer and _is_balanced(source, opener)
                return None if finished else Opened(place.start, end, function)
    return None


def _is_balanced(source: Source, quotes: str) -> bool:
    return not source.tree.root_node.has_error or source.data.count(quotes.encode()) % 2 == 0


def complete_comment(opened: Opened, project: Project, write: ProseWriter) -> Written:
    """The comment, with an edit that replaces the opener and any closer in the original source."""
    (written,) = write_comments([opened.function], project, write)
    if not written.edit:
        return written
    return replace(written, edit=Edit(opened.start, opened.end, written.edit.text))
