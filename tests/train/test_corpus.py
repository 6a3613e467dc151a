"""Building and reading corpora."""

import gzip
import io
import json
import os
import tarfile
import zipfile

import numpy as np
import pytest

from codegloss.model.gloss.features import featurise
from codegloss.model.gloss.tokenizer import Tokenizer
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.source import Source
from codegloss_train.corpus import Corpus, pinned
from codegloss_train.corpus.licences import licence_in
from codegloss_train.corpus.records import features_in
from codegloss_train.corpus.targets import Targets, sentence, targets_of

LONG = """def merge_ranges(ranges, gap):
    merged = []
    for start, end in sorted(ranges):
        if merged and start - merged[-1].end <= gap:
            merged[-1].end = max(merged[-1].end, end)
        else:
            merged.append(Range(start, end))
    logger.debug("merged %d ranges into %d", len(ranges), len(merged))
    return merged
"""


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return root


def wheel(path, files):
    path.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def rows(corpus, split):
    table = corpus.table(split)
    return [table[number] for number in range(len(table))]


def names(corpus, split):
    return sorted(row["name"] for row in rows(corpus, split))


@pytest.fixture
def build(command, tmp_path):
    def run(*words):
        status, _, err = command("corpus", *words, "--out", tmp_path / "corpus")
        assert status == 0, err
        return Corpus(tmp_path / "corpus")

    return run


def test_folders_wheels_and_archives_are_split_by_package(build, module, tmp_path):
    folder = write(tmp_path / "alpha", {"a.py": module(1), "LICENSE": "Apache License\n 2.0"})
    metadata = {"beta-1.0.dist-info/METADATA": "License-Expression: MIT\n"}
    old = wheel(tmp_path / "beta-1.0-py3-none-any.whl", {"b.py": module(2), **metadata})
    new = wheel(tmp_path / "beta-2.0-py3-none-any.whl", {"b.py": module(3), **metadata})
    with tarfile.open(tmp_path / "gamma-0.3.tar.gz", "w:gz") as tar:
        member, data = tarfile.TarInfo("../c.py"), module(4).encode()
        member.size = len(data)
        tar.addfile(member, io.BytesIO(data))

    sources = build(folder, old, new, tmp_path / "gamma-0.3.tar.gz").manifest["sources"]
    assert [(s["name"], s["version"], s["licence"]) for s in sources] == [
        ("alpha", "", "Apache"),
        ("beta", "1.0", "MIT"),
        ("beta", "2.0", "MIT"),
        ("gamma", "0.3", "unknown"),
    ]
    splits = [split for source in sources for split in source["functions"]]
    assert len(splits) == 4 and splits[1] == splits[2] and set(splits) == {"train", "dev", "test"}
    assert not (tmp_path.parent / "c.py").exists()


def test_a_lone_package_is_split_by_file(build, module, tmp_path):
    corpus = build(write(tmp_path / "one", {f"m{n}.py": module(n) for n in range(12)}))
    train, dev = ({int(row["file"][0]) for row in rows(corpus, s)} for s in ("train", "dev"))
    assert (len(train), len(dev)) == (10, 2) and not train & dev


def test_rows_hold_what_serving_computes_across_shards_and_cores(
    build, module, monkeypatch, tmp_path
):
    monkeypatch.setattr("codegloss_train.corpus.table.SHARD_BYTES", 5000)
    monkeypatch.setattr("codegloss_train.corpus.build.cores", lambda: 2)
    files = {f"m{n}.py": module(n).replace("\n", "\r\n") for n in range(20)}
    files["é.go"] = (
        "\ufeffpackage a\n// Add sums two numbers.\nfunc Add(a, b int) int { return a + b }"
    )
    corpus = build(write(tmp_path / "a", files), "--dev", write(tmp_path / "b", {"x.py": LONG}))
    found, tokenizer = rows(corpus, "train"), Tokenizer(corpus.tokenizer_file)
    assert len(found) == 61 and len(corpus.manifest["splits"]["train"]["python"]["shards"]) > 2
    for row, function in zip(found, corpus.functions(found), strict=True):
        assert function.name == row["name"]
        np.testing.assert_equal(tuple(features_in(row)), tuple(featurise(function, tokenizer)))
    assert corpus.table("train").lengths("tokens").tolist() == [len(row["tokens"]) for row in found]
    assert {file.suffix for file in corpus.path.iterdir()} == {".json", ".bin", ".npy"}


def test_copies_of_held_out_functions_leave_training_and_are_counted(build, module, tmp_path):
    described = 'def tidy(a):\n    """Put things in order."""\n    {}\n'
    held_out = write(tmp_path / "held", {"a.py": LONG + described.format("a.sort()")})
    files = {
        "copy.py": LONG.replace("merge_ranges", "renamed"),
        "near.py": LONG.replace("<= gap", "< gap"),
        "leak.py": described.format("return list(reversed(heap(a)))"),
        "own.py": "def own(x):\n    return x.parent\n\ndef broken(x):\n    return = = 1\n",
        "made.py": "# Generated by a tool. Do not edit.\n" + module(1),
        "tests/test_a.py": module(2),
        "binary.py": b"\0\1",
        "huge.py": "x = 1\n" * 100_000,
    }
    corpus = build(write(tmp_path / "seen", files), "--test", held_out)
    assert (names(corpus, "test"), names(corpus, "train")) == (["merge_ranges", "tidy"], ["own"])
    assert corpus.manifest["skipped"] == {
        "files: binary, conflicted or past a limit": 1,
        "files: tests": 1,
        "files: too large": 1,
        "files: vendored, built or generated": 1,
        "functions: duplicate": 1,
        "functions: has the name and summary of a held-out one": 1,
        "functions: near-duplicate of a held-out one": 1,
        "functions: syntax error": 1,
    }


def test_codesearchnet_keeps_its_partitions(build, tmp_path):
    def line(partition, path, code, docstring):
        row = {"repo": "o/" + partition, "path": path, "code": code, "docstring": docstring}
        return json.dumps(row | {"partition": partition})

    lines = [
        line(
            "train", "A.java", "public int size() {\n return n;\n}", "Count the items.\n@return n"
        ),
        line("train", "a.js", "area(r) { return r * r; }", "Measure a square"),
        line("train", "a.js", "function (r) { return r; }", "Has no name at all"),
        line("valid", "a.go", "func Stop() { close(c) }", "Stop ends the loop."),
        line("test", "a.rb", "def wipe\n  @x = nil\nend", "Public: Forget the value."),
        line("train", "a.php", "function f() {}", "Another language"),
        "{not json",
    ]
    write(tmp_path / "csn", {"final/x.jsonl.gz": gzip.compress("\n".join(lines).encode())})
    corpus = build(tmp_path / "csn")
    found = {
        s: [(r["name"], r["summary"]) for r in rows(corpus, s)] for s in ("train", "dev", "test")
    }
    assert found == {
        "train": [("size", "Count the items"), ("area", "Measure a square")],
        "dev": [("Stop", "ends the loop")],
        "test": [("wipe", "Forget the value")],
    }
    assert sum(corpus.manifest["skipped"].values()) == 3
    assert [f.name for f in corpus.functions(rows(corpus, "train"))] == ["size", "area"]


def test_parallel_files_get_their_lines_back(build, tmp_path):
    files = {
        "java/train/code.original": 'void f ( ) { for ( int i = 0 ; i < 2 ; i ++ ) g ( ";" ) ; }\n',
        "java/train/javadoc.original": "calls it two times .\n",
        "java/valid.token.code": "17\tint one ( ) { return 1 ; }\n",
        "java/valid.token.nl": "17\tgives the first number .\n",
        "python/data_ps.declbodies.test": "def h(a): DCNL  DCSP if a: DCNL DCSP  DCSP return 2\n",
        "python/data_ps.descriptions.test": "'Give two if true. DCNL More text.'\n",
    }
    corpus = build(write(tmp_path / "sets", files))
    (train,), (dev,), (test,) = (rows(corpus, split) for split in ("train", "dev", "test"))
    assert train["code"] == 'void f ( ) {\n for ( int i = 0 ; i < 2 ; i ++ ) g ( ";" ) ;\n }'
    assert test["code"] == "def h(a):\n\tif a:\n\t\treturn 2"
    summaries = [row["summary"] for row in (train, dev, test)]
    assert summaries == ["calls it two times", "gives the first number", "Give two if true"]


def test_a_bad_source_is_named_and_the_rest_is_built(command, module, tmp_path):
    good, out = write(tmp_path / "good", {"a.py": module(1)}), tmp_path / "corpus"
    write(tmp_path, {"cut-1.whl": "PK", "x.code": "a\nb\n", "x.comment": "a\n", "notes.txt": ""})
    bad = tmp_path / "cut-1.whl", tmp_path / "x.code"
    status, printed, err = command("corpus", good, "--dev", *bad, "--out", out)
    assert status == 2 and "train: 3 functions" in printed
    assert "cut-1.whl: File is not a zip file" in err and "x.code has 2 lines" in err
    assert "no such file" in command("corpus", tmp_path / "gone", "--out", out)[2]
    assert "not a folder of code" in command("corpus", tmp_path / "notes.txt", "--out", out)[2]
    assert "found no function" in command("corpus", bad[0], "--out", out)[2]
    assert len(names(Corpus(out), "train")) == 3


def test_only_a_corpus_is_overwritten(build, command, module, tmp_path):
    folder = write(tmp_path / "code", {"a.py": module(1)})
    first = build(folder).digest
    assert build(folder).digest == first
    for out in (write(tmp_path / "corpus", {"notes.txt": "mine"}), folder):
        before = sorted(out.iterdir())
        status, _, err = command("corpus", folder, "--out", out)
        assert status == 2 and "holds other files" in err and sorted(out.iterdir()) == before


def test_a_damaged_or_newer_corpus_gets_one_line(build, command, module, tmp_path):
    corpus = build(write(tmp_path / "code", {"a.py": module(1)}))
    words = ("evaluate", "--split", "train", "--corpus")
    os.truncate(corpus.path / "train.python.000.bin", 10)
    assert "a damaged corpus" in command(*words, corpus.path)[2]
    write(corpus.path, {"manifest.json": json.dumps(corpus.manifest | {"format": 99})})
    assert "needs a newer codegloss" in command(*words, corpus.path)[2]
    assert "not a corpus" in command(*words, tmp_path / "code")[2]


def test_the_pinned_list_uses_wheels_on_disk_and_fetches_the_rest_once(
    command, module, monkeypatch, tmp_path
):
    def fetch(words, folder):
        asked.append(words[-1])
        if words[-1].startswith("gone"):
            raise pinned.SourceError("no matching distribution")
        wheel(
            folder / "far-2.0-py3-none-any.whl",
            {"a.py": module(2), "a.js": "function f(a) { g(a) }"},
        )

    asked = []
    pins = [("train", "python", "pip", name, "2.0", "MIT") for name in ("near_by", "far", "gone")]
    monkeypatch.setattr(pinned, "_run", fetch)
    monkeypatch.setattr(
        "codegloss_cli.commands.corpus.bundled_pins", lambda: [pinned.Pin(*p) for p in pins]
    )
    disk = wheel(tmp_path / "disk" / "Near.By-2.0-py3-none-any.whl", {"a.py": module(1)}).parent
    for _ in range(2):
        places = (
            "--wheels",
            disk,
            "--downloads",
            tmp_path / "fetched",
            "--out",
            tmp_path / "corpus",
        )
        status, out, err = command("corpus", "--bundled", *places)
        assert status == 2 and "left out gone 2.0: no matching distribution" in err
        assert "train: 6 functions (python 6)" in out
    assert asked == ["far==2.0", "gone==2.0", "gone==2.0"]


def test_no_pinned_package_is_both_trained_and_judged_on():
    pins = pinned.bundled_pins()
    train, dev = ({p.name.lower() for p in pins if p.split == s} for s in ("train", "dev"))
    assert len(train) > 800 and len(dev) == 17 and not train & dev


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Parse a date, e.g. today. Then more.", "Parse a date, e.g. today"),
        ("Parse the\n  `text`\n\nMore", "Parse the text"),
        ("Public: Return the size.", "Return the size"),
        ("This method returns the size.", "returns the size"),
        ("Helper function to sort the rows.", "sort the rows"),
        ("This is a convenience method for get.", ""),
        ("TODO: write this later", ""),
        ("See the other method.", ""),
        ("Too short.", ""),
    ],
)
def test_sentences_are_cleaned(text, expected):
    assert sentence(text, 3) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (
            "java",
            "class A {\n/** Adds one to it.\n * @param n the start\n * @return the sum */\n"
            "int up(int n) { return n + 1; }}",
            Targets("up", "Adds one to it", {"n": "the start"}, "the sum"),
        ),
        (
            "java",
            "interface A {\n/** Does the work. */\nvoid run(); }",
            Targets("", "Does the work"),
        ),
        ("go", "package a\n// the lock must be held\nfunc put() {}", Targets("put")),
        ("python", "def __len__(self):\n    return 1", Targets()),
    ],
)
def test_targets(language, text, expected):
    assert targets_of(find_functions(Source.parse(text, language))[0]) == expected


def test_a_corpus_reads_files_and_names_as_serving_does(build, tmp_path):
    files = {
        "legacy.py": "# coding: latin-1\ndef café(x):\n    return x.cup\n".encode("latin-1"),
        "hook.rb": "def method_missing(name)\n  @target.send(name)\nend\n",
        "conftest.py": "def fixture(x):\n    return [x]\n",
    }
    corpus = build(write(tmp_path / "seen", {"a.py": LONG}), "--test", write(tmp_path / "t", files))
    assert names(corpus, "test") == ["café"]


def test_the_outermost_licence_counts():
    files = {
        "p/lib/x/LICENSE": b"GNU GENERAL PUBLIC LICENSE",
        "p/package.json": b'{"license": "ISC"}',
    }
    assert licence_in(files) == "ISC"
