"""Read the source files of a package: a folder, a wheel or an archive."""

import gzip
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from codegloss.errors import SourceError
from codegloss.languages import language_of
from codegloss.workspace.project import Project, compile_patterns
from codegloss.workspace.walk import FOREIGN, holds_tests
from codegloss_train.corpus.licences import licence_in, may_state_licence

SPLITS = ("test", "dev", "train")  # in the order in which they are filled
ARCHIVE = re.compile(r"(?i)\.(?:whl|zip|jar|tar|tgz|tar\.(?:gz|bz2|xz))$")
MAX_FILE_BYTES = 400_000
UNREADABLE = (OSError, EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile)

# Published packages also hold these, which a project would keep in .gitignore or want documented.
_BUILT = re.compile(r"\.d\.ts|-dbg\.js|zz_gen|\.pyi$|/dist/(?!packages/)|/(?:build|fixtures?)/")
# A project may want these documented, but their code teaches what tests do.
_BESIDE_TESTS = re.compile(r"(?i)/(?:testing|[\w-]+-tests?|test_\w+)/")
_TESTS_KEPT = 0.04  # enough to learn how tests are named, too few to dominate
_HELD_OUT_FILES = 0.2
_UNREAD = "files: unreadable"


class Document(NamedTuple):
    """A whole file, or with a `description` one function from a data set."""

    package: str
    path: str
    data: bytes
    description: str | None = None


def lot(text: str) -> float:
    """A number from 0 to 1 that looks random and never changes."""
    return int.from_bytes(sha256(text.encode(errors="replace")).digest()[:6]) / (1 << 48)


def is_own_code(path: str, with_tests: bool = False) -> bool:
    """Whether a path inside a package is for code that its authors wrote, and not a test."""
    if _BUILT.search("/" + path) or compile_patterns(FOREIGN).match_file(path):
        return False
    folder, _, name = path.rpartition("/")
    return with_tests or not (
        holds_tests(Path(folder.lower(), name)) or _BESIDE_TESTS.search("/" + path)
    )


@dataclass
class Package:
    path: Path
    name: str
    split: str | None = None  # None: some of its files are held out as `dev`
    language: str = ""  # read only this one
    licence: str = ""
    version: str = ""

    @classmethod
    def at(cls, path: Path, split: str | None = None) -> "Package":
        """The name leaves out the version, so that all releases land in one split."""
        stem = path.resolve().name if path.is_dir() else ARCHIVE.sub("", path.name)
        name, version = (*re.split(r"[-_](?=v?\d)", stem, maxsplit=1), "")[:2]
        return cls(path, name.lower().replace("_", "-"), split, version=version.split("-")[0])

    def documents(self, split: str, skipped: Counter[str]) -> Iterator[Document]:
        """The files of one split, shuffled, so that a cap on functions takes a fair sample."""
        if split not in ((self.split,) if self.split else ("dev", "train")):
            return
        counting = skipped if self.split or split == "train" else Counter()
        try:
            files = dict(self._files(counting))
        except (*UNREADABLE, zipfile.BadZipFile, tarfile.TarError, RuntimeError) as error:
            raise SourceError(f"{self.path}: {str(error).splitlines()[0]}") from error
        self.licence = self.licence or licence_in(files)
        paths = sorted(filter(self._is_source, files), key=lot)
        held_out = set() if self.split else _held_out(paths, files)
        for path in paths:
            if not self.split and (path in held_out) != (split == "dev"):
                continue
            if not is_own_code(path, with_tests=True):
                skipped["files: vendored, built or generated"] += 1
            elif not is_own_code(path) and (split != "train" or lot("test" + path) > _TESTS_KEPT):
                skipped["files: tests"] += 1
            else:
                yield Document(self.name, path, files[path])

    def _is_source(self, path: str) -> bool:
        language = language_of(PurePosixPath(path))
        return bool(language and self.language in ("", language.name))

    def _files(self, skipped: Counter[str]) -> Iterator[tuple[str, bytes]]:
        """Archives are read in memory, so the paths in them can do no harm."""

        def wanted(path: str, size: int) -> bool:
            if self._is_source(path) and size > MAX_FILE_BYTES:
                skipped["files: too large"] += 1
            return size <= MAX_FILE_BYTES and (self._is_source(path) or may_state_licence(path))

        if self.path.is_dir():
            notes = [*self.path.glob("*"), *self.path.glob("*/*")]
            notes = [
                file for file in notes if may_state_licence(file.name) and os.path.isfile(file)
            ]
            project = Project.of(self.path, self.path)
            sources = project.files(self.path, report=lambda _: skipped.update([_UNREAD]))
            for file in [*sources, *notes]:
                path = file.relative_to(self.path).as_posix()
                try:
                    if wanted(path, file.stat().st_size):
                        yield path, file.read_bytes()
                except OSError:
                    skipped[_UNREAD] += 1
        elif self.path.suffix.lower() in (".whl", ".zip", ".jar"):
            with zipfile.ZipFile(self.path) as archive:
                for entry in archive.infolist():
                    if wanted(entry.filename, entry.file_size):
                        yield entry.filename, archive.read(entry)
        else:
            with tarfile.open(self.path) as tar:
                for member in tar:
                    chosen = member.isfile() and wanted(member.name, member.size)
                    if chosen and (content := tar.extractfile(member)):
                        yield member.name.removeprefix("./"), content.read()


def _held_out(paths: list[str], files: dict[str, bytes]) -> set[str]:
    """About a fifth of the code by size, so that one large file cannot take too much of it."""
    own = [path for path in paths if is_own_code(path)]
    room, chosen = _HELD_OUT_FILES * sum(len(files[path]) for path in own), set()
    for path in own:
        if len(files[path]) <= room:
            room -= len(files[path])
            chosen.add(path)
    return chosen
