"""An update keeps a person's words, however the comment was written."""

import random
import re
import subprocess

import pytest

from codegloss.comments.revise import Revision
from codegloss.comments.write import Allowances, write_comments
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.doc_comments.text import Line
from codegloss.syntax.source import Source, apply_edits
from docs.harness import fixed_prose, lost_in_run, pointed, project_with, rewritten, words_in

DOCSTRING = 'def f(SIGNATURE):\n    """Find rows.\n\n{}\n    """\n    return 1\n'.format
FOUND = "Every match, oldest first."
# For each convention: the language, a documented function, and the form of one entry.
COMMENTS = {
    "google": (
        "python",
        DOCSTRING(f"    Args:\nENTRIES\n\n    Returns:\n        found: {FOUND}"),
        "        {name} ({type}): {text}",
    ),
    "numpy": (
        "python",
        DOCSTRING(
            "    Parameters\n    ----------\nENTRIES\n\n"
            f"    Returns\n    -------\n    found : list\n        {FOUND}"
        ),
        "    {name} : {type}\n        {text}",
    ),
    "sphinx": ("python", DOCSTRING(f"ENTRIES\n    :returns: {FOUND}"), "    :param {name}: {text}"),
    "jsdoc": (
        "javascript",
        "/**\n * Find rows.\nENTRIES\n * @returns All.\n */\nfunction f(SIGNATURE) { return 1; }",
        " * @param {{{type}}} {name} {text}",
    ),
    "tsdoc": (
        "typescript",
        "/**\n * Find rows.\nENTRIES\n */\nfunction f(SIGNATURE) {}\n",
        " * @param {name} - {text}",
    ),
    "javadoc": (
        "java",
        "class A {\n/**\n * Find rows.\nENTRIES\n */\nvoid f(SIGNATURE) {}\n}\n",
        " * @param {name} {text}",
    ),
    "markdown": (
        "java",
        "class A {\n/// Find rows.\nENTRIES\nvoid f(SIGNATURE) {}\n}\n",
        "/// @param {name} {text}",
    ),
    "yard": (
        "ruby",
        "# Find rows.\nENTRIES\ndef f(SIGNATURE); end\n",
        "# @param {name} [{type}] {text}",
    ),
}
PARAMETERS = [
    ("term", "String", "A fragment of the title"),
    ("limit", "int", "how many rows at most, default: 3"),
    ("depth", "int", "Number of levels to visit."),
    ("strict", "boolean", "whether case matters"),
    ("folder", "Path", "the place where shelves are kept."),
    ("visitor", "Visitor", "function to call on each hit"),
]
ODD_HEADINGS = [
    (r"(?<=Returns\n    )-+", "======="),
    (r"(?<=Returns)\n    -+", ""),
    (r"Returns\n    -+", "Output"),
    (r"Returns\n    -+", "returns:"),
    (r"\n\n    Returns:", "\n    output:"),
    (r"Returns:", "Return value:"),
    (r"Returns:", "Returns"),
    (r"Args:", "Args"),
    (r"Args:", "ARGUMENTS:"),
]


def damaged_entry(form, name, stated, text, rng):
    """One of the slips that people make."""
    match rng.randrange(7):
        case 0:
            form = re.sub(r"(?<=[})]) ?:| -", "", form)
        case 1:
            name = f"{stated} {name}"
        case 2:
            form = re.sub(r"\{name\}(:| -)? ?", "", form)
        case 3:
            name, stated = stated, name
        case 4:
            form = re.sub(r"[@:]param", rng.choice(["param", "@params", "@parm", "@Param"]), form)
        case 5:
            form = form.replace("        {", "    {")
        case _:
            name = rng.choice(["`{}`", "{},", "{}=1", "<{}>"]).format(name)
    return form.format(name=name, type=stated, text=text)


def damaged(style, rng):
    """A comment whose entries are all right, but for how they are written; and its parameters."""
    language, text, form = COMMENTS[style]
    chosen = rng.sample(PARAMETERS, rng.randint(1, 3))
    entries = (
        damaged_entry(form, *one, rng)
        if rng.random() < 0.5
        else form.format(name=one[0], type=one[1], text=one[2])
        for one in chosen
    )
    text = text.replace("ENTRIES", "\n".join(entries))
    if rng.random() < 0.5:
        text = re.sub(*rng.choice(ODD_HEADINGS), text)
    declared = [f"{stated} {name}" if language == "java" else name for name, stated, _ in chosen]
    return language, text, declared


@pytest.mark.parametrize("style", COMMENTS)
def test_no_word_of_a_damaged_comment_is_lost_even_when_removal_is_allowed(style):
    rng, edited = random.Random(style), 0
    for _ in range(400):
        language, text, declared = damaged(style, rng)
        rng.shuffle(declared)
        declared += rng.choice([[], ["long extra" if language == "java" else "extra"]])
        source = Source.parse(text.replace("SIGNATURE", ", ".join(declared)), language)
        (written,) = write_comments(find_functions(source), project_with(), fixed_prose)
        after = apply_edits(source.data, [written.edit] if written.edit else [])
        assert not words_in(source.data) - words_in(after), source.data.decode()
        edited += bool(written.edit)
    assert edited > 40


@pytest.mark.parametrize("style", COMMENTS)
def test_a_run_loses_no_word_whatever_became_of_the_signature(style):
    rng, edited = random.Random(style), 0
    for _ in range(300):
        language, text, declared = damaged(style, rng)
        declared = [rng.choice([one, one + "_new", ""]) for one in declared] + [
            "int z" if language == "java" else "z"
        ]
        source = Source.parse(
            text.replace("SIGNATURE", ", ".join(filter(None, declared))), language
        )
        functions = find_functions(source)
        results = write_comments(functions, project_with(), fixed_prose, unattended=functions)
        assert not lost_in_run(source, functions, results), source.data.decode()
        edited += bool(results[0].edit)
    assert edited > 30


def test_an_update_that_would_lose_a_word_is_dropped(monkeypatch):
    text = 'def $0f(a, b):\n    """Go.\n\n    Args:\n        a: First.\n    """\n'
    add = Revision.add

    def careless(revision, *args):
        add(revision, *args)
        revision.lines[0] = Line("Stop.")

    monkeypatch.setattr(Revision, "add", careless)
    (written,) = write_comments([pointed("python", text)], project_with(), fixed_prose)
    assert written.edit is None and "too irregular" in written.problem


def docstring(signature, entries, body="pass"):
    listed = "".join(f"        {entry}\n" for entry in entries)
    return f'def $0f({signature}):\n    """Go.\n\n    Args:\n{listed}    """\n    {body}\n'


def in_run(function, **options):
    (written,) = write_comments(
        [function],
        project_with(),
        fixed_prose,
        unattended=[function],
        allowed=Allowances(**options),
    )
    return re.findall(r"(?m)^ {8}(.*)", written.edit.text) if written.edit else None, written


def test_a_run_adds_and_reorders_but_removes_only_when_asked():
    function = pointed("python", docstring("c, b, a", ["a: One.", "old: Gone.", "b: Two."]))
    entries, written = in_run(function)
    assert (entries, written.kept) == (["c: The c.", "b: Two.", "a: One.", "old: Gone."], ("old",))
    entries, written = in_run(function, prune=True)
    assert (entries, written.kept) == (["c: The c.", "b: Two.", "a: One."], ())


def test_a_run_corrects_a_name_only_beyond_doubt():
    sure = pointed("python", docstring("server, port, wait=3", ["host: Where.", "port: Its port."]))
    assert in_run(sure)[0] == ["server: Where.", "port: Its port.", "wait: The wait."]
    unsure = pointed("python", docstring("server, wait", ["host: Where."]))
    entries, written = in_run(unsure)
    assert entries is None and "`host` may now be `server`" in written.problem
    assert "server: Where." in rewritten([unsure])


@pytest.fixture
def committed(tmp_path):
    def commit(before, after):
        (tmp_path / "a.py").write_text(before.replace("$0", ""))
        for words in (
            "init -q",
            "add .",
            "-c user.name=a -c user.email=a@example.com commit -qm a",
        ):
            subprocess.run(["git", *words.split()], cwd=tmp_path, check=True)
        return pointed("python", after, tmp_path / "a.py")

    return commit


def test_the_last_commit_tells_which_parameter_was_renamed(committed):
    entries = ["tries: How often.", "host: Where."]
    function = committed(
        docstring("tries, host", entries, "repeat(tries); connect(host).open()"),
        docstring("server", entries, "connect(server).open()"),
    )
    assert in_run(function)[0] == ["tries: How often.", "server: Where."]


def test_the_last_commit_tells_a_replacement_from_a_rename(committed):
    entries = ["tries: How often."]
    function = committed(
        docstring("tries", entries, "repeat(tries)"), docstring("loud", entries, "shout(loud)")
    )
    assert in_run(function)[0] is None


@pytest.mark.parametrize(
    ("before", "after"),
    [("old: int", "new: bool"), ("old=3", "new=False"), ("old: list[A]", "new: list[B]")],
)
def test_a_run_gives_no_sentence_to_a_parameter_of_another_type(committed, before, after):
    texts = (docstring(one, ["old: Mine."], f"print({one[:3]})") for one in (before, after))
    assert "new: Mine." not in (in_run(committed(*texts))[0] or [])


def test_the_committed_type_outweighs_the_position(committed):
    texts = (docstring(one, ["key: Mine."]) for one in ("key: int", "db: Db, user: int"))
    assert in_run(committed(*texts))[0] == ["db: The db.", "user: Mine."]


def test_a_parameter_may_be_called_like_a_label(committed):
    texts = (docstring(name, ["note: Mine."], f"print({name})") for name in ("note", "remark"))
    assert in_run(committed(*texts))[0] == ["remark: Mine."]


@pytest.mark.parametrize(
    ("entry", "body"),
    [
        ("pool: The pool to use.", "pass"),
        ("pool (Any):", "pass"),
        ("pool: Mine.", "link.pool.close()"),
    ],
)
def test_position_alone_is_no_proof_against_other_signs(entry, body):
    assert in_run(pointed("python", docstring("link", [entry], body)))[0] is None


def test_a_comment_that_was_committed_stale_proves_no_rename(committed):
    text = docstring("loud", ["tries: How often."])
    assert "may now be" in in_run(committed(text, text))[1].problem


def test_a_run_puts_no_untried_type_on_a_parameter():
    function = pointed(
        "javascript", "/**\n * Go.\n * @param {string} old - Mine.\n */\nfunction $0f(a) {}"
    )
    assert "may now be" in in_run(function)[1].problem
