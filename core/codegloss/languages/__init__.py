"""The supported languages. Each is a folder here with a `language.toml` and tree-sitter queries."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path, PurePath
from typing import Any

import tree_sitter

from codegloss.errors import SourceError

_FOLDER = Path(__file__).parent
_INCLUDE = re.compile(r"^; include: (\S+)$", re.MULTILINE)


@dataclass(frozen=True)
class Language:
    """A language with one grammar. TypeScript and TSX share a name and a folder."""

    name: str
    grammar_function: str
    extensions: tuple[str, ...] = field(compare=False, repr=False)
    editor_ids: tuple[str, ...] = field(compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return language_named, (self.editor_ids[0],)

    @cached_property
    def grammar(self) -> tree_sitter.Language:
        module, function = self.grammar_function.split(":")
        return tree_sitter.Language(getattr(import_module(module), function)())

    def query(self, name: str) -> tree_sitter.Query:
        """The folder's `<name>.scm`, in which a line `; include: folder/file.scm` adds another."""
        return _query(self, name)

    def table(self, name: str = "language") -> Mapping[str, Any]:
        """The folder's `<name>.toml`, over the table of the folder that its `inherits` names."""
        return _table(self.name, name)

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(self.table()["keywords"].split())


@cache
def _query(language: Language, name: str) -> tree_sitter.Query:
    text = _INCLUDE.sub(lambda line: _read(line[1]), _read(f"{language.name}/{name}.scm"))
    return tree_sitter.Query(language.grammar, text)


@cache
def _table(folder: str, name: str) -> Mapping[str, Any]:
    table = tomllib.loads(_read(f"{folder}/{name}.toml"))
    return {**_table(table["inherits"], name), **table} if "inherits" in table else table


def _read(name: str) -> str:
    try:
        return (_FOLDER / name).read_text("utf-8")
    except FileNotFoundError as error:
        raise SourceError(f"not available in this language: it has no {name}") from error


@cache
def all_languages() -> tuple[Language, ...]:
    return tuple(
        Language(folder, entry["function"], tuple(entry["extensions"]), tuple(entry["editor_ids"]))
        for folder in sorted(path.parent.name for path in _FOLDER.glob("*/language.toml"))
        for entry in _table(folder, "language")["grammars"]
    )


@cache
def _by_extension() -> dict[str, Language]:
    return {suffix: language for language in all_languages() for suffix in language.extensions}


def language_of(path: PurePath) -> Language | None:
    """The language that a file's extension stands for."""
    return _by_extension().get(path.suffix.lower())


def language_named(name: str) -> Language:
    """The language with this name or editor id, such as `python` or `typescriptreact`."""
    for language in all_languages():
        if name in language.editor_ids:
            return language
    known = ", ".join(sorted({language.name for language in all_languages()}))
    raise SourceError(f"unknown language {name!r}; codegloss reads {known}")
