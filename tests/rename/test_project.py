"""Which texts and files a rename looks at."""

import pytest

from codegloss.languages import all_languages
from codegloss.rename import RenameRefused, plan_rename
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.source import Source, apply_edits
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings
from rename.harness import renamed_files, write_files

DEFINITION = {"a.py": "def $0calc(): ...\n"}
USE = "from a import calc\n"


def texts_after(rename):
    return {each.source: apply_edits(each.source.data, each.edits) for each in rename.changes}


@pytest.mark.parametrize("language", all_languages(), ids=lambda each: each.editor_ids[0])
def test_every_query_compiles(language):
    for name in ("scopes", "reflection", *["slots"] * language.rename.slots):
        assert language.query(name).pattern_count


def test_unsaved_texts_replace_files_and_may_be_new(tmp_path):
    function = write_files(tmp_path, {**DEFINITION, "stale.py": USE})
    stale = Source.parse("calc = 1\n", "python", tmp_path / "stale.py")
    new = Source.parse(USE, "python", tmp_path / "new.py")
    unsaved = {stale.path: stale, new.path: new}
    rename = plan_rename(function, "net", Project(tmp_path, Settings()), unsaved)
    assert texts_after(rename) == {
        function.source: b"def net(): ...\n",
        new: b"from a import net\n",
    }


def test_an_untitled_text_is_renamed_alone(tmp_path):
    write_files(tmp_path, {"a.rb": "def $0calc; end\ncalc\n"})
    source = Source.parse("def calc; end\ncalc\n", "ruby")
    rename = plan_rename(find_functions(source)[0], "net", Project(tmp_path, Settings()))
    assert texts_after(rename) == {source: b"def net; end\nnet\n"}


def test_excluded_files_are_renamed_too(tmp_path):
    function = write_files(tmp_path, {**DEFINITION, "old/b.py": USE})
    renamed = renamed_files(tmp_path, function, "net", Settings(exclude=("old/",)))
    assert renamed["old/b.py"] == b"from a import net\n"


def test_a_coding_line_is_honoured(tmp_path):
    function = write_files(tmp_path, {"a.py": "def $0größe(): ...\n"})
    text = "# coding: latin-1\nfrom a import {}  # é\n"
    (tmp_path / "b.py").write_bytes(text.format("größe").encode("latin-1"))
    assert renamed_files(tmp_path, function, "maß")["b.py"] == text.format("maß").encode("latin-1")


def test_a_user_in_utf_16_is_not_missed(tmp_path):
    function = write_files(tmp_path, DEFINITION)
    (tmp_path / "b.py").write_text(USE, "utf-16")
    with pytest.raises(RenameRefused) as caught:
        renamed_files(tmp_path, function, "net")
    assert "b.py:1: saved as UTF-16" in str(caught.value.places[0])


def test_a_link_out_of_the_project_is_not_written_through(tmp_path):
    root = tmp_path / "project"
    function = write_files(root, DEFINITION)
    (tmp_path / "b.py").write_text(USE)
    (root / "b.py").symlink_to(tmp_path / "b.py")
    (root / "loop").symlink_to(root / "loop")
    with pytest.raises(RenameRefused, match=r"must not be edited \(b.py:1\)"):
        plan_rename(function, "net", Project(root, Settings()))


def test_a_function_outside_the_project_is_refused(tmp_path):
    function = write_files(tmp_path, DEFINITION)
    with pytest.raises(RenameRefused, match=r"is not in the project.*--root"):
        plan_rename(function, "net", Project(tmp_path / "other", Settings()))


def test_a_function_that_git_ignores_is_refused(tmp_path):
    function = write_files(tmp_path, {**DEFINITION, ".gitignore": "*.py\n"})
    with pytest.raises(RenameRefused, match="its users cannot be found"):
        renamed_files(tmp_path, function, "net")
