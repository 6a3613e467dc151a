"""Arguments that several commands take."""

import argparse

from codegloss.workspace.settings import DEVICES, full_path


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", type=_model, metavar="DIR", help="use this model, not the bundled one")
    add("--device", choices=DEVICES, help="where the model runs (default: auto)")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def _model(text: str) -> str:
    return text and full_path(text)
