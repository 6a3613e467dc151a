import subprocess

import pytest

from codegloss_cli.main import main

FILES = {
    "prices.py": b"def calc(gross):\r\n    return gross\r\n",
    "my shop/till.py": b"from prices import calc\ncalc(1)",
}
RENAMED = {name: data.replace(b"calc", b"net") for name, data in FILES.items()}


@pytest.fixture
def on_disk(tmp_path, monkeypatch):
    (tmp_path / "my shop").mkdir()
    for name, data in FILES.items():
        (tmp_path / name).write_bytes(data)
    monkeypatch.chdir(tmp_path)
    return lambda: {name: (tmp_path / name).read_bytes() for name in FILES}


def test_the_diff_is_one_that_git_applies(on_disk, capfdbinary):
    assert main(["rename", "prices.py:2", "net"]) == 0
    assert on_disk() == FILES
    subprocess.run(["git", "apply"], input=capfdbinary.readouterr().out, check=True)
    assert on_disk() == RENAMED


def test_write_changes_the_files(on_disk, capfd):
    assert main(["rename", "prices.py:1", "net", "--write"]) == 0
    assert on_disk() == RENAMED
    assert capfd.readouterr() == ("", "codegloss: renamed to net: 3 places in 2 files\n")


def test_a_refusal_gives_the_reason_and_the_places(on_disk, tmp_path, capfd):
    (tmp_path / "other.py").write_text("from prices import calc\nnet = 1\n")
    assert main(["rename", "prices.py:1", "net", "--write"]) == 1
    assert on_disk() == FILES
    assert capfd.readouterr().err == (
        "codegloss: not renamed: `net` conflicts with other code\n"
        "  other.py:2: `net` is already defined here\n"
    )


def test_a_read_only_file_stops_every_edit(on_disk, tmp_path, capfd):
    (tmp_path / "prices.py").chmod(0o444)
    assert main(["rename", "prices.py:1", "net", "--write"]) == 2
    assert on_disk() == FILES
    assert "prices.py: read-only" in capfd.readouterr().err


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["prices.py"], "give the function as PATH:LINE"),
        (["prices.py:9"], "no function at this line"),
        (["missing.py:1"], "No such file"),
        (["prices.py:1", "--root", "nowhere"], "not a folder"),
    ],
)
def test_bad_usage(on_disk, capfd, words, said):
    assert main(["rename", words[0], "net", *words[1:]]) == 2
    assert said in capfd.readouterr().err
