"""`codegloss serve`: the language server, on stdin and stdout."""

import argparse

from codegloss_server.stdio import serve


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default; editors often pass it")
    parser.add_argument(
        "--verbose", action="store_true", help="log every message, source text included"
    )


def run(args: argparse.Namespace) -> int:
    serve(args.verbose)
