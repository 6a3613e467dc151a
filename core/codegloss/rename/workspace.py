"""The files that a rename must look at. All are searched as bytes, and few are ever parsed."""

import codecs
import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from fnmatch import translate
from pathlib import Path
from typing import Self

import rignore

from codegloss.errors import SourceError
from codegloss.files import SourceFile
from codegloss.languages import Language, all_languages, language_of
from codegloss.project import is_machine_written
from codegloss.rename.outline import Outline, word_pattern
from codegloss.rename.types import Place, RenameRefused
from codegloss.source import Source, encode

MAX_FILES = 500_000
# Installed dependencies and bundles are closed worlds: they never call the project by name.
_UNRELATED = (
    *(".git/", ".hg/", ".svn/", ".tox/", ".nox/", ".venv/", "venv/", "site-packages/", ".yarn/"),
    *("node_modules/", "bower_components/", "__pycache__/", "**/vendor/bundle/", ".bundle/"),
    *("*.min.js", "*-min.js", "*.bundle.js"),
)
_VENDORED = frozenset({"vendor", "_vendor", "vendored", "third_party", "third-party"})


class Workspace:
    def __init__(
        self, root: Path, language: Language, texts: Mapping[Path, Source], alone: bool = False
    ) -> None:
        """`texts` stand in for the files on disk; if `alone`, they are all there is."""
        self.root, self.language = root, language
        self.rules = language.table("rename")
        kin = self.rules.get("kin", [language.name])
        self.unreadable: dict[Path, str] = {}
        self.others: list[str] = []  # files that no parser of this language reads
        self.data: dict[Path, bytes] = {}
        self.files: dict[Path, SourceFile] = {}
        self._outlines: dict[Path, Outline | None] = {}
        self._mentioning: dict[str, list[Path]] = {}
        self._matching: dict[tuple[str, str], list[Path]] = {}
        suffixes = tuple(s for each in all_languages() if each.name in kin for s in each.extensions)
        for path in () if alone else self._walk():
            if path.name.lower().endswith(suffixes) or self._is_script(path):
                self.data[path] = self.read(path)
            else:
                self.others.append(str(path))
        self.listed = frozenset(self.data)
        self.texts = {
            path: source
            for path, source in texts.items()
            if source.language.name in kin
            and path.is_relative_to(root)
            and (alone or path in self.listed or not path.exists())
        }
        self.data.update({path: source.data for path, source in self.texts.items()})
        self.by_stem: dict[str, list[Path]] = defaultdict(list)
        self.by_folder: dict[Path, list[Path]] = defaultdict(list)
        for path in self.data:
            self.by_stem[stem(path)].append(path)
            self.by_folder[path.parent].append(path)

    def with_texts(self, texts: Mapping[Path, Source]) -> Self:
        """The workspace as it would be if some files changed."""
        after = copy(self)
        after.texts = {**self.texts, **texts}
        after.data = {**self.data, **{path: source.data for path, source in texts.items()}}
        after._outlines = {path: old for path, old in self._outlines.items() if path not in texts}
        after._mentioning, after._matching = {}, {}
        return after

    def mentioning(self, word: str, among: Iterable[Path] | None = None) -> list[Path]:
        if among is None:
            if word not in self._mentioning:
                self._mentioning[word] = self.mentioning(word, self.data)
            return self._mentioning[word]
        spelling, whole = encode(word), word_pattern(word).search
        return [
            path
            for path in among
            if (spelling in (data := self.data[path]) and whole(data))
            # A coding line may spell an accent with other bytes.
            or (not spelling.isascii() and b"coding" in data[:200])
        ]

    def matching(self, template: str, word: str) -> list[Path]:
        """The files that match a regular expression in which NAME stands for a word."""
        if (template, word) not in self._matching:
            search = pattern_for(template, word).search
            found = [path for path in self.mentioning(word) if search(self.data[path])]
            self._matching[template, word] = found
        return self._matching[template, word]

    def outlines(self, paths: Iterable[Path]) -> Iterator[Outline]:
        """The outlines of those files that can be parsed; the others join `unreadable`."""
        for path in dict.fromkeys(paths):
            if path not in self._outlines:
                try:
                    self._outlines[path] = Outline(self._source(path), path)
                except SourceError as error:
                    self.unreadable[path] = str(error).removeprefix(f"{path}: ")
                    self._outlines[path] = None
            if outline := self._outlines[path]:
                yield outline

    def others_named(self, patterns: str) -> list[Path]:
        names = re.compile("|".join(translate(f"*{os.sep}{p}") for p in patterns.split()))
        return [Path(path) for path in self.others if names.match(path)]

    def why_fixed(self, path: Path) -> str | None:
        """Why a file must not be edited, although it may use the function."""
        if path.is_symlink():
            return "the file lies outside the project"
        if not _VENDORED.isdisjoint(path.relative_to(self.root).parts):
            return "the file is vendored"
        return "the file is generated" if is_machine_written(self.data[path]) else None

    def place(self, path: Path, offset: int, why: str, data: bytes | None = None) -> Place:
        before = (self.data[path] if data is None else data)[:offset]
        return Place(path.relative_to(self.root), len((before + b".").splitlines()), why)

    def read(self, path: Path) -> bytes:
        try:
            data = path.read_bytes()
        except OSError as error:
            place = Place(path.relative_to(self.root), 1, str(error.strerror))
            raise RenameRefused("a file of the project cannot be read", [place]) from error
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            return encode(data.decode("utf-16", "replace"))
        return data

    def _source(self, path: Path) -> Source:
        if path in self.texts:
            return self.texts[path]
        if language_of(path):
            file = SourceFile.read(path)
        else:
            saved = self.data[path]
            file = SourceFile(path, Source.parse(saved, self.language, path), saved, "utf-8")
        self.files[path], self.data[path] = file, file.source.data
        return file.source

    def _is_script(self, path: Path) -> bool:
        if re.fullmatch(self.rules.get("script_names", ""), path.name):
            return True
        if "." not in path.name and "interpreter" in self.rules:
            with suppress(OSError), path.open("rb") as file:
                line = file.readline(200)
                return line.startswith(b"#!") and encode(self.rules["interpreter"]) in line
        return False

    def _walk(self) -> Iterator[Path]:
        ignored = [*_UNRELATED, *self.rules.get("unrelated", ())]
        walk = rignore.walk(
            self.root,
            require_git=False,
            ignore_hidden=False,
            read_ignore_files=False,
            read_parents_ignores=False,
            overrides=[f"!{pattern}" for pattern in ignored],
        )
        try:
            for count, path in enumerate(walk):
                if count > MAX_FILES:
                    raise RenameRefused(f"{self.root} has more files than the limit, {MAX_FILES:,}")
                if path.is_file() and not (
                    path.is_symlink() and path.resolve().is_relative_to(self.root)
                ):
                    yield path
        except (OSError, ValueError) as error:
            raise RenameRefused(f"the project cannot be read: {error}") from error


def stem(path: Path) -> str:
    """A file's name up to its last suffix, or up to `.d.ts`."""
    return (path.name.rpartition(".")[0] or path.name).removesuffix(".d")


def pattern_for(template: str, word: str) -> re.Pattern[bytes]:
    whole = rf"(?<!\w){re.escape(word)}(?!\w)"
    text = template.replace("NAME", whole).replace("TEXT", re.escape(word))
    return re.compile(encode(text), re.MULTILINE)
