import ntpath
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from codegloss.errors import SourceError
from codegloss_cli.output import diff_folder, unified_diff

PRINTING = r"""
import sys, time
from codegloss_cli.output import complain, with_progress
for number in with_progress(range(3), 3, "Working"):
    time.sleep(0.11)
    print("text", number)
    sys.stdout.buffer.write(b"+\tbytes\n")
    complain("told")
"""


@pytest.mark.parametrize(
    "name", ["a b", "a\tb", "a\nb", 'a" b', "a\\b", "é\x01", "\udce9"], ids=ascii
)
def test_a_diff_names_an_odd_file_as_git_does(tmp_path, name):
    def git(*words, **options):
        command = ["git", "-c", "core.quotePath=false", *words]
        return subprocess.check_output(command, cwd=tmp_path, **options)

    (path := tmp_path / f"{name}.py").write_bytes(b"old\n")
    git("init", "-q")
    git("add", ".")
    diff = unified_diff(tmp_path, path, b"old\n", b"new\n")
    git("apply", input=diff)
    assert git("diff", "--no-color", "--src-prefix=a/", "--dst-prefix=b/").endswith(diff)


def test_files_on_two_drives_have_no_diff(monkeypatch):
    monkeypatch.setattr(os.path, "commonpath", lambda _: ntpath.commonpath(["C:/a", "D:/b"]))
    with pytest.raises(SourceError, match="different drives"):
        diff_folder([Path("/a/a.py"), Path("/b/b.py")])


def test_the_progress_bar_leaves_only_the_results_on_screen():
    screen, terminal = pty.openpty()
    env = {**os.environ, "TERM": "xterm"}
    subprocess.run([sys.executable, "-c", PRINTING], stdout=terminal, stderr=terminal, env=env)
    os.close(terminal)
    sent = b""
    with os.fdopen(screen, "rb", 0) as file, suppress(OSError):
        while part := file.read(4096):
            sent += part
    assert b"Working" in sent
    text = re.sub(r"\x1b\[[?0-9;]*[hlm]|\r", "", sent.decode())
    text = text.replace("\n\x1b[1A", "")  # down, and up again
    lines = [line.rpartition("\x1b[2K")[2] for line in text.split("\n")]  # erases its line
    results = [line for n in range(3) for line in (f"text {n}", "+\tbytes", "codegloss: told")]
    assert lines == [*results, ""]
