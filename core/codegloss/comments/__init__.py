"""Doc comments: check, write and update them.

The tree gives the facts, a writer the sentences and a convention the layout. What differs
between languages is in each language's `docs.toml`.
"""

from codegloss.comments.check import (
    Finding,
    Status,
    check_comment,
    check_file,
    skips_file,
    wanted_functions,
)
from codegloss.comments.completion import (
    Opened,
    complete_comment,
    opened_comment,
    trigger_characters,
)
from codegloss.comments.habits import forget_habits
from codegloss.comments.write import Written, describe, write_comments

__all__ = [
    "Finding",
    "Opened",
    "Status",
    "Written",
    "check_comment",
    "check_file",
    "complete_comment",
    "describe",
    "forget_habits",
    "opened_comment",
    "skips_file",
    "trigger_characters",
    "wanted_functions",
    "write_comments",
]
