"""Pick a command and turn its errors into exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from codegloss.errors import CodeglossError
from codegloss.journal import finish_interrupted
from codegloss_cli.output import FAILED, complain

COMMANDS = {
    "name": "suggest names for functions",
    "doc": "write, update or check doc comments",
    "rename": "rename a function across its project",
    "serve": "run the language server",
    "corpus": "build a training corpus from source code",
    "train": "train a model on a corpus",
    "finetune": "tune the bundled model to a project",
    "evaluate": "score a model on a corpus",
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="codegloss", description="Function names and doc comments from a local model."
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        if words[:1] == [name]:  # importing the others would only slow the start
            module = import_module(f"codegloss_cli.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(words)
    if args.version:
        from importlib.metadata import version

        print("codegloss", version("codegloss"))
        return 0
    if not args.command:
        parser.error("a command is needed")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        for message in finish_interrupted():
            complain(message)
        status: int = args.run(args)
        sys.stdout.flush()
    except CodeglossError as error:
        complain(str(error))
        return FAILED
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes again
        return 141
    return status
