"""The command line's speed, start-up included."""

import shutil
import sys
from collections import defaultdict
from pathlib import Path

from benchmarks import inputs
from benchmarks.timing import Peers, installed, race, row, run, show

CODEGLOSS = [sys.executable, "-m", "codegloss_cli"]
EVERYTHING = [f"--include={kind}" for kind in ("private", "nested", "tests", "overrides")]
ROPE_RENAME = """
import rope.base.project, rope.refactor.rename
project = rope.base.project.Project(".", ropefolder=None)
file = project.get_file("ledger.py")
changes = rope.refactor.rename.Rename(project, file, 4).get_changes("fresh_name")
assert len(changes.changes) == 21
"""


def model(folder: Path, peers: Peers) -> None:
    places = inputs.scattered(folder, 100)
    for task in ("name", "doc"):
        rivals = {"codegloss": CODEGLOSS, **peers}
        commands = {name: [*words, task, *places, "--json"] for name, words in rivals.items()}
        work = f"`{task}`, a function of 100 in as many files"
        show(work, race(commands, folder, 3), len(places))


def features(folder: Path) -> None:
    for label, path, line, rounds in inputs.cases(folder):
        commands = {
            "name": ["name", path],
            "doc": ["doc", path],
            "doc --check": ["doc", "--check", path],
            "rename": ["rename", f"{path}:{line}", "fresh_name"],
        }
        for work, words in commands.items():
            fine = (0, 1) if "--check" in words else (0,)
            timings = race({"codegloss": [*CODEGLOSS, *words]}, path.parent, rounds, fine)
            show(f"`{work}`, {label}", timings)


def check(folder: Path) -> None:
    functions, files = inputs.tree(folder, 100_000)
    commands = {
        "codegloss": [*CODEGLOSS, "doc", "--check", *EVERYTHING, "."],
        "pydoclint": [installed("pydoclint"), "--quiet", "."],
        "interrogate": [installed("interrogate"), "--quiet", "."],
    }
    work = f"`doc --check`, {functions:,} functions in {files:,} files"
    show(work, race(commands, folder, 3, (0, 1)))


def write(folder: Path) -> None:
    """On a small tree, since doq fails on some files of a large one."""
    functions = inputs.tree(folder / "tree", 500)[0]
    commands = {
        "codegloss": [*CODEGLOSS, "doc", "--write", "."],
        "doq": [installed("doq"), "--write", "--recursive", "--directory", "."],
    }
    timings = defaultdict(list)
    for round_ in range(3):
        for name, command in commands.items():
            copy = shutil.copytree(folder / "tree", folder / f"{name} {round_}")
            timings[name].append(run(command, copy)[0])
    show(f"`doc --write`, {functions:,} functions", timings)


def rename(folder: Path) -> None:
    ledger = inputs.ledger_in_tree(folder)
    commands = {
        "codegloss": [*CODEGLOSS, "rename", f"{ledger}:1", "fresh_name"],
        "rope": [installed("rope", "python"), "-c", ROPE_RENAME],
    }
    work = f"`rename` with 20 users, in {len(list(folder.rglob('*.py'))):,} files"
    show(work, race(commands, folder, 1))  # rope takes a minute


def tree(folder: Path) -> None:
    """The model on whole folders: how time and memory grow with each tenfold input."""
    for size in (1_000, 10_000, 100_000):
        functions = inputs.tree(folder / str(size), size)[0]
        for words in (["name"], ["doc", "--write"]):
            seconds, megabytes = run([*CODEGLOSS, *words, "."], folder / str(size))
            work = f"`{' '.join(words)}`, {functions:,} functions, {megabytes:.0f} MB"
            row(work, "codegloss", 1, f"{1e3 * seconds:,.0f}")
