"""Time calls and commands, and print the results as rows of one Markdown table."""

import os
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

PEERS = Path(__file__).parents[1] / ".tools" / "peers"
HEADER = "| work | who | runs | median ms | 95th percentile | slower than codegloss |"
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
Timings = dict[str, list[float]]  # seconds, by who was timed


def installed(package: str, program: str = "") -> str:
    """A peer's program. Each has its own environment, since their dependencies clash."""
    folder = PEERS / package
    if not folder.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", package], check=True)
    return str(folder / "bin" / (program or package))


def timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def run(command: Command, folder: Path, fine: Sequence[int] = (0,)) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest process."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # as when installed
    words = [sys.executable, "-S", "-c", MEASURE, *command]
    said = subprocess.check_output(words, cwd=folder, env=environment, stderr=subprocess.DEVNULL)
    status, seconds, kilobytes = map(float, said.split())
    if status not in fine:
        raise RuntimeError(f"{command[:4]} ended with status {status:.0f}")
    return seconds, kilobytes / 1000


def race(commands: Peers, folder: Path, rounds: int, fine: Sequence[int] = (0,)) -> Timings:
    """Rivals take turns, so that all meet the same noise."""
    timings = defaultdict(list)
    for _ in range(rounds):
        for name, command in commands.items():
            timings[name].append(run(command, folder, fine)[0])
    return timings


def show(work: str, timings: Timings | list[float], per: int = 1) -> None:
    """A bare list is of codegloss alone."""
    timings = {"codegloss": timings} if isinstance(timings, list) else timings
    ours = statistics.median(timings["codegloss"])
    for name, seconds in timings.items():
        median, high = statistics.median(seconds), sorted(seconds)[int(0.95 * len(seconds))]
        ratio = f"{median / ours:.2f}x" if name != "codegloss" else ""
        times = (f"{1e3 * value / per:,.2f}" for value in (median, high))
        row(work, name, len(seconds), *times, ratio)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, (*cells, *[""] * 6)[:6])), "|", flush=True)
