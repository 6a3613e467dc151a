"""The editor's `codegloss` section: switches for the server, and overrides for the project."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self

from codegloss.errors import SettingsError, did_you_mean
from codegloss.workspace.project import Project, find_root

SECTION = "codegloss"
_CLIENT_KEYS = ("server", "trace")
_CAPITAL = re.compile("(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class Features:
    """An off switch for everything that pops up. Editors spell these in camel case."""

    hover: bool = True
    rename_actions: bool = True
    name_completion: bool = True
    suspicious_names: bool = False
    write_comment: bool = True
    update_comment: bool = True
    stale_comments: bool = True
    document_file: bool = True
    comment_completion: bool = True

    @classmethod
    def of(cls, table: Mapping[str, Any]) -> Self:
        known = {_camel_case(field.name): field.name for field in fields(cls)}
        for key, value in table.items():
            if key not in known:
                raise SettingsError(f"settings: unknown feature {key!r}{did_you_mean(key, known)}")
            if not isinstance(value, bool):
                raise SettingsError(f"settings: feature {key!r} must be true or false")
        return cls(**{known[key]: value for key, value in table.items()})


@dataclass(frozen=True)
class Configuration:
    """Everything that is set for one document."""

    project: Project
    features: Features

    @classmethod
    def of(cls, path: Path | None, section: object, folders: Sequence[Path]) -> Self:
        """`folders` are the editor's workspace folders; an untitled document has no `path`."""
        table = _table(section, SECTION)
        features = Features.of(_table(table.pop("features", None), "features"))
        overrides = {
            _CAPITAL.sub("-", key).lower(): value
            for key, value in table.items()
            if key not in _CLIENT_KEYS
        }
        root = _root(path, folders)
        return cls(Project.of(root, root, overrides), features)


def _root(path: Path | None, folders: Sequence[Path]) -> Path:
    """A workspace folder stands in for the command line's current folder."""
    if not path:
        return folders[0] if folders else Path.cwd()
    return find_root(path) or next((up for up in path.parents if up in folders), path.parent)


def _table(value: object, name: str) -> dict[str, Any]:
    if value and not isinstance(value, dict):  # Lua sends an empty table as a list
        raise SettingsError(f"settings: {name!r} must be a table")
    return dict(value) if isinstance(value, dict) else {}


def _camel_case(name: str) -> str:
    return re.sub("_(.)", lambda found: found[1].upper(), name)
