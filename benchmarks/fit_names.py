"""Fit `names/weights.toml` on real packages, or report how the present weights do on others.

    python -m benchmarks.fit_names PACKAGES... [--write]

PACKAGES are folders of `language/package`, none of them in the model's training data.
"""

import argparse
import random
import re
import textwrap
from collections import Counter
from pathlib import Path

import numpy as np

import codegloss.names
from codegloss.errors import SourceError
from codegloss.model import load_model
from codegloss.names.candidates import name_request, options_for
from codegloss.names.fixed import is_nameable
from codegloss.names.suggest import rank, weigh
from codegloss.names.suspicious import measure_names
from codegloss.syntax.declarations import find_functions, function_on_line
from codegloss.syntax.facts.roles import is_test
from codegloss.syntax.source import Source, decode, encode
from codegloss.syntax.words import words
from codegloss.workspace.files import SourceFile
from codegloss.workspace.generated import is_machine_written
from codegloss.workspace.parallel import map_in_order
from codegloss.workspace.project import Project
from codegloss.workspace.settings import Settings

VIEWS = ("alone", "file", "folder")
FALSE_ALARMS = 0.004
WEIGHTS = Path(codegloss.names.__file__).with_name("weights.toml")


def sample(folders, count, seed):
    """(package, file, line) of `count` functions a language in each folder, a file's together."""
    chosen = []
    for language in sorted(path for folder in folders for path in folder.iterdir()):
        pool = []
        for package in sorted(language.iterdir()):
            for path in Project(package, Settings()).files():
                try:
                    source = SourceFile.read(path).source
                except SourceError:
                    continue
                if source.language.name == language.name and not is_machine_written(source.data):
                    pool += [(package, path, f.line) for f in find_functions(source) if usable(f)]
        chosen += sorted(random.Random(seed).sample(pool, min(count, len(pool))))
    return chosen


def usable(function):
    lines = function.body and function.node.end_point.row + 2 - function.line
    return lines and lines >= 3 and is_nameable(function) and not is_test(function)


def observe(place):
    """The ranker's options with and without the folder, and measures of the name kept and swapped.

    Half of the functions are named without their comment, as most real ones have none.
    """
    package, path, line = place
    model, chance = load_model(), random.Random(f"{path.name}:{line}")
    source = SourceFile.read(path).source
    function = function_on_line(source, line)
    request = name_request(function, read_its_comment=chance.random() < 0.5)
    lone = name_request(cut_out(function), read_its_comment=False)
    (found,), (found_alone,) = model.answer([request, lone])
    project = Project(package.resolve(), Settings())
    others = [f.name for f in find_functions(source) if usable(f) and f.name != function.name]
    swapped = [function_on_line(swap(function, chance.choice(others)), line)] if others else []
    return {
        "name": words(function.name),
        "file": options_for(request, found, None),
        "folder": options_for(request, found, project),
        "alone": options_for(lone, found_alone, None),
        "kept": [measures for *_, measures in measure_names([function], model)],
        "swapped": [measures for *_, measures in measure_names(list(filter(None, swapped)), model)],
    }


def cut_out(function):
    """The function in an untitled file of its own, as people first try the product."""
    code = function.source.data[
        function.node.start_byte - function.node.start_point.column : function.node.end_byte
    ]
    for text in (code, b"class A {%s}" % code, b"x = {%s}" % code):
        source = Source.parse(textwrap.dedent(decode(text)), function.source.language)
        if not source.tree.root_node.has_error and (found := find_functions(source)):
            return found[0]
    return function


def swap(function, other):
    """The source with two names exchanged everywhere but in this function's parameters and body."""
    source, one = function.source, function.name
    table = {encode(one): encode(other), encode(other): encode(one)}
    either = rb"(?<![\w$])(?:%s)(?![\w$?!])" % b"|".join(map(re.escape, table))
    kept = range(function.name_node.end_byte, function.node.end_byte)
    data = re.sub(either, lambda at: at[0] if at.start() in kept else table[at[0]], source.data)
    return Source.parse(data, source.language, source.path)


def fit_choice(choices):
    """Weights for a softmax over each choice's options, by Newton's method with a light prior."""
    keys = list({key: 0 for options, _ in choices for option in options for key in option})
    x = np.zeros((len(choices), max(len(options) for options, _ in choices), len(keys)))
    absent = np.full(x.shape[:2], -1e9)
    for row, (options, _) in enumerate(choices):
        x[row, : len(options)] = [[option.get(key, 0) for key in keys] for option in options]
        absent[row, : len(options)] = 0
    picked, weights = x[np.arange(len(x)), [right for _, right in choices]], np.zeros(len(keys))
    for _ in range(40):
        scores = x @ weights + absent
        p = np.exp(scores - np.logaddexp.reduce(scores, 1, keepdims=True))
        mean = np.einsum("ij,ijk->ik", p, x)
        spread = (x - mean[:, None]).reshape(-1, len(keys))
        curvature = (spread * p.reshape(-1, 1)).T @ spread + np.eye(len(keys))
        weights += 0.5 * np.linalg.solve(curvature, (picked - mean).sum(0) - weights)
    return dict(zip(keys, weights.tolist(), strict=True))


def write_weights(rows):
    choices = [
        (
            [o.measures for o in options],
            next(i for i, o in enumerate(options) if not o.name or words(o.name) == row["name"]),
        )
        for row in rows
        for options in (row[view] for view in VIEWS)
    ]
    kept, swapped = ([m for row in rows for m in row[key]] for key in ("kept", "swapped"))
    # Misleading names are rare, so the fit should care most about the worst of the kept ones.
    suspicion = fit_choice([([m, {}], 1) for m in kept] * 10 + [([m, {}], 0) for m in swapped])
    scores = [sum(suspicion[key] * value for key, value in m.items()) for m in kept]
    suspicion["constant"] -= float(np.quantile(scores, 1 - FALSE_ALARMS))
    text = "# Written by benchmarks/fit_names.py.\n"
    for table, weights in {"ranking": fit_choice(choices), "suspicion": suspicion}.items():
        text += f"\n[{table}]\n" + "".join(f"{k} = {v:.3f}\n" for k, v in weights.items())
    WEIGHTS.write_text(text, "utf-8")


def report(rows):
    for view in VIEWS:
        firsts = [(row["name"], found[0]) for row in rows if (found := rank(row[view]))]
        shared = sum((Counter(name) & Counter(words(s.name))).total() for name, s in firsts)
        f1 = 200 * shared / sum(len(name) + len(words(s.name)) for name, s in firsts)
        right = np.array([name == words(s.name) for name, s in firsts])
        said = np.array([s.confidence for _, s in firsts])
        print(f"{view}: {len(firsts)} functions, F1 {f1:.1f}, exact {right.mean():.1%}")
        for low, high in [(0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 1)]:
            band = (low < said) & (said <= high)
            claimed, true = said[band].mean(), right[band].mean()
            print(f"  {band.mean():4.0%} of them: said {claimed:.0%}, right {true:.0%}")
    for key in ("kept", "swapped"):
        flags = [weigh("suspicion", measures) > 0 for row in rows for measures in row[key]]
        print(f"{key}: {sum(flags)} of {len(flags)} flagged, {np.mean(flags):.2%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=400, help="functions a language and folder")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="fit and save new weights first")
    args = parser.parse_args()
    rows = list(map_in_order(observe, sample(args.packages, args.count, args.seed), chunk=16))
    if args.write:
        write_weights(rows)
    report(rows)


if __name__ == "__main__":
    main()
