import os
import tempfile

import pytest

from codegloss.model import load_model


def pytest_configure(config):
    """Keep the user's own settings, tuned models and journals out of the tests."""
    home = tempfile.TemporaryDirectory()
    config.add_cleanup(home.cleanup)
    for kind in ("CONFIG", "DATA", "STATE"):
        os.environ[f"XDG_{kind}_HOME"] = os.path.join(home.name, kind.lower())  # noqa: PTH118
    # PyTorch's threads spin while they wait, which crawls on a busy machine.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(scope="session")
def model():
    return load_model(device="cpu")
