"""In a process of its own, where the workers are forked as they are for a command."""

import subprocess
import sys

SCRIPT = """
import os, pathlib, signal, time
from codegloss.errors import CodeglossError
from codegloss.workspace.parallel import map_in_order

def die(number):
    os.kill(os.getpid(), signal.SIGKILL)

def interrupt(number):
    pathlib.Path(str(number)).touch()
    if number == 0:
        os.kill(os.getppid(), signal.SIGINT)
    time.sleep(0.05)

signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    list(map_in_order({}, range(400), chunk=100, workers=2))
except (CodeglossError, KeyboardInterrupt) as error:
    print(repr(error))
"""


def run(work, folder):
    command = [sys.executable, "-c", SCRIPT.format(work)]
    return subprocess.check_output(command, cwd=folder, text=True, timeout=60)


def test_a_killed_worker_is_one_line(tmp_path):
    assert "a worker process was killed" in run("die", tmp_path)


def test_workers_stop_between_items(tmp_path):
    assert "KeyboardInterrupt" in run("interrupt", tmp_path)
    assert len(list(tmp_path.iterdir())) < 100
