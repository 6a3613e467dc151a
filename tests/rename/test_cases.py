import pytest

from codegloss.rename import RenameRefused
from rename.harness import as_bytes, read_cases, renamed_files, write_files

CASES = list(read_cases())
CARRIED_OUT = [case for case in CASES if not case.refusal]
REFUSED = [case for case in CASES if case.refusal]


def title(case):
    return case.title


def as_windows_saves(files):
    return {
        path: "\ufeff" * (not path.endswith(".mod")) + text.replace("\n", "\r\n")
        for path, text in files.items()
    }


@pytest.mark.parametrize("case", CARRIED_OUT, ids=title)
def test_rename_and_rename_back(case, tmp_path):
    function = write_files(tmp_path, case.before())
    assert renamed_files(tmp_path, function, case.new_name) == as_bytes(case.after())
    if "one way" not in case.title:
        renamed = write_files(tmp_path, case.after())
        assert renamed_files(tmp_path, renamed, function.name) == as_bytes(case.before())


@pytest.mark.parametrize("case", CARRIED_OUT, ids=title)
def test_crlf_and_byte_order_mark(case, tmp_path):
    function = write_files(tmp_path, as_windows_saves(case.before()))
    expected = as_bytes(as_windows_saves(case.after()))
    assert renamed_files(tmp_path, function, case.new_name) == expected


@pytest.mark.parametrize("case", REFUSED, ids=title)
def test_refusal(case, tmp_path):
    function = write_files(tmp_path, case.before())
    with pytest.raises(RenameRefused) as caught:
        renamed_files(tmp_path, function, case.new_name)
    assert case.refusal in "\n".join([caught.value.reason, *map(str, caught.value.places)])
