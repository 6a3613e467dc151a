"""No telemetry from the command line or the API. The server's tests watch its sockets."""

import os
import subprocess
import sys

import pytest

API = "import codegloss; print(codegloss.document(codegloss.read('a.py'), 1))"


@pytest.mark.parametrize("words", [["-m", "codegloss_cli", "doc", "a.py:1"], ["-c", API]])
def test_running_the_model_leaves_no_device_id_or_queue_of_events(tmp_path, words):
    # ONNX Runtime uploads late and from native code, but makes those files as it is imported.
    home = tmp_path / "home"
    home.mkdir()
    (tmp_path / "a.py").write_text("def add(a, b):\n    return a + b\n")
    # It is quiet anyway where it sees the variables of a CI service.
    bare = {key: os.environ[key] for key in ("PATH", "SYSTEMROOT") if key in os.environ}
    bare |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA"), str(home))
    said = subprocess.check_output([sys.executable, *words], cwd=tmp_path, env=bare)
    assert b"Args:" in said
    assert list(home.rglob("*")) == []
