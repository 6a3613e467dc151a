"""`codegloss corpus`: build a training corpus from source code."""

import argparse
from pathlib import Path

from platformdirs import user_cache_path
from rich.console import Console
from rich.live import Live

from codegloss.errors import CodeglossError, SourceError
from codegloss_cli.output import DONE, FAILED, complain, with_progress
from codegloss_train.corpus import Corpus
from codegloss_train.corpus.build import build_corpus
from codegloss_train.corpus.packages import SPLITS, Package
from codegloss_train.corpus.pinned import Downloads, bundled_pins
from codegloss_train.corpus.sources import find_origins


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="*", type=Path, metavar="SOURCE", help="a folder, archive or data set")
    add("--out", type=Path, required=True, metavar="DIR", help="the corpus's folder")
    for split in ("dev", "test"):
        held_out = f"hold these out as the {split} split, and train on all of SOURCE"
        add(f"--{split}", nargs="+", type=Path, default=[], metavar="SOURCE", help=held_out)
    add("--bundled", action="store_true", help="add the bundled model's packages, fetching them")
    add("--wheels", nargs="+", type=Path, default=[], metavar="DIR", help="wheels not to fetch")
    cache = user_cache_path("codegloss") / "downloads"
    add("--downloads", type=Path, default=cache, metavar="DIR", help="where to keep the fetched")


def run(args: argparse.Namespace) -> int:
    if not (args.sources or args.bundled):
        raise CodeglossError("give a SOURCE, or --bundled")
    origins = find_origins(args.sources, args.dev, args.test)
    pins, failures = bundled_pins() if args.bundled else [], []
    downloads = Downloads(args.downloads, args.wheels)
    for pin in with_progress(pins, len(pins), "fetching"):
        try:
            origins.append(downloads.package(pin))
        except SourceError as error:
            failures.append(str(error))
    if any(isinstance(origin, Package) and not origin.split for origin in origins):
        complain("one package cannot be split by package, so some of its files are held out")
    # A refreshing thread would keep the workers from being forked.
    with Live(console=Console(stderr=True), auto_refresh=False, transient=True) as line:
        corpus = build_corpus(
            origins, args.out, lambda kept: line.update(f"{kept:,} functions", refresh=True)
        )
    _describe(corpus)
    failures += [source["error"] for source in corpus.manifest["sources"] if "error" in source]
    for failure in failures:
        complain(f"left out {failure}")
    return FAILED if failures else DONE


def _describe(corpus: Corpus) -> None:
    for split in reversed(SPLITS):
        if counts := corpus.languages(split):
            each = ", ".join(f"{language} {count:,}" for language, count in counts.items())
            print(f"{split}: {sum(counts.values()):,} functions ({each})")
    for reason, count in corpus.manifest["skipped"].items():
        print(f"skipped {count:,} {reason}")
