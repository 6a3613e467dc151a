import json
from pathlib import Path

import pytest

from codegloss.languages import language_of
from codegloss.model.engine import GlossEngine
from codegloss.model.folder import BUNDLED, ModelFolder
from codegloss.model.gloss.tokenizer import Tokenizer
from codegloss.model.gloss.weights import load_network
from codegloss.model.runtimes.pytorch import TorchRuntime
from codegloss.syntax.declarations import function_on_line
from codegloss.syntax.source import Source

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture(scope="session")
def recorded():
    """Functions, each with the input and answers of the code that trained the bundled weights."""
    cases = []
    for row in map(json.loads, (SAMPLES / "recorded.jsonl").read_text().splitlines()):
        path = Path(row["file"])
        source = Source.parse((SAMPLES / f"{path}.txt").read_bytes(), language_of(path), path)
        cases.append((function_on_line(source, row["line"]), row))
    return cases


@pytest.fixture(scope="session")
def folder():
    return ModelFolder.open(BUNDLED)


@pytest.fixture(scope="session")
def tokenizer(folder):
    return Tokenizer(folder.tokenizer_file)


@pytest.fixture(scope="session")
def network(folder):
    return load_network(folder)


@pytest.fixture(scope="session")
def float_engine(folder, network):
    return GlossEngine(folder, TorchRuntime(network, "cpu"))
