import json
import random

import pytest
import torch

from codegloss_cli.main import main
from codegloss_train.corpus.build import build_corpus
from codegloss_train.corpus.sources import find_origins

LESSONS = '''
def read_lines(path):
    """Load the rows of a text file.

    Args:
        path: Where the file lies.

    Returns:
        The rows in order.
    """
    with open(path) as handle:
        return handle.read().splitlines()


def total_price(items):
    """Add up what everything costs."""
    costs = [item.cost * item.amount for item in items]
    return sum(costs)


def is_expired(token, clock):
    """Tell whether a token is too old."""
    age = clock.now() - token.created
    return age > token.lifetime


def send_greeting(socket, user):
    """Say hello to a new user."""
    message = "hello " + user.title
    socket.write(message.encode())


def find_largest(numbers):
    """Pick the biggest number."""
    ordered = sorted(numbers)
    return ordered[-1]


def reset_cache(store):
    """Forget all stored entries."""
    while store.entries:
        store.entries.pop()
'''
HELD_OUT = '''
def count_words(text):
    """Count the words here."""
    parts = text.split()
    return len(parts)
'''
WORDS = """account batch cursor draft event folder gauge header index job key label message node
order page queue record socket table user value window zone"""


@pytest.fixture(autouse=True)
def one_thread(monkeypatch, tmp_path):
    """Tiny networks gain nothing from threads; tuned models must not reach the user's folder."""
    torch.set_num_threads(1)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr("codegloss.model.tuned.user_data_path", lambda _: tmp_path / "data")


@pytest.fixture(scope="session")
def lessons(tmp_path_factory):
    """A corpus of six functions to learn by heart, and one that is held out."""
    root = tmp_path_factory.mktemp("lessons")
    for name, text in (("seen", LESSONS), ("unseen", HELD_OUT)):
        (root / name).mkdir()
        (root / name / "tools.py").write_text(text)
    return build_corpus(find_origins([root / "seen"], dev=[root / "unseen"]), root / "corpus")


@pytest.fixture(scope="session")
def module():
    """Makes the text of a module whose functions are unlike those of any other seed."""

    def make(seed, functions=3, name="{}_{}"):
        rng, text = random.Random(seed), ""
        for _ in range(functions):
            a, b, c, d, e, f = rng.sample(WORDS.split(), 6)
            text += (
                f"def {name.format(a, b)}({c}, {d}):\n"
                f'    """Move the {a} to the {e} {f}."""\n'
                f"    {e} = {c}.{a}({d}, {rng.randrange(999)})\n"
                f"    return {e}.{f}.{b}\n\n\n"
            )
        return text

    return make


@pytest.fixture
def command(capsys):
    """Runs the command line, and gives its status, output and complaints."""

    def run(*words):
        status = main([str(word) for word in words])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def evaluate(command):
    def run(*words):
        status, out, err = command("evaluate", "--json", "--device", "cpu", *words)
        assert status == 0, err
        return {(row["task"], row["language"]): row for row in map(json.loads, out.splitlines())}

    return run
