"""Kill `rename --write` or `doc --write` at random moments, and look at what is left.

Every file must be whole, old or new. After a rename, the next command must leave all files old or
all new, and say so if it had anything to finish.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

CODEGLOSS = [sys.executable, "-m", "codegloss_cli"]
COMMANDS = {
    "rename": ["rename", "prices.py:1", "net_price", "--write"],
    "doc": ["doc", ".", "--write"],
}
Files = dict[str, bytes]


def project(count: int) -> Files:
    user = (
        "from prices import calc\n\n\ndef total_{}(price, count):\n    return calc(price) * count\n"
    )
    files = {f"user_{n}.py": (user.format(n) + "# padding\n" * 2000).encode() for n in range(count)}
    return {"prices.py": b"def calc(gross):\n    return gross * 0.8\n", **files}


class Trial:
    def __init__(self, scratch: Path, command: list[str], old: Files) -> None:
        self.root, self.command, self.old = scratch / "project", command, old
        self.root.mkdir()
        self.journals = scratch / "state" / "codegloss" / "journal"
        self.environment = os.environ | {"XDG_STATE_HOME": str(scratch / "state")}

    def files(self) -> Files:
        return {name: (self.root / name).read_bytes() for name in self.old}

    def start(self) -> subprocess.Popen[bytes]:
        """Start the command on the old files, and wait until it begins to write."""
        for path in self.root.iterdir():
            path.unlink()
        for name, data in self.old.items():
            (self.root / name).write_bytes(data)
        untouched = self.root.stat().st_mtime_ns
        process = self.run(self.command)
        while process.poll() is None and self.root.stat().st_mtime_ns == untouched:
            if (self.journals / "draft").exists():
                break
            time.sleep(0.0005)
        return process

    def run(self, words: list[str]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [*CODEGLOSS, *words],
            cwd=self.root,
            env=self.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )

    def killed_after(self, seconds: float, new: Files) -> str:
        process = self.start()
        time.sleep(seconds)
        process.kill()
        process.communicate()  # the pipe closes when its workers have gone too
        (self.journals / "draft").unlink(missing_ok=True)
        left = self.files()
        if any(data not in (self.old[name], new[name]) for name, data in left.items()):
            return "FAULT: a torn file"
        if left in (self.old, new) and not any(self.journals.glob("*.json")):
            return "all old" if left == self.old else "all new"
        if self.command[0] == "doc":
            return "some files done"
        said = self.run(["doc", "prices.py", "--check"]).communicate()[1]
        if b"cut short" not in said or self.files() not in (self.old, new):
            return "FAULT: left half-done or unreported"
        return "completed by the next command" if self.files() == new else "reported as not begun"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=COMMANDS)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--files", type=int, default=12)
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        trial = Trial(Path(scratch), COMMANDS[args.command], project(args.files))
        process, began = trial.start(), time.time()
        process.communicate()
        new = trial.files()
        if process.returncode or any(new[name] == data for name, data in trial.old.items()):
            sys.exit("left alone, the command does not change every file")
        # A kill before the first write or after the last one would test nothing.
        writing = max(path.stat().st_mtime for path in trial.root.iterdir()) - began
        moments = random.Random(0)
        outcomes = Counter(
            trial.killed_after(moments.uniform(0, 1.2 * max(writing, 0.005)), new)
            for _ in range(args.kills)
        )
    for outcome, count in outcomes.most_common():
        print(f"{count:4} {outcome}")
    return any(outcome.startswith("FAULT") for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
