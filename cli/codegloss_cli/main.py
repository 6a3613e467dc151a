"""Pick a command and turn its errors into exit codes."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import TextIO

from codegloss import __version__
from codegloss.errors import CodeglossError
from codegloss_cli.output import DONE, FAILED, INTERRUPTED, PIPE_CLOSED, complain
from codegloss_cli.recovery import report_unfinished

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
    """Nothing that goes wrong may end in Python's exit code 1, which means "found work"."""
    _prepare_streams()
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        status, message = INTERRUPTED, "interrupted"
    except BrokenPipeError:
        status, message = PIPE_CLOSED, ""
    except CodeglossError as error:
        status, message = FAILED, str(error)
    except OSError as error:
        status, message = (
            FAILED,
            f"{error.filename or 'input or output'}: {error.strerror or error}",
        )
    except Exception:
        from traceback import format_exc

        status, message = FAILED, f"internal error\n{format_exc().rstrip()}"
    _flush_or_discard(sys.stdout)
    with suppress(OSError):
        if message:
            complain(message)
    _flush_or_discard(sys.stderr)
    return status


def _run(words: list[str]) -> int:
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
        print("codegloss", __version__)
        return DONE
    if not args.command:
        parser.error("a command is needed")
    if not getattr(args, "recovery", None):
        report_unfinished()
    status: int = args.run(args)
    return status


def _prepare_streams() -> None:
    """Python gives None for a closed stream. Then results fail to be written, and messages go."""
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")


def _flush_or_discard(stream: TextIO) -> None:
    try:
        stream.flush()
    except OSError:  # or Python would fail on it again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
