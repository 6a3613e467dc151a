"""Time codegloss beside its peers, through the API, the command line and the server.

    python -m benchmarks.compare [--only SECTION...] [--peer NAME=COMMAND...]

Peers from PyPI are installed into .tools/peers on first use. A --peer is another model behind the
`name|doc PATH:LINE... --json` interface. Needs Linux and an otherwise idle machine.
"""

import argparse
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import codegloss
from benchmarks import inputs, server
from codegloss.functions import find_functions

CODEGLOSS = [sys.executable, "-m", "codegloss_cli"]
PEERS = Path(__file__).parents[1] / ".tools" / "peers"
ROPE_RENAME = """
import rope.base.project, rope.refactor.rename
project = rope.base.project.Project(".", ropefolder=None)
file = project.get_file("ledger.py")
changes = rope.refactor.rename.Rename(project, file, 4).get_changes("sum_of_rows")
assert len(changes.changes) == 21
"""
# Run by a small process, since a child starts with its parent's peak memory to its name.
MEASURE = """
import os, sys, time
started = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss)
"""
Command = Sequence[str | Path]
Peers = Mapping[str, Command]


def installed(package: str, program: str = "") -> str:
    """A peer's program. Each has its own environment, since their dependencies clash."""
    folder = PEERS / package
    if not folder.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", package], check=True)
    return str(folder / "bin" / (program or package))


def run(command: Command, folder: Path, fine: Sequence[int] = (0,)) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest process."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # as when installed
    words = [sys.executable, "-S", "-c", MEASURE, *command]
    said = subprocess.check_output(words, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
    status, seconds, kilobytes = map(float, said.split())
    if status not in fine:
        raise RuntimeError(f"{command[:4]} ended with status {status:.0f}")
    return seconds, kilobytes / 1000


def race(commands: Peers, folder: Path, rounds: int, fine: Sequence[int] = (0,)) -> server.Timings:
    """Rivals take turns, so that all meet the same noise."""
    timings = defaultdict(list)
    for _ in range(rounds):
        for name, command in commands.items():
            timings[name].append(run(command, folder, fine)[0])
    return timings


def show(work: str, timings: server.Timings, per: int = 1) -> None:
    ours = statistics.median(timings["codegloss"])
    for name, seconds in timings.items():
        median, high = statistics.median(seconds), sorted(seconds)[int(0.95 * len(seconds))]
        ratio = f"{median / ours:.1f}x" if name != "codegloss" else ""
        cells = work, name, len(seconds), f"{1e3 * median / per:,.1f}", f"{1e3 * high / per:,.1f}"
        print("|", " | ".join(map(str, cells)), "|", ratio, "|", flush=True)


def model(folder: Path, peers: Peers) -> None:
    places = inputs.scattered(folder, 100)
    for task in ("name", "doc"):
        rivals = {"codegloss": CODEGLOSS, **peers}
        commands = {name: [*words, task, *places, "--json"] for name, words in rivals.items()}
        show(
            f"`{task}`, a function of 100 in as many files", race(commands, folder, 3), len(places)
        )


def api(folder: Path, _: Peers) -> None:
    places = [place.rsplit(":", 1) for place in inputs.scattered(folder, 101)]
    calls: dict[str, Callable[..., object]] = {
        "suggest": codegloss.suggest,
        "document": codegloss.document,
        "check": codegloss.check,
    }
    for name, call in calls.items():
        seconds = []
        for path, line in places:
            source, started = codegloss.read(path), time.perf_counter()
            call(source, int(line))
            seconds.append(time.perf_counter() - started)
        show(f"API `{name}`, one function", {"codegloss": seconds[1:]})  # the first loads the model


def files(folder: Path, _: Peers) -> None:
    long = inputs.long_file(folder / "long")
    small = inputs.project(folder / "small") / "small.py"
    small.write_text("def f(path):\n    with open(path) as file:\n        return json.load(file)\n")
    line = next(f.line for f in find_functions(codegloss.read(long)) if f.name == "_log10_lb")
    for label, path, place, rounds in [
        ("one function", small, 1, 10),
        ("10,000 lines", long, line, 3),
    ]:
        for words in (["name"], ["doc"], ["doc", "--check"]):
            timings = race({"codegloss": [*CODEGLOSS, *words, path]}, path.parent, rounds, (0, 1))
            show(f"`{' '.join(words)}`, {label}", timings)
        command = [*CODEGLOSS, "rename", f"{path}:{place}", "fresh_name"]
        show(f"`rename`, {label}", race({"codegloss": command}, path.parent, rounds))


def check(folder: Path, _: Peers) -> None:
    functions, count = inputs.tree(folder, 100_000)
    everything = [f"--include={kind}" for kind in ("private", "nested", "tests", "overrides")]
    commands = {
        "codegloss": [*CODEGLOSS, "doc", "--check", *everything, "."],
        "pydoclint": [installed("pydoclint"), "--quiet", "."],
        "interrogate": [installed("interrogate"), "--quiet", "."],
    }
    work = f"`doc --check`, {functions:,} functions in {count:,} files"
    show(work, race(commands, folder, 3, (0, 1)))


def write(folder: Path, _: Peers) -> None:
    """On two sizes of tree, which also shows how time and memory grow."""
    for size in (500, 5000):
        functions = inputs.tree(folder / f"{size}", size)[0]
        commands: Peers = {
            "name": [*CODEGLOSS, "name", "."],
            "doc --write": [*CODEGLOSS, "doc", "--write", "."],
            "doq": [installed("doq"), "--write", "--recursive", "--directory", "."],
        }
        for name, command in commands.items():
            copy = shutil.copytree(folder / f"{size}", folder / f"{size} {name}")
            who = "doq" if name == "doq" else "codegloss"
            try:
                seconds, megabytes = run(command, copy)
            except RuntimeError:
                print(f"| `{name}`, {functions:,} functions: failed | {who} | 1 | | | |")
                continue
            work = f"`{name}`, {functions:,} functions, {megabytes:.0f} MB"
            print(f"| {work} | {who} | 1 | {1e3 * seconds:,.1f} | | |", flush=True)


def rename(folder: Path, _: Peers) -> None:
    functions, count = inputs.tree(folder, 100_000, files=2000)
    (folder / "ledger.py").write_text("def add_up_rows(rows):\n    return sum(rows)\n")
    # A rename is refused where names are looked up at run time.
    dynamic = re.compile(r"globals\(|locals\(|vars\(|eval\(|exec\(|import \*")
    plain = [p for p in sorted(folder.glob("part*/*.py")) if not dynamic.search(p.read_text())]
    for path in plain[:2000:100]:
        with path.open("a") as file:
            file.write("\nfrom ledger import add_up_rows\n\nadd_up_rows([])\n")
    commands = {
        "codegloss": [*CODEGLOSS, "rename", "ledger.py:1", "sum_of_rows"],
        "rope": [installed("rope", "python"), "-c", ROPE_RENAME],
    }
    work = f"`rename` with 20 users, {functions:,} functions in {count:,} files"
    show(work, race(commands, folder, 1))  # rope takes a minute


def editor(_folder: Path, _: Peers) -> None:
    first, repeated = server.hovers({"jedi-language-server": [installed("jedi-language-server")]})
    show("Process start to first hover", first)
    show("A repeated hover", repeated)
    show("A keystroke in 10,000 lines, to the next actions", server.keystrokes())
    size = server.footprint()
    work = "50 open files: {memory_mb:.0f} MB; {idle_cpu_seconds:.2f} s of CPU in 10 s idle"
    work = work.format(**size)
    print(f"| {work} | codegloss | 1 | | | |")


SECTIONS = {f.__name__: f for f in (model, api, files, check, write, rename, editor)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--peer", nargs="+", default=[], metavar="NAME=COMMAND")
    args = parser.parse_args()
    peers = {name: shlex.split(words) for name, words in (p.split("=", 1) for p in args.peer)}
    print("| work | who | runs | median ms | 95th percentile | slower than codegloss |")
    print("| --- " * 6 + "|")
    for name in args.only:
        with TemporaryDirectory() as folder:
            SECTIONS[name](Path(folder), peers)


if __name__ == "__main__":
    main()
