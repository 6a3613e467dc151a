"""Function names and doc comments from a small local model."""

from importlib import import_module
from typing import TYPE_CHECKING

from codegloss.errors import CodeglossError, ModelError, SettingsError, SourceError

if TYPE_CHECKING:
    from codegloss.api import check, document, parse, read, rename_function, suggest, write_rename
    from codegloss.comments.check import Finding, Status
    from codegloss.names.suggest import Suggestion
    from codegloss.rename.types import FileChange, Rename, RenameRefused
    from codegloss.syntax.declarations import Function
    from codegloss.syntax.source import Edit, Source

__version__ = "0.3.0"
__all__ = ["CodeglossError", "ModelError", "RenameRefused", "SettingsError", "SourceError"]
__all__ += ["Edit", "FileChange", "Finding", "Function", "Rename", "Source", "Status", "Suggestion"]
__all__ += ["check", "document", "parse", "read", "rename_function", "suggest", "write_rename"]


def __getattr__(name: str) -> object:
    # Every command imports this package, and each needs only a part of it.
    if name in __all__:
        homes = (
            import_module(f"codegloss.{home}")
            for home in ("syntax.source", "api", "comments.check", "rename")
        )
        return next(getattr(home, name) for home in homes if hasattr(home, name))
    raise AttributeError(f"module 'codegloss' has no attribute {name!r}")
