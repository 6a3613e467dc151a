import subprocess
from pathlib import Path

SESSION = Path(__file__).with_name("neovim_session.lua")


def test_hover_rename_in_two_files_and_doc_comment(
    tmp_path, tool, snippet, environment, project, assert_renamed_and_documented
):
    init = tmp_path / "init.lua"
    init.write_text(snippet("lua"))
    command = [tool("nvim"), "--headless", "-u", init, "-l", SESSION]
    done = subprocess.run(
        command, cwd=project, env=environment, capture_output=True, encoding="utf-8", timeout=200
    )
    assert done.returncode == 0, done.stderr
    assert "codegloss suggests" in done.stdout
    assert_renamed_and_documented()
