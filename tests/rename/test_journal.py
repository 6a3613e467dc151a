import pytest

from codegloss.errors import SourceError
from codegloss.workspace import files, journal
from codegloss.workspace.journal import Write, finish_interrupted, write_all


@pytest.fixture
def writes(tmp_path, monkeypatch):
    monkeypatch.setattr(journal, "user_state_path", lambda _: tmp_path / "state")
    found = [Write(tmp_path / f"{name}.py", b"old", b"new") for name in "abc"]
    for write in found:
        write.path.write_bytes(write.old)
    return found


def contents(writes):
    return b" ".join(write.path.read_bytes() for write in writes)


def cut_short(writes, after):
    replace, calls = files.replace_file, iter(range(len(writes)))

    def dying(*write):
        if next(calls) == after:
            raise KeyboardInterrupt
        replace(*write)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(files, "replace_file", dying)
        write_all("the rename", writes)


def test_a_finished_write_leaves_nothing_to_do(writes):
    write_all("the rename", writes)
    assert (contents(writes), finish_interrupted()) == (b"new new new", [])


def test_one_failure_undoes_the_rest(writes):
    writes[2].path.chmod(0o444)
    with pytest.raises(SourceError, match=r"c.py: read-only; no other file was changed"):
        write_all("the rename", writes)
    assert (contents(writes), finish_interrupted()) == (b"old old old", [])


@pytest.mark.parametrize("after", [1, 2])
def test_the_next_command_completes_it_once(writes, after):
    cut_short(writes, after)
    leftover = writes[0].path.with_name(".codegloss-x.tmp")
    leftover.write_bytes(b"ne")
    assert finish_interrupted() == ["completed the rename, which was cut short"]
    assert (contents(writes), finish_interrupted()) == (b"new new new", [])
    assert not leftover.exists()


def test_a_rename_that_the_user_reverted_is_not_done_again(writes):
    cut_short(writes, 1)
    writes[0].path.write_bytes(b"old")
    assert finish_interrupted() == ["the rename was cut short, and no file is changed"]
    assert contents(writes) == b"old old old"


def test_later_edits_are_kept_and_the_rest_is_reported(writes):
    cut_short(writes, 1)
    writes[1].path.write_bytes(b"mine")
    (message,) = finish_interrupted()
    assert message.endswith(f"not yet done: {writes[2].path}")
    assert contents(writes) == b"new mine old"


@pytest.mark.parametrize(
    ("record", "said"), [("{", "damaged"), ('{"version": 99}', "a newer codegloss")]
)
def test_a_journal_that_cannot_be_read_is_reported(writes, tmp_path, record, said):
    write_all("the rename", writes)
    (tmp_path / "state" / "journal" / "x.json").write_text(record)
    assert said in finish_interrupted()[0]
