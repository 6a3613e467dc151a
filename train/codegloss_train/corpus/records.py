"""What a corpus stores of a function, and making it from a document with the serving code."""

import json
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from codegloss.errors import SourceError
from codegloss.languages import Language, language_of
from codegloss.model.folder import BUNDLED
from codegloss.model.gloss.features import CALLEE, Features, featurise
from codegloss.model.gloss.tokenizer import Tokenizer
from codegloss.model.locbert.input import code_of
from codegloss.model.tptrans.input import Tree, tree_of
from codegloss.syntax.declarations import Function, find_functions
from codegloss.syntax.source import Source
from codegloss.workspace.files import SourceFile
from codegloss.workspace.generated import is_machine_written
from codegloss_train.corpus.duplicates import Fingerprint, fingerprint_of
from codegloss_train.corpus.packages import Document
from codegloss_train.corpus.table import pack
from codegloss_train.corpus.targets import Targets, is_worth_judging, targets_of

TOKENIZER_FILE = BUNDLED / "tokenizer.json"
FILE_COLUMNS = {"package": "text", "path": "text", "deflated": "u1"}
LABEL_COLUMNS = {
    "file": "<i4",
    **dict.fromkeys(["name", "summary", "params", "returns"], "text"),
}
INPUT_COLUMNS = {
    "name_start": "<i4",
    "judged": "u1",  # has an item if the function is fit to score a model on
    "context_length": "<i2",
    "tokens": "<i2",
    "keep": "u1",
    "new": "u1",
    "flags": "u1",
    "identifier": "u1",
    "labels": "<i2",
    "tree_tokens": "<i2",
    "tree_holder": "<i4",
    "tree_kind": "<i2",
    "tree_parent": "<i4",
    "code": "text",
    "calls": "text",
}
# A data set's methods are code only inside a class or an object.
_SURROUNDINGS = ((b"", b"\n"), (b"class _ {\n", b"\n}\n"), (b"({\n", b"\n})\n"))

Row = Mapping[str, Any]


class Record(NamedTuple):
    targets: Targets
    fingerprint: Fingerprint
    inputs: list[bytes]


class Extract(NamedTuple):
    """What a worker makes of one document."""

    language: str
    file: list[bytes]
    records: list[Record]
    skipped: Counter[str]


def extract(document: Document) -> Extract:
    language = language_of(Path(document.path))
    assert language
    skipped: Counter[str] = Counter()
    records, data = [], b""
    for function in _functions(document, language, skipped):
        targets, data = targets_of(function, document.description), function.source.data
        if function.node.has_error:
            skipped["functions: syntax error"] += 1
        elif not (targets.name or targets.has_prose):
            skipped["functions: nothing to learn"] += 1
        else:
            records.append(_record(function, targets))
    deflated = memoryview(zlib.compress(data, 3))
    file = pack(FILE_COLUMNS, {**document._asdict(), "deflated": deflated})
    return Extract(language.name, file, records, skipped)


def pack_labels(targets: Targets, file: int) -> list[bytes]:
    params = json.dumps(targets.params) if targets.params else ""
    return pack(LABEL_COLUMNS, {**vars(targets), "params": params, "file": file})


def targets_in(row: Row) -> Targets:
    return Targets(row["name"], row["summary"], json.loads(row["params"] or "{}"), row["returns"])


def features_in(row: Row) -> Features:
    return Features(int(row["context_length"][0]), *(row[name] for name in Features._fields[1:]))


def tree_in(row: Row) -> Tree:
    return Tree(*(row["tree_" + name] for name in Tree._fields))


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer(TOKENIZER_FILE)


def _functions(document: Document, language: Language, skipped: Counter[str]) -> Iterator[Function]:
    data, path = document.data, Path(document.path)
    try:
        if document.description is not None:
            for before, after in _SURROUNDINGS:
                source = Source.parse(before + data + after, language, path)
                found = () if source.tree.root_node.has_error else find_functions(source)
                # In a class, an anonymous function reads as a method with this name.
                if found and found[0].name != "function":
                    yield found[0]
                    return
            skipped["rows: no named function that parses"] += 1
        elif is_machine_written(data):
            skipped["files: vendored, built or generated"] += 1
        else:
            yield from find_functions(SourceFile.of(path, data).source)
    except SourceError:
        skipped["files: binary, conflicted or past a limit"] += 1


def _record(function: Function, targets: Targets) -> Record:
    features = featurise(function, _tokenizer())
    row = {
        "name_start": function.name_node.start_byte,
        "judged": [1] * is_worth_judging(function),
        **features._asdict(),
        **{"tree_" + name: a for name, a in tree_of(function, _tokenizer())._asdict().items()},
        "code": code_of(function),
        "calls": _tokenizer().text(features.tokens[features.flags & CALLEE > 0].tolist()),
    }
    return Record(targets, fingerprint_of(features), pack(INPUT_COLUMNS, row))
