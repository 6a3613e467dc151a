"""The supported languages. Each is a folder here with a `language.toml` and tree-sitter queries."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import tree_sitter

from codegloss.errors import SourceError
from codegloss.languages.schema import ContractRules, DocRules, FactRules, LanguageRules, NameRules
from codegloss.languages.tables import FOLDER, load_table, read_file

if TYPE_CHECKING:
    from codegloss.languages.rename_schema import RenameRules

_INCLUDE = re.compile(r"^; include: (\S+)$", re.MULTILINE)


@dataclass(frozen=True)
class Language:
    """A language with one grammar. TypeScript and TSX share a name and a folder."""

    name: str
    grammar_function: str
    extensions: tuple[str, ...] = field(compare=False, repr=False)
    editor_ids: tuple[str, ...] = field(compare=False, repr=False)
    rules: LanguageRules = field(compare=False, repr=False)
    _queries: dict[str, tree_sitter.Query] = field(default_factory=dict, compare=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return language_named, (self.editor_ids[0],)

    @cached_property
    def grammar(self) -> tree_sitter.Language:
        module, function = self.grammar_function.split(":")
        return tree_sitter.Language(getattr(import_module(module), function)())

    def query(self, name: str) -> tree_sitter.Query:
        """The folder's `<name>.scm`, in which a line `; include: folder/file.scm` adds another."""
        if name not in self._queries:
            text = _INCLUDE.sub(
                lambda line: read_file(line[1]), read_file(f"{self.name}/{name}.scm")
            )
            self._queries[name] = tree_sitter.Query(self.grammar, text)
        return self._queries[name]

    @cached_property
    def facts(self) -> FactRules:
        return load_table(FactRules, self.name, "facts")

    @cached_property
    def contract(self) -> ContractRules:
        has_table = (FOLDER / self.name / "contract.toml").exists()
        return load_table(ContractRules, self.name, "contract") if has_table else ContractRules()

    @cached_property
    def docs(self) -> DocRules:
        return load_table(DocRules, self.name, "docs")

    @cached_property
    def names(self) -> NameRules:
        return load_table(NameRules, self.name, "names")

    @cached_property
    def rename(self) -> "RenameRules":
        from codegloss.languages.rename_schema import RenameRules  # only a rename pays for it

        return load_table(RenameRules, self.name, "rename")

    @property
    def own_words(self) -> tuple[str, ...]:
        """What a method calls its object and its class."""
        return self.rules.self_words + self.rules.class_words

    @cached_property
    def keywords(self) -> frozenset[str]:
        return frozenset(self.rules.keywords.split())


@cache
def all_languages() -> tuple[Language, ...]:
    return tuple(
        Language(folder, grammar.function, grammar.extensions, grammar.editor_ids, rules)
        for folder in sorted(path.parent.name for path in FOLDER.glob("*/language.toml"))
        for rules in [load_table(LanguageRules, folder, "language")]
        for grammar in rules.grammars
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
