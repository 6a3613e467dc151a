"""The sentences of a doc comment."""

from codegloss.prose.types import Prose, ProseRequest
from codegloss.prose.write import write_prose

__all__ = ["Prose", "ProseRequest", "write_prose"]
