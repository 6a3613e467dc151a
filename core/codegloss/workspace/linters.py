"""What a project has told its formatters, linters and editors. Each parser loads only if needed."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from codegloss.languages import Language, language_named
from codegloss.syntax.nodes import occurrences
from codegloss.syntax.source import Source, text_of

_SHORTEST_LINE = 40


@lru_cache(maxsize=256)
def configured_line_length(path: Path | None, root: Path, language: Language) -> int | None:
    """From the nearest folder that says, between a file and its project's root."""
    path = path.resolve() if path else root / f"untitled{language.extensions[0]}"
    for folder in _folders_above(path, root):
        for values in _line_lengths_in(folder, path, language):
            lengths = [int(value) for value in map(str, values) if value.isdecimal()]
            if usable := [length for length in lengths if length >= _SHORTEST_LINE]:
                return min(usable)
    return None


@lru_cache(maxsize=256)
def compiles_javascript(path: Path | None, root: Path) -> bool:
    """Whether tsc has settings for a file, by which it may check that file's calls."""
    folders = _folders_above(path.resolve(), root) if path else ()
    return any(os.path.isfile(up / f"{kind}config.json") for up in folders for kind in ("ts", "js"))


@lru_cache(maxsize=256)
def lints_entries(path: Path | None, root: Path, language: Language) -> bool:
    """Whether a settings file above it names a linter that demands an entry for everything."""
    rules = language.docs
    folders = _folders_above(path.resolve(), root) if path else [root]
    for file in (folder / name for folder in folders for name in rules.linter_files):
        with suppress(OSError):
            if rules.entry_linter.search(file.read_text("utf-8", "replace")):
                return True
    return False


def _folders_above(path: Path, root: Path) -> list[Path]:
    """The nearest first, up to the project's root."""
    return [folder for folder in path.parents if folder.is_relative_to(root)]


def _line_lengths_in(folder: Path, path: Path, language: Language) -> Iterator[list[object]]:
    """The values that each settings file in a folder has, the strongest file first."""
    for setting in language.docs.line_length_settings:
        for file in (folder / name for name in setting.files):
            with suppress(OSError):
                if file.is_file():
                    yield _values_at(file, setting.keys)
    with suppress(Exception):  # another tool's broken settings are no reason to stop
        if (folder / ".editorconfig").is_file():
            from editorconfig import get_properties

            yield [get_properties(str(path)).get("max_line_length")]


def _values_at(file: Path, keys: tuple[str, ...]) -> list[object]:
    if file.suffix in (".js", ".mjs"):  # a program, of which only a literal value can be known
        source = Source.parse(file.read_bytes(), language_named("javascript"))
        named = (node for key in keys for node in occurrences(source, key))
        return [text_of(node.next_named_sibling) for node in named]
    table, values = settings_in(file, file.read_bytes()), []
    for key in keys:
        value: object = table
        for part in key.split("."):  # these tools take either spelling
            inner = value if isinstance(value, dict) else {}
            value = inner.get(part, inner.get(part.replace("-", "_")))
        values.append(value)
    return values


def settings_in(file: Path, data: bytes) -> dict[str, Any]:
    """The tables of another tool's TOML, JSON, YAML or INI file; none if it is broken."""
    with suppress(Exception):  # each parser has errors of its own
        table = _parsed(file, data.decode("utf-8-sig", "replace"))
        return table if isinstance(table, dict) else {}
    return {}


def _parsed(file: Path, text: str) -> object:
    if file.suffix == ".toml":
        return tomllib.loads(text)
    if file.suffix.startswith(".json") or text.lstrip().startswith("{"):
        import pyjson5

        return pyjson5.loads(text)
    if file.suffix in (".yaml", ".yml") or file.name == ".prettierrc":
        import yaml

        return yaml.load(text, yaml.BaseLoader)  # gives only strings, whatever the tags say
    from configparser import ConfigParser

    parser = ConfigParser(interpolation=None, strict=False, inline_comment_prefixes=("#", ";"))
    parser.read_string(text)
    return {section.lower(): dict(parser[section]) for section in parser}
