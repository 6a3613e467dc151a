"""Function names and doc comments from a small local model."""

from importlib import import_module
from typing import TYPE_CHECKING

from codegloss.errors import CodeglossError

if TYPE_CHECKING:
    from codegloss.api import check, document, parse, read, rename_function, suggest

__all__ = ["CodeglossError", "check", "document", "parse", "read", "rename_function", "suggest"]


def __getattr__(name: str) -> object:
    # Every command imports this package, and each needs only a part of it.
    if name in __all__:
        return getattr(import_module("codegloss.api"), name)
    raise AttributeError(f"module 'codegloss' has no attribute {name!r}")
