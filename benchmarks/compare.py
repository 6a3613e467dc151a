"""Time codegloss beside its peers, through the API, the command line and the server.

    python -m benchmarks.compare [--only SECTION...] [--peer NAME=COMMAND...]

Peers from PyPI are installed into .tools/peers on first use. A --peer is another model behind the
`name|doc PATH:LINE... --json` interface. Needs Linux and an otherwise idle machine. On two cores
`tree` takes 25 minutes, and the other sections 10 together.
"""

import argparse
import shlex
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import api, command_line, server
from benchmarks.timing import HEADER

SECTIONS = {
    "model": command_line.model,
    "device": api.device,
    "api": api.features,
    "commands": command_line.features,
    "server": server.features,
    "editor": server.responsiveness,
    "check": command_line.check,
    "write": command_line.write,
    "rename": command_line.rename,
    "tree": command_line.tree,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS))
    parser.add_argument("--peer", nargs="+", default=[], metavar="NAME=COMMAND")
    args = parser.parse_args()
    peers = {name: shlex.split(words) for name, words in (p.split("=", 1) for p in args.peer)}
    sections = SECTIONS | {"model": partial(command_line.model, peers=peers)}
    print(HEADER, "| --- " * 6 + "|", sep="\n")
    for name in args.only:
        with TemporaryDirectory() as folder:
            sections[name](Path(folder))


if __name__ == "__main__":
    main()
