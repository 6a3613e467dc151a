"""Doc comments: read, check, write and update them.

The tree gives the facts, a `ProseWriter` the sentences and a convention the layout. What differs
between languages is in each language's `docs.toml`.
"""

from codegloss.docs.check import (
    Finding,
    Status,
    check_comment,
    check_file,
    skips_file,
    wanted_functions,
)
from codegloss.docs.completion import Opened, complete_comment, opened_comment, trigger_characters
from codegloss.docs.habits import forget_habits
from codegloss.docs.reading import DocComment, read_comment
from codegloss.docs.write import ProseWriter, Written, describe, write_comments

__all__ = [
    "DocComment",
    "Finding",
    "Opened",
    "ProseWriter",
    "Status",
    "Written",
    "check_comment",
    "check_file",
    "complete_comment",
    "describe",
    "forget_habits",
    "opened_comment",
    "read_comment",
    "skips_file",
    "trigger_characters",
    "wanted_functions",
    "write_comments",
]
