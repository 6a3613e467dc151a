"""Kill `rename --write` or `doc --write` at random moments, and look at what is left.

Every file must be whole, old or new. After a rename, the next command must report it and change
nothing; `--finish` and `--undo` then take turns, and must leave all files new or all old. Commands
are forked, which saves their imports.
"""

import argparse
import os
import random
import signal
import sys
import time
import traceback
from collections import Counter
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from codegloss_cli.main import main as codegloss

PREVIEW = ["rename", "prices.py:1", "net_price"]
COMMANDS = {"rename": [*PREVIEW, "--write"], "doc": ["doc", ".", "--write"]}
IMPORTED = ("codegloss.rename.plan", "codegloss_cli.commands.doc", "onnxruntime", "tokenizers")
USER = "from prices import calc\n\n\ndef total(price, count):\n    return calc(price) * count\n"
Files = dict[str, bytes]


class Command:
    def __init__(self, words: list[str]) -> None:
        self.output, writing = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            sys.stdout = sys.stderr = os.fdopen(writing, "w", buffering=1)
            try:
                codegloss(words)
            except BaseException:
                traceback.print_exc()
            finally:
                os._exit(0)
        os.close(writing)

    def wait(self) -> bytes:
        with os.fdopen(self.output, "rb") as pipe:  # it closes when the workers have gone too
            said = pipe.read()
        os.waitpid(self.pid, 0)
        return said


class Trial:
    """Runs in the current folder."""

    def __init__(self, words: list[str], count: int, journals: Path) -> None:
        self.words, self.journals = words, journals
        self.old = {f"user_{n}.py": (USER + "# padding\n" * 500).encode() for n in range(count)}
        self.old["prices.py"] = b"def calc(gross):\n    return gross * 0.8\n"
        command, began = self.start(), time.time()
        said, self.new = command.wait(), self.files()
        if any(self.new[name] == data for name, data in self.old.items()):
            sys.exit(f"left alone, the command does not change every file: {said.decode()}")
        self.seconds_writing = max(Path(name).stat().st_mtime for name in self.old) - began

    def files(self) -> Files:
        return {name: Path(name).read_bytes() for name in self.old}

    def start(self) -> Command:
        """Start on the old files, and wait for the first write: an earlier kill tests nothing."""
        for path in (*Path().iterdir(), *self.journals.glob("draft")):
            path.unlink()
        for name, data in self.old.items():
            Path(name).write_bytes(data)
        untouched, deadline = Path().stat().st_mtime_ns, time.time() + 20
        command = Command(self.words)
        while Path().stat().st_mtime_ns == untouched and time.time() < deadline:
            if (self.journals / "draft").exists():
                break
            time.sleep(0.002)
        return command

    def killed_after(self, seconds: float, recovery: str) -> str:
        command = self.start()
        time.sleep(seconds)
        os.kill(command.pid, signal.SIGKILL)
        command.wait()
        left, whole = self.files(), (self.old, self.new)
        if any(data not in (self.old[name], self.new[name]) for name, data in left.items()):
            return "FAULT: a torn file"
        if left in whole and not any(self.journals.glob("*.json")):
            return "all old" if left == self.old else "all new"
        if self.words[0] == "doc":
            return "some files done"
        is_reported = b"cut short" in Command(PREVIEW).wait()
        if self.files() != left or (not is_reported and left != self.new):
            return "FAULT: changed unasked, or not reported"
        if not is_reported:
            return "all new"
        Command(["rename", recovery]).wait()
        wanted = self.new if recovery == "--finish" else self.old
        if self.files() != wanted or any(self.journals.glob("*.json")):
            return f"FAULT: {recovery} left it half-done"
        return f"reported, then {recovery}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=COMMANDS)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--files", type=int, default=6)
    args = parser.parse_args()
    for module in IMPORTED:
        import_module(module)
    with TemporaryDirectory() as project, TemporaryDirectory() as state:
        os.environ["XDG_STATE_HOME"] = state
        os.chdir(project)
        trial = Trial(COMMANDS[args.command], args.files, Path(state, "codegloss", "journal"))
        moments, longest = random.Random(0), 1.2 * max(trial.seconds_writing, 0.005)
        outcomes = Counter(
            trial.killed_after(moments.uniform(0, longest), ("--finish", "--undo")[kill % 2])
            for kill in range(args.kills)
        )
    for outcome, count in outcomes.most_common():
        print(f"{count:4} {outcome}")
    return any(outcome.startswith("FAULT") for outcome in outcomes)


if __name__ == "__main__":
    sys.exit(main())
