import errno
import os

import pytest

from codegloss.errors import SourceError
from codegloss.files import SourceFile, replace_file
from codegloss.source import MAX_BYTES, Edit, apply_edits

CONFLICT = b"<<<<<<< ours\nx = 1\n=======\nx = 2\n>>>>>>> theirs\n"


def saved(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    return tmp_path / name


@pytest.mark.parametrize(
    ("name", "data", "added"),
    [
        ("a.js", "\ufefflet é = 1\r\n".encode(), "é".encode()),
        ("a.java", "// café\n".encode("cp1252"), "é".encode()),
        ("a.py", "# coding: latin-1\nx = 'é'\n".encode("latin-1"), b"\xe9"),
    ],
)
def test_an_edit_keeps_the_encoding_and_every_other_byte(tmp_path, name, data, added):
    file = SourceFile.read(saved(tmp_path, name, data))
    end = len(file.source.data)
    assert not file.source.data.startswith(b"\xef\xbb\xbf")
    assert file.bytes_after([Edit(end, end, "é")]) == data + added


def test_text_that_the_encoding_cannot_hold_is_refused(tmp_path):
    file = SourceFile.read(saved(tmp_path, "a.py", b"# coding: ascii\n"))
    with pytest.raises(SourceError, match="cannot be saved as ascii"):
        file.bytes_after([Edit(0, 0, "é")])


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.py", b"\x7fELF\0\0", "a binary file"),
        ("a.js", "let a".encode("utf-16"), "save it as UTF-8"),
        ("a.py", b"# coding: klingon\n", "unknown encoding"),
        ("a.py", CONFLICT, "merge conflict markers"),
        ("a.rb", CONFLICT, "merge conflict markers"),
        ("a.txt", b"", "not a language"),
        ("a.py", b"\n" * (MAX_BYTES + 1), "larger than the limit"),
        ("a.py", b"x = " + b"(" * 5000 + b")" * 5000, "nested deeper than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, name, data, cause):
    with pytest.raises(SourceError, match=f"{name}: .*{cause}"):
        SourceFile.read(saved(tmp_path, name, data))


def test_a_parse_that_would_take_minutes_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr("codegloss.source.PARSE_SECONDS", 0.1)
    with pytest.raises(SourceError, match="too many syntax errors to be python"):
        SourceFile.read(saved(tmp_path, "a.py", b"----------::" * 10_000))


def test_conflict_markers_in_a_string_are_only_text(tmp_path):
    assert SourceFile.read(saved(tmp_path, "a.py", b'x = """\n' + CONFLICT + b'"""\n'))


def test_a_symlink_loop_and_a_pipe_are_refused(tmp_path):
    (tmp_path / "loop.py").symlink_to("loop.py")
    os.mkfifo(tmp_path / "pipe.py")
    with pytest.raises(SourceError, match="symbolic links"):
        SourceFile.read(tmp_path / "loop.py")
    with pytest.raises(SourceError, match="not a regular file"):
        SourceFile.read(tmp_path / "pipe.py")


def test_replacing_keeps_the_mode_and_the_symlink(tmp_path):
    real, link = saved(tmp_path, "real.py", b"old"), tmp_path / "link.py"
    real.chmod(0o751)
    link.symlink_to(real)
    replace_file(link, b"old", b"new")
    assert link.is_symlink()
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new", 0o751)


@pytest.mark.parametrize("cause", ["changed while", "read-only", "No space left"])
def test_a_failed_write_loses_nothing(tmp_path, monkeypatch, cause):
    def full_disk(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = saved(tmp_path, "a.py", b"theirs")
    if cause == "read-only":
        path.chmod(0o444)
    if cause == "No space left":
        monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(SourceError, match=cause):
        replace_file(path, b"ours" if cause == "changed while" else b"theirs", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"theirs"]


def test_overlapping_edits_are_a_mistake():
    with pytest.raises(ValueError, match="overlap"):
        apply_edits(b"abcd", [Edit(0, 2, ""), Edit(1, 3, "")])
