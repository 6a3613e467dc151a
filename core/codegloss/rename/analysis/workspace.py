"""The files that a rename must look at. All are searched as bytes, and few are ever parsed."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from fnmatch import translate
from functools import cached_property
from pathlib import Path
from typing import Self, TypeVar

from codegloss.errors import SourceError
from codegloss.languages import Language, language_of
from codegloss.rename.analysis import disk
from codegloss.rename.analysis.outline import Outline
from codegloss.rename.analysis.patterns import pattern_for, word_pattern
from codegloss.rename.types import Place, RenameRefused
from codegloss.syntax.source import Source, encode
from codegloss.workspace.files import SourceFile
from codegloss.workspace.generated import is_machine_written
from codegloss.workspace.walk import VENDORED_FOLDERS

Key = TypeVar("Key", bound=Hashable)
_SEARCHES_BEFORE_INDEX = 24  # indexing every word costs about as much as these
_WORDS = re.sub(rb"\W", b" ", bytes(range(256)))
_BEFORE, _AFTER = 600, 80  # bytes around a word that a pattern may span


class Workspace:
    def __init__(
        self,
        root: Path,
        language: Language,
        data: Mapping[Path, bytes],
        texts: Mapping[Path, Source],
        others: Sequence[Path] = (),
    ) -> None:
        self.root, self.language, self.rules = root, language, language.rename
        self.texts = texts  # these stand in for the files on disk
        self.data = {**data, **{path: source.data for path, source in texts.items()}}
        self.others = others  # the files that are not in this language
        self.files: dict[Path, SourceFile] = {}
        self.unreadable: dict[Path, str] = {}
        self._outlines: dict[Path, Outline | None] = {}
        self._containing: dict[str, list[Path]] = {}
        self._mentioning: dict[str, list[Path]] = {}
        self._matching: dict[tuple[str, str], list[Path]] = {}

    @classmethod
    def on_disk(cls, root: Path, language: Language, texts: Mapping[Path, Source]) -> Self:
        listing = disk.Listing(root, rules := language.rename)
        if listing.missed:
            raise disk.unreadable(listing.missed)
        data = {path: disk.read(root, path) for path in listing.sources}
        texts = {
            path: source
            for path, source in texts.items()
            if source.language.name in rules.kin and path.is_relative_to(root)
            if path in data or path in listing.others or not path.exists()
        }
        return cls(root, language, data, texts, listing.others)

    def widened(self, listing: disk.Listing) -> Self:
        """The workspace of a folder above, as far as it can be read. Outlines are shared."""
        data = dict(self.data)
        for path in listing.sources:
            if not path.is_relative_to(self.root):
                with suppress(RenameRefused):
                    data[path] = disk.read(listing.root, path)
        others = sorted({*listing.others, *self.others})
        wider = type(self)(listing.root, self.language, data, self.texts, others)
        wider._outlines = dict(self._outlines)
        return wider

    def with_texts(self, texts: Mapping[Path, Source], changed: Collection[str]) -> Self:
        """The workspace as it would be if some words changed in some files."""
        after = copy(self)
        after.texts = {**self.texts, **texts}
        after.data = {**self.data, **{path: source.data for path, source in texts.items()}}
        after._outlines = {path: old for path, old in self._outlines.items() if path not in texts}
        after._containing = {t: [*texts, *paths] for t, paths in self._containing.items()}
        after._mentioning = {w: paths for w, paths in self._mentioning.items() if w not in changed}
        after._matching = {k: paths for k, paths in self._matching.items() if k[1] not in changed}
        if "_words" in vars(self):
            after._words = {**self._words, **{p: _words_of(after.data[p]) for p in texts}}
        return after

    @cached_property
    def by_stem(self) -> Mapping[str, list[Path]]:
        return self._grouped(stem)

    @cached_property
    def by_folder(self) -> Mapping[Path, list[Path]]:
        return self._grouped(lambda path: path.parent)

    @cached_property
    def by_folder_and_stem(self) -> Mapping[tuple[Path, str], list[Path]]:
        return self._grouped(lambda path: (path.parent, stem(path)))

    def _grouped(self, key: Callable[[Path], Key]) -> dict[Key, list[Path]]:
        groups = defaultdict(list)
        for path in self.data:
            groups[key(path)].append(path)
        return dict(groups)

    def containing(self, text: str) -> list[Path]:
        """Only the files that have some part of the text, if one is known, are searched."""
        known = (paths for part, paths in self._containing.items() if part in text)
        paths, spelling = min([self.data, *known], key=len), encode(text)
        self._containing[text] = [path for path in paths if spelling in self.data[path]]
        return self._containing[text]

    def mentioning(self, word: str) -> list[Path]:
        if word not in self._mentioning:
            spelling, whole = encode(word), word_pattern(word).search
            if (
                len(self._mentioning) > _SEARCHES_BEFORE_INDEX
                and spelling.translate(_WORDS) == spelling
            ):
                found = [path for path, words in self._words.items() if spelling in words]
            else:
                found = [path for path in self.containing(word) if whole(self.data[path])]
            if not word.isascii():  # a coding line may spell an accent with other bytes
                found += [p for p, data in self.data.items() if b"coding" in data[:200]]
            self._mentioning[word] = list(dict.fromkeys(found))
        return self._mentioning[word]

    @cached_property
    def _words(self) -> Mapping[Path, set[bytes]]:
        return {path: _words_of(data) for path, data in self.data.items()}

    def matching(self, template: str, word: str) -> list[Path]:
        """The files where a pattern of the rules matches close around a word."""
        if (template, word) not in self._matching:
            paths = self.mentioning(word)
            if paths and word.isascii():
                pattern, spelling = pattern_for(template, word), encode(word)
                paths = [path for path in paths if _matches(pattern, spelling, self.data[path])]
            self._matching[template, word] = paths
        return self._matching[template, word]

    def outlines(self, paths: Iterable[Path]) -> Iterator[Outline]:
        """The outlines of those files that can be parsed; the others join `unreadable`."""
        for path in dict.fromkeys(paths):
            if path not in self._outlines:
                try:
                    self._outlines[path] = Outline(self.source(path), path)
                except SourceError as error:
                    self.unreadable[path] = str(error).removeprefix(f"{path}: ")
                    self._outlines[path] = None
            if outline := self._outlines[path]:
                yield outline

    def others_named(self, *patterns: str) -> list[Path]:
        matches = re.compile("|".join(map(translate, patterns))).match
        return [path for path in self.others if matches(path.name)]

    def read(self, path: Path) -> bytes:
        return disk.read(self.root, path)

    def why_fixed(self, path: Path) -> str | None:
        """Why a file must not be edited, although it may use the function."""
        if path.is_symlink():
            return "the file lies outside the project"
        if not VENDORED_FOLDERS.isdisjoint(path.relative_to(self.root).parts):
            return "the file is vendored"
        return "the file is generated" if is_machine_written(self.data[path]) else None

    def place(self, path: Path, offset: int, why: str, data: bytes | None = None) -> Place:
        before = (self.data[path] if data is None else data)[:offset]
        return Place(path.relative_to(self.root), len((before + b".").splitlines()), why)

    def source(self, path: Path) -> Source:
        if path in self.texts:
            return self.texts[path]
        if path in self.files:
            return self.files[path].source
        if language_of(path):
            file = SourceFile.read(path)
        else:
            saved = self.data[path]
            file = SourceFile(path, Source.parse(saved, self.language, path), saved, "utf-8")
        self.files[path], self.data[path] = file, file.source.data
        return file.source


def stem(path: Path) -> str:
    """A file's name up to its last suffix, or up to `.d.ts`."""
    return (path.name.rpartition(".")[0] or path.name).removesuffix(".d")


def _words_of(data: bytes) -> set[bytes]:
    return set(data.translate(_WORDS).split())


def _matches(pattern: re.Pattern[bytes], word: bytes, data: bytes) -> bool:
    at = data.find(word)
    while at >= 0:
        last = data.rfind(word, at, at + len(word) + _BEFORE)  # one search covers close ones
        if pattern.search(data, max(at - _BEFORE, 0), last + len(word) + _AFTER):
            return True
        at = data.find(word, last + 1)
    return False
