"""A corpus on disk: a manifest, a tokenizer, and tables of functions and of their files."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from codegloss.errors import SourceError
from codegloss.languages import language_of
from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.source import Source
from codegloss_train.corpus.records import TOKENIZER_FILE, Row
from codegloss_train.corpus.table import Table

FORMAT = 1
MANIFEST = "manifest.json"


class Corpus:
    def __init__(self, path: Path) -> None:
        self.path, self.tokenizer_file = path, path / TOKENIZER_FILE.name
        with self._reading():
            text = (path / MANIFEST).read_bytes()
            self.manifest, self.digest = json.loads(text), sha256(text).hexdigest()[:16]
            if self.manifest["format"] > FORMAT:
                raise SourceError(f"{path}: this corpus's format needs a newer codegloss")
            self._splits, self._files = self.manifest["splits"], self.manifest["files"]

    def languages(self, split: str) -> dict[str, int]:
        """How many functions a split has of each language, in the order of its table."""
        return {language: part["rows"] for language, part in self._splits[split].items()}

    def table(self, split: str, language: str = "") -> Table:
        parts = [part for name, part in self._splits[split].items() if language in ("", name)]
        with self._reading():
            shards = [shard for part in parts for shard in part["shards"]]
            return Table(self.path, shards, self.manifest["columns"])

    def functions(self, rows: Sequence[Row]) -> list[Function]:
        """The rows' functions in their files, parsed again as an editor would have them."""
        sources: dict[int, Source] = {}
        found = []
        with self._reading():
            files = Table(self.path, self._files["shards"], self._files["columns"])
            for row in rows:
                if (number := int(row["file"][0])) not in sources:
                    file = files[number]
                    path, data = Path(file["path"]), zlib.decompress(file["deflated"])
                    sources[number] = Source.parse(data, language_of(path) or "", path)
                starts = {f.name_node.start_byte: f for f in find_functions(sources[number])}
                found.append(starts[int(row["name_start"][0])])
        return found

    def own_files(self) -> list[Path]:
        parts = [self._files, *(p for split in self._splits.values() for p in split.values())]
        names = [s + end for part in parts for s in part["shards"] for end in (".bin", ".npy")]
        return [self.tokenizer_file, *(self.path / name for name in (MANIFEST, *names))]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            name = Path(error.filename or "").name
            raise SourceError(f"{self.path}: not a corpus ({name}: {error.strerror})") from error
        except (ValueError, KeyError, TypeError, EOFError, zlib.error) as error:
            raise SourceError(f"{self.path}: a damaged corpus ({error})") from error
