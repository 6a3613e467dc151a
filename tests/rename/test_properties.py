"""Seeded properties, over every function of every case and not only the marked ones."""

import random
from contextlib import suppress

import pytest

from codegloss.errors import SourceError
from codegloss.languages import language_of
from codegloss.rename import RenameRefused
from codegloss.syntax.declarations import find_functions
from codegloss.workspace.files import SourceFile
from rename.harness import as_bytes, read_cases, renamed_files, write_files

CASES = list(read_cases())
PAIRS = {  # a function, a statement that holds pairs, and the shorthand
    ".js": ("const $0calc = () => 1;\n", "show({ PAIRS });\n", "{0}"),
    ".ts": ("function $0calc() {}\n", "show({ PAIRS });\n", "{0}"),
    ".rb": ("def $0calc; end\n", "show(PAIRS)\n", "{0}:"),
}
NOISE = ["(", ")", "{", "}", '"', "\n", ".", ":", "=", "😀", "\f", "class ", "import "]


def functions_in(root, path):
    with suppress(SourceError):
        return find_functions(SourceFile.read(root / path).source)
    return ()


def put(root, files):
    for path, data in files.items():
        (root / path).write_bytes(data)


def fresh_name(chance, function):
    return function.name[0] + "q" + "".join(chance.choices("abcXYZ_9é", k=chance.randint(1, 20)))


@pytest.mark.parametrize("language", ["python", "javascript", "typescript", "go", "ruby", "java"])
def test_rename_and_rename_back_restores_the_bytes(language, tmp_path):
    chance, carried_out = random.Random(language), 0
    for number, case in enumerate(c for c in CASES if c.title.startswith(f"{language}:")):
        root, newline = tmp_path / str(number), chance.choice(["\n", "\r\n"])
        files = {path: text.replace("\n", newline) for path, text in case.before().items()}
        path = write_files(root, files).source.path.relative_to(root)
        for index, function in enumerate(functions_in(root, path)):
            put(root, as_bytes(files))
            try:
                renamed = renamed_files(root, function, fresh_name(chance, function))
            except RenameRefused:
                continue
            assert renamed != as_bytes(files)
            put(root, renamed)
            try:
                restored = renamed_files(root, functions_in(root, path)[index], function.name)
            except RenameRefused:  # a name can be safe to give up, and not to take
                assert "hides an embedded one" in case.title or "static star import" in case.title
                continue
            assert restored == as_bytes(files), case.title
            carried_out += 1
    assert carried_out >= 20


@pytest.mark.parametrize("suffix", PAIRS)
@pytest.mark.parametrize("seed", range(10))
def test_pairs_come_back_in_a_project_that_keeps_one_habit(suffix, seed, tmp_path):
    chance, (definition, holder, short) = random.Random(seed), PAIRS[suffix]
    form = chance.choice([short, "{0}: {0}"])

    def pairs(*names):
        items = [form.format(name) for name in names] + ["size: 1"] * chance.randrange(2)
        return holder.replace("PAIRS", ", ".join(chance.sample(items, len(items))))

    place = chance.choice(["beside", "a", "b", "lib/c"])  # of the one other pair
    files = {"a": definition + pairs("calc", *["x"] * (place == "beside"))}
    if place != "beside":
        files[place] = files.get(place, "") + pairs("x")
    files = {path + suffix: text for path, text in files.items()}
    put(tmp_path, renamed := renamed_files(tmp_path, write_files(tmp_path, files), "fresh"))
    assert b"calc: fresh" in renamed["a" + suffix]
    function = functions_in(tmp_path, "a" + suffix)[0]
    assert renamed_files(tmp_path, function, "calc") == as_bytes(files)


@pytest.mark.parametrize("seed", range(4))
def test_half_typed_code_is_renamed_or_refused(seed, tmp_path):
    chance = random.Random(seed)
    for number, case in enumerate(chance.sample(CASES, 100)):
        root, files = tmp_path / str(number), as_bytes(case.before())
        write_files(root, case.before())
        path = chance.choice([path for path in files if language_of(root / path)])
        at = chance.randrange(len(files[path]) + 1)
        typed, cut = chance.choice(NOISE).encode(), chance.randrange(8)
        files[path] = files[path][:at] + typed + files[path][at + cut :]
        put(root, files)
        for function in functions_in(root, path)[:2]:
            with suppress(RenameRefused):
                assert b"Zfresh" in renamed_files(root, function, "Zfresh")[path]


@pytest.mark.parametrize(
    "use",
    [
        "(" * 900 + "A()" + ")" * 900 + ".step_on()",
        "A()" + ".step_on()" * 400,
        "v0 = A()\n" + "".join(f"v{n + 1} = v{n}\n" for n in range(2000)) + "v2000.step_on()",
        "a = b\nb = a\nclass C(D): ...\nclass D(C): ...\na.step_on(), C().step_on()",
    ],
    ids=["brackets", "calls", "variables", "cycles"],
)
def test_depth_and_cycles_do_not_overflow(use, tmp_path):
    text = f"class A:\n    def $0step_on(self): return self\n{use}\n"
    renamed = renamed_files(tmp_path, write_files(tmp_path, {"a.py": text}), "fresh")
    assert renamed == as_bytes({"a.py": text.replace("step_on", "fresh")})
