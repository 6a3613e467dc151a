"""What a user can configure, and reading it from TOML tables and editors."""

import os
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from codegloss.errors import SettingsError, blaming, did_you_mean

DEVICES = ("auto", "cpu", "cuda", "mps")
STYLES = ("google", "numpy", "sphinx", "jsdoc", "tsdoc", "godoc", "yard", "rdoc", "javadoc")
MOODS = ("imperative", "descriptive")
ENTRIES = ("useful", "all")
# A repository is not trusted to choose what runs.
_USER_ONLY = ("model", "device")


@dataclass(frozen=True)
class Settings:
    """`None` or empty means: follow what the file and the project already do."""

    model: str | None = None
    device: str = "auto"
    exclude: tuple[str, ...] = ()
    style: tuple[str, ...] = ()  # each language takes the first that it has
    mood: str | None = None
    line_length: int | None = None
    entries: str | None = None
    document_private: bool = False
    document_nested: bool = False
    document_tests: bool = False
    document_overrides: bool = False

    def updated(self, table: Mapping[str, Any], origin: Path | str, trusted: bool = True) -> Self:
        """These settings overridden by a table with keys such as `line-length`; None is unset.

        If `origin` is a file, a relative `model` starts at its folder.
        """
        changes = {}
        for key, value in table.items():
            if key not in _READERS:
                hint = did_you_mean(str(key), _READERS)
                raise SettingsError(f"{origin}: unknown setting {key!r}{hint}")
            if key in _USER_ONLY and not trusted:
                raise SettingsError(f"{origin}: {key!r} can be set only in {user_settings_file()}")
            try:
                if value is not None:
                    changes[key.replace("-", "_")] = _READERS[key](value)
            except ValueError as error:
                raise SettingsError(f"{origin}: {key!r} must be {error}, not {value!r}") from error
        if changes.get("model"):
            folder = origin.parent if isinstance(origin, Path) else Path()
            changes["model"] = full_path(changes["model"], folder)
        return replace(self, **changes)


def full_path(text: str, folder: Path = Path()) -> str:
    """As in a shell, `~` is a home folder, and `~nobody` is just a name."""
    with blaming(text, SettingsError):
        return str((folder / os.path.expanduser(text)).absolute())


def user_settings_file() -> Path:
    from platformdirs import user_config_path

    return user_config_path("codegloss") / "codegloss.toml"


def read_toml(path: Path) -> dict[str, Any]:
    """A TOML file's tables; none when there is no such file."""
    try:
        with blaming(path, SettingsError):
            return tomllib.loads(path.read_text("utf-8-sig")) if os.path.isfile(path) else {}
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"{path}: {error}") from error


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise ValueError("text")
    return value


def _switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("true or false")
    return value


def _line_length(value: object) -> int:
    if not isinstance(value, int) or not 40 <= value <= 1000:
        raise ValueError("a whole number from 40 to 1000")
    return value


def _one_of(choices: tuple[str, ...]) -> Callable[[object], str]:
    def read(value: object) -> str:
        if value not in choices:
            raise ValueError("one of " + ", ".join(choices))
        return str(value)

    return read


def _several(read: Callable[[object], str]) -> Callable[[object], tuple[str, ...]]:
    return lambda value: tuple(map(read, value if isinstance(value, list | tuple) else [value]))


_READERS: dict[str, Callable[[object], Any]] = {
    "model": _text,
    "device": _one_of(DEVICES),
    "exclude": _several(_text),
    "style": _several(_one_of(STYLES)),
    "mood": _one_of(MOODS),
    "line-length": _line_length,
    "entries": _one_of(ENTRIES),
    "document-private": _switch,
    "document-nested": _switch,
    "document-tests": _switch,
    "document-overrides": _switch,
}
