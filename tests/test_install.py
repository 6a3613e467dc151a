"""A wheel does the main job far from the checkout, without torch."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
# Any import of torch or use of a socket fails the run.
GUARDED = """
import sys
sys.path.insert(0, sys.argv.pop(1))
sys.modules["torch"] = None
def forbid(event, arguments):
    if event.startswith("socket."):
        raise SystemExit(event)
sys.addaudithook(forbid)
import codegloss, codegloss_cli.main
assert codegloss.__file__.startswith(sys.path[0])
sys.exit(codegloss_cli.main.main())
"""


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_wheel_names_and_documents_offline(tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    run(sys.executable, "-m", "zipfile", "--extract", wheel, "site", cwd=tmp_path)
    (tmp_path / "sum.go").write_text("package p\n\nfunc F(a, b int) int {\n\treturn a + b\n}\n")
    codegloss = [sys.executable, "-c", GUARDED, tmp_path / "site"]
    assert "Add " in run(*codegloss, "name", "sum.go", "--top", "5", cwd=tmp_path)
    assert "\n+// F " in run(*codegloss, "doc", "sum.go", cwd=tmp_path)
