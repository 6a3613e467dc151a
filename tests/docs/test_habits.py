import pytest

from codegloss.comments.habits import forget_projects
from codegloss.comments.write import describe
from codegloss.languages import language_named
from codegloss.prose.english import DESCRIPTIVE, IMPERATIVE, in_mood, mood_of
from codegloss.workspace.linters import configured_line_length
from docs.harness import pointed, project_with, prose_of

NUMPY = 'def g(a):\n    """Goes on.\n\n    Parameters\n    ----------\n    a\n        A.\n    """\n'
SPHINX = 'def g(a):\n    """Go on.\n\n    :param a: A.\n    """\n'
PLAIN = "def $0f(a):\n    pass\n"


def comment(root, text=PLAIN, name="a.py", language="python", summary="Do it.", **settings):
    def write(requests):
        return [prose_of(requests[0], summary, {"a": "Some word. " * 30}, "It.")]

    forget_projects()
    function = pointed(language, text, root / name)
    return describe([function], project_with(root, **settings), write)[0].comment


def test_the_setting_wins_over_the_file_and_the_file_over_the_project(tmp_path):
    (tmp_path / "other.py").write_text(NUMPY)
    assert comment(tmp_path).startswith('"""Does it.\n\n    Parameters\n')
    assert comment(tmp_path, SPHINX + PLAIN).startswith('"""Do it.\n\n    :param a:')
    chosen = comment(tmp_path, SPHINX + PLAIN, style=("yard", "google"), mood=DESCRIPTIVE)
    assert chosen.startswith('"""Does it.\n\n    Args:\n')


def test_vendored_files_and_other_projects_have_no_say(tmp_path):
    (tmp_path / "own/vendor").mkdir(parents=True)
    (tmp_path / "own/vendor/lib.py").write_text(NUMPY)
    (tmp_path / "outside.py").write_text(NUMPY)
    assert "Args:" in comment(tmp_path / "own")


@pytest.mark.parametrize(
    ("name", "content", "file"),
    [
        ("pyproject.toml", "[tool.ruff]\n# line-length = 120\nline-length = 60\n", "a.py"),
        ("setup.cfg", "[flake8]\nmax-line-length = 60\n", "a.py"),
        (
            ".editorconfig",
            "[*]\nmax_line_length = 90\n[*.{py,rb}]\nmax_line_length = 60\n[*.md]\n"
            "max_line_length = 50\n",
            "a.py",
        ),
        (
            ".editorconfig",
            "[*]\nmax_line_length = 60\n[docs/**.py]\nmax_line_length = 45\n",
            "a.py",
        ),
        ("ruff.toml", "line-length = 60\n[format]\ndocstring-code-line-length = 40\n", "a.py"),
        ("pyproject.toml", "[tool]\nblack = { line_length = 60 }\nx.line-length = 40\n", "a.py"),
        (".prettierrc", '{"printWidth": 60}', "a.js"),
        (".prettierrc", "semi: false\nprintWidth: 60\n", "a.js"),
        ("biome.jsonc", '{"formatter": {/* "lineWidth": 40 */ "lineWidth": 60,},}', "a.js"),
        ("prettier.config.js", "// printWidth: 40\nexport default { printWidth: 60 };", "a.js"),
        (".rubocop.yml", "Layout/LineLength:\n  Enabled: true\n  Max: 60\n", "a.rb"),
    ],
)
def test_lines_are_wrapped_to_the_length_that_the_project_has_set(tmp_path, name, content, file):
    (tmp_path / name).write_text(content)
    language, text = {
        "a.py": ("python", PLAIN),
        "a.js": ("javascript", "function $0f(a) {}"),
        "a.rb": ("ruby", "def $0f(a); end"),
    }[file]
    assert 54 < max(map(len, comment(tmp_path, text, "src/" + file, language).split("\n"))) <= 60


@pytest.mark.parametrize(
    ("summary", "expected"),
    [
        ("Return the name.", "returns the name."),
        ("The name of the user.", "returns the name of the user."),
        ("True if it is set.", "reports whether it is set."),
        ("A helper for names.", "is a helper for names."),
    ],
)
def test_go_opens_with_the_name_and_a_descriptive_verb(tmp_path, summary, expected):
    text = "package a\nfunc $0Name() T { return x }\n"
    assert comment(tmp_path, text, "a.go", "go", summary, mood=IMPERATIVE) == "// Name " + expected


@pytest.mark.parametrize("summary", ["Returns: The size.", "Note: return the size."])
def test_a_summary_does_not_open_like_a_section(tmp_path, summary):
    assert comment(tmp_path, summary=summary).startswith('"""Return the size.\n\n    Args:')


def test_a_property_is_described_by_a_noun_unless_the_file_uses_verbs(tmp_path):
    text = "@property\ndef $0size(self):\n    pass\n"
    assert comment(tmp_path, text, summary="Return the size.") == '"""The size."""'
    assert comment(tmp_path, text, summary="Return size.") == '"""The size."""'
    assert comment(tmp_path, text, summary="Gets or computes the size.") == '"""The size."""'
    text += '@property\ndef name(self):\n    """Return the name."""\n'
    assert comment(tmp_path, text, summary="Return the size.") == '"""Return the size."""'


@pytest.mark.parametrize(
    ("imperative", "descriptive"),
    [
        ("Return the sum.", "Returns the sum."),
        ("Apply a patch.", "Applies a patch."),
        ("Recursively process it.", "Recursively processes it."),
        ("Undo and redo.", "Undoes and redoes."),
        ("Check that it is open.", "Checks that it is open."),
        (
            "Read the file and return its name and type.",
            "Reads the file and returns its name and type.",
        ),
        ("Try to open it and read the header.", "Tries to open it and read the header."),
        ("Deserialize a key/value pair.", "Deserializes a key/value pair."),
    ],
)
def test_moods_convert_both_ways(imperative, descriptive):
    assert (mood_of(imperative), mood_of(descriptive)) == (IMPERATIVE, DESCRIPTIVE)
    assert in_mood(imperative, DESCRIPTIVE) == descriptive
    assert in_mood(descriptive, IMPERATIVE) == imperative


@pytest.mark.parametrize(
    "sentence",
    ["The name.", "List of names.", "Test case for tags.", "Hook called last.", "", "Is open."],
)
def test_a_sentence_that_opens_with_no_verb_is_left_alone(sentence):
    assert in_mood(sentence, DESCRIPTIVE) == in_mood(sentence, IMPERATIVE) == sentence


@pytest.mark.parametrize("name", ["ruff.toml", "setup.cfg", ".editorconfig"])
def test_another_tools_broken_settings_leave_the_default_length(tmp_path, name):
    (tmp_path / name).write_bytes(b"[\xff\nline-length = 50\n")
    assert configured_line_length(tmp_path / "a.py", tmp_path, language_named("python")) is None
