import zlib
from pathlib import Path
from unicodedata import normalize

import pytest

from codegloss.model.gloss.features import DEPTH, MAX_TOKENS, featurise
from codegloss.model.gloss.input import build_input
from codegloss.model.gloss.tokenizer import Token
from codegloss.syntax.declarations import find_functions, function_on_line
from codegloss.syntax.source import Source


def as_lists(function, tokenizer, view="whole"):
    return [array.tolist() for array in build_input(featurise(function, tokenizer), view)]


@pytest.mark.parametrize("view", ["nameless", "whole"])
def test_input_is_what_the_weights_were_trained_on(recorded, tokenizer, view):
    for function, row in recorded:
        tokens, *tree = as_lists(function, tokenizer, view)
        assert tokens == row[view]["tokens"], function
        assert zlib.crc32(str(tree).encode()) == row[view]["tree_crc"], function


@pytest.mark.parametrize(("old", "new"), [(b"\n", b"\r\n"), (b"\n", b"\r"), (b"    ", b"\t")])
def test_line_endings_and_tabs_do_not_change_the_input(recorded, tokenizer, old, new):
    for function, _ in recorded:
        clean = function.source
        saved = Source.parse(clean.data.replace(old, new), clean.language, clean.path)
        twin = function_on_line(saved, function.line)
        assert as_lists(twin, tokenizer) == as_lists(function, tokenizer), function


def test_composed_and_decomposed_accents_give_one_input(tokenizer):
    def saved_as(form):
        text = normalize(form, "def f():\n    return 'résumé', 'é'\n")
        source = Source.parse(text, "python", Path(normalize(form, "café.py")))
        return as_lists(find_functions(source)[0], tokenizer)

    assert saved_as("NFD") == saved_as("NFC")


def test_the_name_is_hidden_in_recursive_calls_too(tokenizer):
    def nameless(name):
        source = Source.parse(f"def {name}(n):\n    return n * {name}(n - 1)\n", "python")
        return as_lists(find_functions(source)[0], tokenizer, "nameless")

    assert nameless("factorial") == nameless("some_longer_name")
    assert nameless("f")[0].count(Token.SELF) == 2


def test_a_long_deep_function_is_cut_to_the_limits(tokenizer):
    source = Source.parse("def f():\n    return " + "g(1, " * 300 + ")" * 300, "python")
    model_input = build_input(featurise(find_functions(source)[0], tokenizer), "whole")
    assert model_input.path.shape == (MAX_TOKENS, DEPTH)


@pytest.mark.parametrize(
    "sentence",
    ["return the HTTP status of a ServerError", "call max_size (in bytes), if it isn't None"],
)
def test_prose_comes_back_from_its_tokens(tokenizer, sentence):
    assert tokenizer.text(tokenizer.prose(sentence)).replace(" (", "(") == sentence.replace(
        " (", "("
    )
