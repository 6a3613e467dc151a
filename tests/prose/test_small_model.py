"""Which of the model's drafts reach the judge, and what it makes of them."""

import pytest

from codegloss.prose.draft import Draft
from codegloss.prose.small_model.judge import chance_of_truth
from codegloss.prose.small_model.writer import TRUSTED, SmallModelWriter
from codegloss.prose.types import Origin
from prose.writing import Drafts, prose, request_for

SAVE = "def save_file(path, uint32, server: HTTPServer):\n    server.write(path, uint32)\n"


def options(draft, text=SAVE, **doubt):
    writer = SmallModelWriter(Drafts({"summary": draft}, **doubt))
    return next(writer.options([Draft(request_for("python", text))]))


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("write a file to the server", "write a file to the server"),
        ("public: Write a file", "write a file"),
        ("this is a convenience method for writing a file", "write a file"),
        ("write a uint 32 to the HttpServer", "write a uint32 to the HTTPServer"),
    ],
)
def test_a_draft_is_tidied(draft, expected):
    assert [one.text for one in options(draft)] == [expected]


@pytest.mark.parametrize(
    "draft",
    [
        "write a file to the",
        "write a file with the following options",
        "write a file (if it exists",
        "write a GameObject to a file",
        "write a Phaser file",
        "write the file with os.fsync",
        "write the current saveFileName",
    ],
)
def test_a_broken_draft_or_an_invented_name_is_never_used(draft):
    assert options(draft) == []


@pytest.mark.parametrize("doubt", [{"log_probability": -12.0}, {"complete": False}])
def test_an_unlikely_or_cut_off_draft_is_never_used(doubt):
    assert options("write a file", **doubt) == []


def test_the_model_may_not_repeat_a_secret():
    text = "def check_dinner(password):\n    return verify(password == 'swordfish')"
    assert not options("check the dinner against swordfish", text)
    assert options("check the dinner against swordfish", text.replace("password", "dish"))


@pytest.mark.parametrize(
    "draft",
    [
        "write write a file",
        "write 512 files",
        "write a file to the database",
        "write a copy of the file",
        "returns the saved file",
        "write a file and return its path",
        "true if the file is saved",
        "write a file or raise an error",
        "write a file asynchronously",
        "called when a file is saved",
        "write (path, server) tuples",
    ],
)
def test_an_unfounded_summary_is_not_trusted_however_likely(draft):
    (one,) = options(draft)
    assert chance_of_truth(one.kind, one.measures) < TRUSTED
    assert prose("python", SAVE, Drafts({"summary": draft})).summary == "Save the file."


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("def count(a) -> int: ...", "true if counted"),
        ("def shrink_iri(iri): return f(iri) + g", "the expanded iri"),
        ("def wrap(a): return Box(a)", "this object"),
        ("def object_string(box): return f'box {box}'", "the box object"),
    ],
)
def test_a_result_that_the_code_contradicts_is_not_written(text, draft):
    assert draft not in prose("python", text, Drafts({"returns": draft})).returns.lower()


def test_a_doubted_draft_is_still_offered_to_a_person():
    text = "def flush_buffer2(a):\n    flush(a)\n    g(a)"
    written = prose("python", text, Drafts({"summary": "flush the buffer"}))
    assert (written.summary, written.sure) == ("Flush the buffer.", False)
    assert written.sentences[0].origin is Origin.MODEL


def test_the_model_describes_every_parameter_of_a_long_signature(model):
    names = [f"{word}_path" for word in "abcdefghijkl"]
    written = prose("python", f"def copy_all({', '.join(names)}):\n    return locals()", model)
    assert list(written.params) == names
    assert all(text.endswith(".") for text in [written.summary, *written.params.values()])
