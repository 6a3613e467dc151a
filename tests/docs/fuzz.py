"""Damage the comments of the cases at random, then read, check and update them.

For a longer run than the test's, in the tests folder: python -m docs.fuzz SECONDS [SEED]
"""

import ast
import random
import sys
import time
import warnings
from functools import cache

from codegloss.comments.check import check_comment
from codegloss.comments.place import slot_of
from codegloss.comments.write import write_comments
from codegloss.errors import SourceError
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.doc_comments.reading import read_comment
from codegloss.syntax.source import Source, apply_edits, decode, encode
from docs.harness import cases, fixed_prose, lost_in_run, pointed, project_with

PIECES = [
    *[
        "*/",
        "/*",
        '"""',
        "'''",
        '"',
        "'",
        "\\",
        "\\u002a/",
        "`",
        "```",
        "{",
        "}",
        "[",
        "]",
        "(",
        ")",
        "<pre>",
        "</pre>",
        "<T>",
        "&",
        "*",
        "**",
        "...",
    ],
    *(":", "::", " : ", " - ", ",", ".", "=", "#", "//", "=end", "x", "url", "options", "é😀"),
    *("@param ", "@param {", "@returns ", "@option ", "@typeParam ", "{@link ", ":param "),
    *(":type ", "Args:", "Returns:", "Parameters", "----------", "Returns"),
    *("\n", "\r\n", "\n\n", "\n    ", "\n * ", "\n# ", "\t", "  ", "\f", "\u2028", "\x00"),
]


@cache
def _seeds():
    seeds = []
    for case in cases("new") + cases("update") + cases("kept"):
        function = pointed(case.language, case.before)
        index = find_functions(function.source).index(function)
        for text in (case.before, case.after):
            source = Source.parse(text.replace("$0", ""), case.language)
            if (place := slot_of(find_functions(source)[index])).comment:
                seeds.append((source, place))
    return seeds


def _damaged(text, rng):
    for _ in range(rng.randint(1, 5)):
        at, lines = rng.randrange(len(text) + 1), text.split("\n")
        row = rng.randrange(len(lines))
        match rng.randrange(7):
            case 0:
                text = text[:at] + text[at + rng.randint(1, 9) :]
            case 1:
                text = "\n".join([*lines[:row], rng.choice(lines), *lines[row:]])
            case 2:
                text = "\n".join([*lines[:row], *lines[row + 1 :]])
            case 3:  # long runs find patterns that backtrack
                run = "".join(rng.choices(PIECES, k=rng.randint(1, 2)))
                text = text[:at] + run * rng.choice([3, 30, 2000]) + text[at:]
            case _:
                text = text[:at] + "".join(rng.choices(PIECES, k=rng.randint(1, 3))) + text[at:]
    return text


def _python_code(data):
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    for node in ast.walk(tree):
        is_function = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        if is_function and ast.get_docstring(node) is not None:
            del node.body[0]
    return ast.dump(tree)


def try_once(rng):
    """Whether the damaged text got an edit. A failure carries the text."""
    source, place = rng.choice(_seeds())
    comment = encode(_damaged(decode(source.data[place.start : place.end]), rng))
    data = source.data[: place.start] + comment + source.data[place.end :]
    try:
        return _update(Source.parse(data, source.language))
    except SourceError:  # past a limit
        return False
    except Exception as error:
        error.add_note(f"{source.language.name}: {data[:2000]!r}")
        raise


def _update(source):
    functions = find_functions(source)
    for function in functions:
        read_comment(function)
        check_comment(function)
        place = slot_of(function)
        if place.comment and place.comment.editable and not source.tree.root_node.has_error:
            assert encode(place.comment.text("\n")[0]) == source.data[place.start : place.end]
    in_run = write_comments(functions, project_with(), fixed_prose, unattended=functions)
    assert not lost_in_run(source, functions, in_run)
    edits = [one.edit for one in write_comments(functions, project_with(), fixed_prose) if one.edit]
    after = Source.parse(apply_edits(source.data, edits), source.language)
    if source.language.name == "python" and (code := _python_code(source.data)):
        assert _python_code(after.data) == code
    if edits and not source.tree.root_node.has_error:
        again = write_comments(find_functions(after), project_with(), fixed_prose)
        assert not any(one.edit for one in again), "a second run changes it"
    return bool(edits)


if __name__ == "__main__":
    rng, count, slowest = random.Random(int([*sys.argv, 0][2])), 0, 0.0
    end = time.process_time() + float(sys.argv[1])
    while time.process_time() < end:
        began = time.process_time()
        try_once(rng)
        count, slowest = count + 1, max(slowest, time.process_time() - began)
    print(f"{count} texts; the slowest took {slowest:.2f} s")
