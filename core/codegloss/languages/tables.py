"""Read a language folder's files, and check each table against the dataclass that describes it."""

import re
import tomllib
from dataclasses import MISSING, fields, is_dataclass
from functools import cache, cached_property
from pathlib import Path
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from codegloss.errors import SourceError, did_you_mean

FOLDER = Path(__file__).parent
T = TypeVar("T")


class Pattern:
    """A regular expression in a table. Most runs use few of them, so each compiles on first use."""

    def __init__(self, text: str = "") -> None:
        self.text = text

    def __bool__(self) -> bool:
        return bool(self.text)

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self.text or "(?!)")

    @cached_property
    def _whole(self) -> re.Pattern[str]:
        return re.compile(self.text, re.DOTALL)

    def matches(self, text: str) -> re.Match[str] | None:
        """A match of all of the text, in which a dot also stands for a line break."""
        return self._whole.fullmatch(text) if self.text else None

    def search(self, text: str) -> re.Match[str] | None:
        return self.compiled.search(text) if self.text else None


UNSET = Pattern()  # matches nothing


def read_file(name: str) -> str:
    try:
        return (FOLDER / name).read_text("utf-8")
    except FileNotFoundError as error:
        raise SourceError(f"not available in this language: it has no {name}") from error


def load_table(schema: type[T], folder: str, name: str) -> T:
    """The folder's `<name>.toml`, over the table of the folder that its `inherits` names."""
    table: T = _checked(_merged(folder, name), schema, f"{folder}/{name}.toml")
    return table


@cache
def _merged(folder: str, name: str) -> dict[str, Any]:
    table = tomllib.loads(read_file(f"{folder}/{name}.toml"))
    return _merged(table.pop("inherits"), name) | table if "inherits" in table else table


def _checked(value: Any, kind: Any, where: str) -> Any:
    """The value as its annotation wants it. Importing a validator would slow every start."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        kind = type(value) if type(value) in parts else parts[0]
    if is_dataclass(kind) and isinstance(value, dict):
        known = {field.name: field for field in fields(kind)}
        for key in value.keys() - known.keys():
            raise SourceError(f"{where}: unknown key {key!r}{did_you_mean(key, known)}")
        for key in known.keys() - value.keys():
            if known[key].default is known[key].default_factory is MISSING:
                raise SourceError(f"{where}: lacks the key {key!r}")
        checked = {key: _checked(value[key], known[key].type, f"{where}: {key}") for key in value}
        return kind(**checked)  # type: ignore[operator]
    if origin is dict and isinstance(value, dict):
        return {key: _checked(value[key], parts[1], f"{where}: {key}") for key in value}
    if origin is tuple and isinstance(value, list):
        return tuple(_checked(each, parts[0], where) for each in value)
    if type(value) is (str if kind is Pattern else kind):
        return kind(value)
    raise SourceError(f"{where}: expected {kind.__name__}, not {value!r}")
