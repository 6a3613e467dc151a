"""Doc comments: read, check, write and update them."""

from codegloss.docs.reading import DocComment, read_comment

__all__ = ["DocComment", "read_comment"]
