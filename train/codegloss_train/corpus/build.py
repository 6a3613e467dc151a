"""Build a corpus: extract on all cores, drop duplicates and leaks, write shards and a manifest."""

import json
import os
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from codegloss.errors import SourceError, blaming
from codegloss.workspace.parallel import cores, map_in_order
from codegloss_train.corpus import FORMAT, MANIFEST, Corpus
from codegloss_train.corpus.duplicates import Fingerprint, NearCopies
from codegloss_train.corpus.packages import SPLITS, Document
from codegloss_train.corpus.records import (
    FILE_COLUMNS,
    INPUT_COLUMNS,
    LABEL_COLUMNS,
    TOKENIZER_FILE,
    Extract,
    Record,
    extract,
    pack_labels,
)
from codegloss_train.corpus.sources import Origin
from codegloss_train.corpus.table import TableWriter
from codegloss_train.corpus.targets import Targets

# Python has many packages to draw on, so that no single one need weigh much.
_PER_PACKAGE = defaultdict(lambda: 50_000, python=9_000)
_NAME_USES, _SUMMARY_USES = 300, 3  # more than this is boilerplate
_DOCUMENTS_PER_CORE = 1024  # held in memory at a time


def build_corpus(
    origins: Sequence[Origin], out: Path, on_progress: Callable[[int], None] = lambda _: None
) -> Corpus:
    """Fill `out`, which must be new, empty or a corpus. `on_progress` gets the functions kept."""
    with blaming(out):
        if out.exists() and any(out.iterdir()):
            replaced = Corpus(out).own_files() if (out / MANIFEST).exists() else []
            if set(out.iterdir()) - set(replaced):
                raise SourceError(f"{out}: holds other files than a corpus; choose an empty folder")
        real = Path(os.path.realpath(out))
        real.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".corpus-", dir=real.parent) as scratch:
            fresh = Path(scratch, "corpus")
            fresh.mkdir()
            _Builder(origins, fresh).build(on_progress)
            if out.exists():
                real.replace(Path(scratch, "old"))
            fresh.replace(real)
    return Corpus(out)


class _Sieve:
    """Sees the held-out splits first, so that a copy in training is the one to go."""

    def __init__(self) -> None:
        self._digests: set[bytes] = set()
        self._near, self._comments = NearCopies(), set[tuple[str, str]]()
        self._this_split: list[tuple[Fingerprint, Targets]] = []
        self._uses: Counter[tuple[str, str]] = Counter()

    def start_split(self) -> None:
        for fingerprint, targets in self._this_split:
            self._near.add(fingerprint)
            self._comments.add((targets.name, targets.summary))
        self._this_split = []

    def sift(self, record: Record, language: str, held_out: bool) -> Targets | str:
        """What to learn of a function, or why to skip it."""
        targets, fingerprint, _ = record
        if fingerprint.digest in self._digests:
            return "duplicate"
        if targets.summary and (targets.name, targets.summary) in self._comments:
            return "has the name and summary of a held-out one"
        if fingerprint in self._near:
            return "near-duplicate of a held-out one"
        self._digests.add(fingerprint.digest)
        if held_out:
            self._this_split.append((fingerprint, targets))
            return targets
        name, summary = (language, targets.name), ("", targets.summary)
        self._uses.update([name, summary])
        if self._uses[name] > _NAME_USES:
            targets = replace(targets, name="")
        if self._uses[summary] > _SUMMARY_USES:
            targets = replace(targets, summary="")
        return targets if targets.name or targets.has_prose else "boilerplate"


class _Builder:
    def __init__(self, origins: Sequence[Origin], folder: Path) -> None:
        self._origins, self._folder, self._sieve = origins, folder, _Sieve()
        self._files = TableWriter(folder, "files")
        self._tables: dict[str, dict[str, TableWriter]] = {split: {} for split in SPLITS}
        self._kept: list[Counter[str]] = [Counter() for _ in origins]
        self._per_package: Counter[str] = Counter()
        self._full: set[str] = set()
        self._skipped: Counter[str] = Counter()
        self._errors: dict[int, str] = {}

    def build(self, on_progress: Callable[[int], None]) -> None:
        total = 0
        for split in SPLITS:
            self._sieve.start_split()
            self._per_package.clear()
            self._full.clear()
            waiting = self._documents(split)
            while batch := list(islice(waiting, _DOCUMENTS_PER_CORE * cores())):
                extracts = map_in_order(extract, [document for _, document in batch], 8, cores())
                for (origin, document), found in zip(batch, extracts, strict=True):
                    kept = self._add(split, document, found)
                    self._kept[origin][split] += kept
                    on_progress(total := total + kept)
        if not self._files.rows:
            why = "; ".join([*self._errors.values(), *self._skipped]) or "no source files"
            raise SourceError(f"found no function to learn from ({why})")
        shutil.copyfile(TOKENIZER_FILE, self._folder / TOKENIZER_FILE.name)
        (self._folder / MANIFEST).write_text(json.dumps(self._manifest(), indent=1) + "\n", "utf-8")

    def _documents(self, split: str) -> Iterator[tuple[int, Document]]:
        for number, origin in enumerate(self._origins):
            try:
                for document in origin.documents(split, self._skipped):
                    if document.package in self._full:
                        self._skipped["files: package has given its share"] += 1
                    else:
                        yield number, document
            except SourceError as error:
                self._errors[number] = str(error)

    def _add(self, split: str, document: Document, found: Extract) -> int:
        package = document.package
        if package in self._full:
            self._skipped["files: package has given its share"] += 1
            return 0
        self._skipped += found.skipped
        rows = []
        for record in found.records:
            verdict = self._sieve.sift(record, found.language, held_out=split != "train")
            if isinstance(verdict, str):
                self._skipped["functions: " + verdict] += 1
            else:
                rows.append(pack_labels(verdict, self._files.rows) + record.inputs)
        if rows:
            self._files.add(found.file)
            writer = TableWriter(self._folder, f"{split}.{found.language}")
            writer = self._tables[split].setdefault(found.language, writer)
            for row in rows:
                writer.add(row)
        self._per_package[package] += len(rows)
        is_file = document.description is None  # a data set is taken whole
        if is_file and self._per_package[package] > _PER_PACKAGE[found.language]:
            self._full.add(package)
        return len(rows)

    def _manifest(self) -> dict[str, Any]:
        def described(writer: TableWriter) -> dict[str, Any]:
            writer.flush()
            return {"rows": writer.rows, "shards": writer.shards}

        sources = [
            {
                "name": origin.name,
                "version": origin.version,
                "file": origin.path.resolve().name,
                "licence": origin.licence,
                "functions": +self._kept[number],
                **({"error": self._errors[number]} if number in self._errors else {}),
            }
            for number, origin in enumerate(self._origins)
        ]
        return {
            "format": FORMAT,
            "sources": sources,
            "skipped": dict(sorted(self._skipped.items())),
            "splits": {
                split: {language: described(tables[language]) for language in sorted(tables)}
                for split, tables in self._tables.items()
            },
            "columns": LABEL_COLUMNS | INPUT_COLUMNS,
            "files": {**described(self._files), "columns": FILE_COLUMNS},
        }
