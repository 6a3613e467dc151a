"""Helix has no headless mode, so it runs in a tmux of its own and the test reads the screen."""

import subprocess
import tempfile
import time
from pathlib import Path

import pytest


@pytest.fixture
def tmux(tool, environment):
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        command = [tool("tmux"), "-u", "-f", "/dev/null", "-S", Path(folder, "socket")]

        def run(*arguments):
            return subprocess.check_output([*command, *arguments], env=environment, text=True)

        yield run
        run("kill-server")


def test_hover_rename_in_two_files_and_doc_comment(
    tmp_path, tool, tmux, snippet, project, assert_renamed_and_documented
):
    def press(*keys, until, again=()):
        """Press keys and wait for a text, pressing `again` once a second while it is not there."""
        tmux("send-keys", *keys)
        for attempt in range(1, 600):
            if until in (screen := tmux("capture-pane", "-p")):
                return
            if again and attempt % 10 == 0:
                tmux("send-keys", *again)
            time.sleep(0.1)
        pytest.fail(f"no {until!r} on the screen:\n{screen}")

    settings = tmp_path / "config" / "helix" / "languages.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text(snippet("toml"))
    tmux("new-session", "-d", "-x120", "-y30", "-c", project, tool("hx"), "loader.py:4:7")

    press(until="def thing")
    press("Space", "k", until="codegloss suggests", again=("Space", "k"))
    press("Space", "a", until="Rename to")
    press("Enter", until="loader.py [+]")
    press("j", "Space", "a", until="Write doc comment")
    press("Enter", until="Args:")
    press(":write-all", "Enter", until="loader.py    ")
    press(":open main.py", "Enter", until="main.py   ")
    assert_renamed_and_documented()
