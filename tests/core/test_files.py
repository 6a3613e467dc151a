import errno
import os
from contextlib import nullcontext

import pytest

from codegloss.errors import SourceError
from codegloss.syntax.source import MAX_BYTES, Edit, apply_edits
from codegloss.workspace.files import SourceFile, replace_file
from core.unprivileged import NOBODY, STRANGERS, TEAM, needs_root, open_folder, unprivileged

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
    monkeypatch.setattr("codegloss.syntax.source.PARSE_SECONDS", 0.1)
    with pytest.raises(SourceError, match="too many syntax errors to be python"):
        SourceFile.read(saved(tmp_path, "a.py", b"----------::" * 10_000))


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


@pytest.mark.parametrize("newline", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize(
    ("name", "around", "refused"),
    [
        ("a.js", b"/**\n%b */\nfunction f(a) { return a }\n", True),
        ("a.java", b"/**\n%b */\nclass A {}\n", True),
        ("a.go", b"package p\n/*\n%b*/\n", True),
        ("a.rb", b"=begin\n%b=end\n", True),
        ("a.py", b'def f():\n    """Do.\n%b    """\n', True),
        ("a.py", b'def f():\n    ("Do." """\n%b""")\n', True),
        ("a.py", b'"""\n%b"""\n', True),
        ("a.py", b'x = """\n%b"""\n', False),
        ("a.py", b'check("""\n%b""")\ndef half_typed(\n', False),
        ("a.ts", b"check(`\n%b`)\n", False),
        ("a.go", b"package p\nvar x = `\n%b`\n", False),
        ("a.java", b'class A { String x = """\n%b"""; }\n', False),
        ("a.rb", b"x = <<~TEXT\n%bTEXT\n", False),
        ("a.rb", b"x = 1\n__END__\n%b", False),
    ],
)
def test_conflict_markers_are_text_only_in_a_string(tmp_path, name, around, refused, newline):
    path = saved(tmp_path, name, (around % CONFLICT).replace(b"\n", newline))
    with pytest.raises(SourceError, match="merge conflict") if refused else nullcontext():
        assert SourceFile.read(path).saved == path.read_bytes()


@needs_root
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((0, TEAM, 0o664), (NOBODY, TEAM, 0o664)),
        ((NOBODY, STRANGERS, 0o660), (NOBODY, NOBODY, 0o600)),
        ((0, STRANGERS, 0o6777), (NOBODY, NOBODY, 0o777)),
    ],
)
def test_a_writable_file_is_written_though_its_owner_cannot_be_kept(before, after):
    with open_folder() as folder:
        path = saved(folder, "a.py", b"old")
        os.chown(path, *before[:2])
        path.chmod(before[2])
        with unprivileged():
            replace_file(path, b"old", b"new")
        status = path.stat()
        assert (status.st_uid, status.st_gid, status.st_mode & 0o7777) == after
        assert path.read_bytes() == b"new"


@needs_root
def test_root_keeps_the_owner(tmp_path):
    os.chown(path := saved(tmp_path, "a.py", b"old"), NOBODY, TEAM)
    replace_file(path, b"old", b"new")
    assert (path.stat().st_uid, path.stat().st_gid) == (NOBODY, TEAM)


def test_replacing_keeps_extended_attributes_but_not_the_time(tmp_path):
    path = saved(tmp_path, "a.py", b"old")
    try:
        os.setxattr(path, "user.note", b"kept")
    except (OSError, AttributeError):
        pytest.skip("no extended attributes here")
    os.utime(path, (0, 0))
    replace_file(path, b"old", b"new")
    assert os.getxattr(path, "user.note") == b"kept"
    assert path.stat().st_mtime > 0
