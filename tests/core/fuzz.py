"""Feed random settings files or targets to their parsers: `python tests/core/fuzz.py KIND SECONDS`.

SECONDS are of CPU time. Anything but a `CodeglossError` is a failure.
The tests run a few hundred cases of each.
"""

import argparse
import contextlib
import io
import random
import re
import sys
import time
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from codegloss.errors import CodeglossError
from codegloss.workspace.project import Project
from codegloss_cli.runs import Run

KEYS = [
    "exclude",
    "style",
    "mood",
    "line-length",
    "document-tests",
    "model",
    "tool",
    "tool.codegloss",
    "x",
]
VALUES = [
    "'numpy'",
    "true",
    "80",
    "-1",
    "1e999",
    "nan",
    "[]",
    "{}",
    "[[]]",
    "1979-05-27",
    "'['",
    "'!'",
    "'\\'",
    "'**/'",
    '"\\u0000"',
]
NOISE = [*"[]{}=,.'\"#\\é\n\r\0\ufeff", "[tool.codegloss]", "[[tool]]"]
PIECES = [*"./:10²é\\*~ \n\udcff", "a.py", "-1", "99999999999", "loop", "x" * 300]


def settings_case(chance):
    lines = [
        f"{chance.choice(KEYS)} = {chance.choice(VALUES)}" for _ in range(chance.randint(0, 2))
    ]
    text = list(chance.choice(["", "[tool.codegloss]\n"]) + "\n".join(lines))
    for _ in range(chance.choice([0, 0, 1, 3])):
        text.insert(
            chance.randint(0, len(text)), chance.choice(NOISE) * chance.choice([1, 1, 2000])
        )
    file = Path(chance.choice(["codegloss.toml", "pyproject.toml"]))
    file.write_bytes("".join(text).encode(chance.choice(["utf-8"] * 9 + ["utf-16"])))
    try:
        list(Project.of(Path()).files())
    finally:
        file.unlink()


def targets_case(chance):
    target = re.sub(r"\.+", ".", "./" + "".join(chance.choices(PIECES, k=chance.randint(1, 5))))
    args = argparse.Namespace(targets=[target], root=None, model=None, device=None)
    with contextlib.redirect_stderr(io.StringIO()):
        list(Run(args, {}).results(lambda target, file: target.pointed_at(file), ""))


CASES = {"settings": settings_case, "targets": targets_case}


def fuzz(kind, seeds):
    """How many cases were accepted, and how many refused with a clear error."""
    accepted = refused = 0
    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("a.py").write_text("def f():\n    pass\n")
        Path("loop").symlink_to("loop")
        for seed in seeds:
            try:
                CASES[kind](random.Random(seed))
                accepted += 1
            except CodeglossError:
                refused += 1
            except Exception as error:
                error.add_note(f"seed {seed}")
                raise
    return accepted, refused


if __name__ == "__main__":
    end = time.process_time() + float(sys.argv[2])
    print(fuzz(sys.argv[1], takewhile(lambda _: time.process_time() < end, count())))
