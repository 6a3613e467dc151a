import random
from pathlib import Path

import pytest

from codegloss.errors import SettingsError
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings, user_settings_file
from core.fuzz import CASES, fuzz
from core.unprivileged import open_folder, unprivileged


def make(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")


def test_the_root_is_the_nearest_folder_with_git_or_a_setting(tmp_path, monkeypatch):
    make(
        tmp_path,
        {
            "repo/.git/HEAD": "",
            "repo/plain/pyproject.toml": "[tool.other",
            "repo/own/pyproject.toml": "[tool.codegloss]\nline-length = 72",
        },
    )
    monkeypatch.chdir(tmp_path / "repo/own")
    assert Project.of(tmp_path / "repo/plain/a.py").root == tmp_path / "repo"
    assert Project.of(tmp_path / "repo/own/deep/a.py").settings.line_length == 72
    assert Project.of(tmp_path / "a.py").root == tmp_path / "repo/own"
    assert Project.of(tmp_path / "repo/own/a.py", root=tmp_path).root == tmp_path


def test_flags_beat_the_project_which_beats_the_user(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "user"))
    make(tmp_path, {"codegloss.toml": '\ufeffstyle = "numpy"\r\nline-length = 70\r\n'})
    make(tmp_path, {user_settings_file(): 'style = "sphinx"\ndevice = "cpu"'})
    found = Project.of(tmp_path, overrides={"line-length": 90, "style": None}).settings
    assert found == Settings(device="cpu", style=("numpy",), line_length=90)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("line_length = 80", "unknown setting 'line_length'; did you mean 'line-length'"),
        ("style = 'goggle'", "'style' must be one of google, "),
        ("document-tests = 1", "must be true or false, not 1"),
        ("model = 'evil'", "'model' can be set only in"),
        ("style = ", "Invalid value"),
    ],
)
def test_a_bad_setting_names_its_file_and_the_cause(tmp_path, text, cause):
    make(tmp_path, {"codegloss.toml": text})
    with pytest.raises(SettingsError, match=f"codegloss.toml: .*{cause}"):
        Project.of(tmp_path)


@pytest.mark.parametrize("kind", CASES)
def test_random_input_is_read_or_refused_clearly(kind):
    accepted, _ = fuzz(kind, range(400))
    assert accepted > 50


def test_a_walk_skips_what_is_not_the_projects_own(tmp_path):
    skipped = "node_modules/a.js src/vendor/a.go a.min.js .hidden/a.py out/a.py src/old/a.py a.md"
    make(tmp_path, dict.fromkeys([*skipped.split(), "src/b.py", "src/a.tsx", "old/a.rb"], ""))
    make(tmp_path, {".gitignore": "out/", "codegloss.toml": 'exclude = ["src/old"]'})
    (tmp_path / "src/loop").symlink_to(tmp_path)
    (tmp_path / "src/link.py").symlink_to(tmp_path / "out/a.py")
    project = Project.of(tmp_path)
    in_src = [tmp_path / "src/a.tsx", tmp_path / "src/b.py"]
    assert list(project.files()) == [tmp_path / "old/a.rb", *in_src]
    assert list(project.files(tmp_path / "src")) == in_src


def test_a_path_through_dot_dot_has_its_own_project(tmp_path, monkeypatch):
    make(tmp_path, {"a/codegloss.toml": 'style = "numpy"', "b/x.py": "", ".git/HEAD": ""})
    monkeypatch.chdir(tmp_path / "a")
    assert Project.of(Path("../b/x.py")) == Project(tmp_path, Settings())


def test_a_relative_model_starts_at_the_users_file(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "user"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    make(tmp_path, {user_settings_file(): 'model = "mine"'})
    models = [Project.of(tmp_path, None, {"model": m}).settings.model for m in (None, "m", "~/m")]
    assert models == [str(tmp_path / m) for m in ("user/codegloss/mine", "m", "home/m")]


@pytest.mark.filterwarnings("error")
def test_odd_patterns_give_no_warning(tmp_path):
    assert Project(tmp_path, Settings(exclude=("[[a]x.py", "[a||b]"))).excludes(tmp_path / "ax.py")


def test_a_walk_goes_on_past_what_it_cannot_list():
    odd = ["caf\udce9.txt", "caf\udce9.py", "cod\udce9/a.py", "not\udce9s/a.md"]
    closed = {"data": 0, "excluded": 0, "ignored": 0, "names_only": 0o444}
    with open_folder() as root:
        make(root, dict.fromkeys([*odd, *(f"{name}/a.py" for name in closed), "a.py", "z.py"], ""))
        make(root, {".gitignore": "ignored", "codegloss.toml": 'exclude = ["excluded/"]'})
        project, told = Project.of(root), []
        assert len(list(project.files())) == 4
        for name, mode in closed.items():
            (root / name).chmod(mode)
        with unprivileged():
            assert list(project.files(report=told.append)) == [root / "a.py", root / "z.py"]
    assert [str(error).removeprefix(f"{root}/") for error in told] == [
        "caf\udce9.py: skipped, since its path is not UTF-8",
        "cod\udce9: skipped, since its path is not UTF-8",
        "data: Permission denied",
        "names_only/a.py: Permission denied",
    ]


@pytest.mark.parametrize("seed", range(20))
def test_asking_about_one_file_agrees_with_a_walk(tmp_path, seed):
    chance = random.Random(seed)
    folders, names = ["a", "b", "a", "b", ".h", "vendor"], ["x.py", "y.js", "y.min.js", "z.md"]
    patterns = ["a/", "/b", "a/b", "*.js", "!y.js", "b/x.py", "**/b/a", "/x.py", "!b", "a/*"]

    def somewhere(name):
        return tmp_path.joinpath(*chance.choices(folders, k=chance.randint(0, 3)), name)

    paths = {somewhere(chance.choice(names)) for _ in range(60)}
    make(tmp_path, dict.fromkeys(paths, ""))
    for file in (tmp_path / ".gitignore", somewhere(".gitignore"), somewhere(".ignore")):
        make(tmp_path, {file: "\n".join(chance.sample(patterns, 2))})
    project = Project(tmp_path, Settings(exclude=("b/b",)))
    assert {path for path in paths if not project.skips(path)} == set(project.files())
