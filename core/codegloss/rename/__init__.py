"""Rename a function across its project: with certainty, or not at all."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from codegloss.rename.types import FileChange, Place, Rename, RenameRefused
from codegloss.syntax.declarations import Function
from codegloss.syntax.source import Source
from codegloss.workspace.project import Project

__all__ = ["FileChange", "Place", "Rename", "RenameRefused", "plan_rename"]


def plan_rename(
    function: Function,
    new_name: str,
    project: Project,
    unsaved: Mapping[Path, Source] = MappingProxyType({}),
    *,
    root_is_chosen: bool = False,
) -> Rename:
    """The edits that rename a function everywhere, or raise `RenameRefused`. Writes nothing.

    Users just outside the project refuse it too, unless the user has chosen the project's root.
    """
    from codegloss.rename.plan import plan  # the engine is not needed until a rename is asked for

    return plan(function, new_name, project.root, unsaved, root_is_chosen)
