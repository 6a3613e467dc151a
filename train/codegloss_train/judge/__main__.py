"""Fit the judge's weights, and report how it does on packages that are held out in turn.

python -m codegloss_train.judge DOWNLOADS [--write]
"""

import argparse
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from codegloss.model import load_model
from codegloss.prose.small_model.judge import WEIGHTS, Measures
from codegloss.prose.small_model.writer import PLAUSIBLE, TRUSTED, TRUSTED_PROPOSAL
from codegloss_train.corpus.packages import lot
from codegloss_train.corpus.pinned import Downloads
from codegloss_train.judge.labels import Example, examples

_FOLDS = 5
_PRIOR = 1.0


def fit(rows: Sequence[Example]) -> Measures:
    """Logistic regression by Newton's method."""
    keys = list(rows[0].measures)
    x = np.array([[row.measures[key] for key in keys] for row in rows])
    truth, weights = np.array([row.is_true for row in rows]), np.zeros(len(keys))
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * p * (1 - p)) @ x + _PRIOR * np.eye(len(keys))
        weights += np.linalg.solve(curvature, x.T @ (truth - p) - _PRIOR * weights)
    return dict(zip(keys, weights.tolist(), strict=True))


def held_out_choices(rows: Sequence[Example]) -> list[tuple[float, bool]]:
    """For each question, the chance given to its best draft, and whether that is true."""
    best: dict[tuple[str, ...], tuple[float, bool]] = {}
    for fold in range(_FOLDS):
        held = {row.package for row in rows if int(lot(row.package) * _FOLDS) == fold}
        weights = fit([row for row in rows if row.package not in held])
        for row in (row for row in rows if row.package in held):
            chance = 1 / (1 + np.exp(-sum(weights[k] * v for k, v in row.measures.items())))
            if chance > best.get(row.question, (0,))[0]:
                best[row.question] = chance, row.is_true
    return list(best.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("downloads", type=Path, help="where the labelled packages are kept")
    parser.add_argument("--write", action="store_true", help="save the weights in the package")
    args = parser.parse_args()
    found = list(examples(Downloads(args.downloads), load_model(device="cpu")))
    text = "# Written by `python -m codegloss_train.judge`.\n"
    for kind in sorted({row.kind for row in found}):
        rows = [row for row in found if row.kind == kind]
        text += f"\n[{kind}]\n" + "".join(f"{k} = {v:.3f}\n" for k, v in fit(rows).items())
        chances, truths = map(np.array, zip(*held_out_choices(rows), strict=True))
        print(f"{kind}: {len(rows)} drafts for {len(chances)} questions")
        for low, high in pairwise([0, PLAUSIBLE, 0.8, TRUSTED_PROPOSAL, TRUSTED, 1]):
            if (band := (low <= chances) & (chances < high)).any():
                said, true = chances[band].mean(), truths[band].mean()
                print(f"  {band.mean():4.0%} of them: said {said:.1%}, true {true:.1%}")
    if args.write:
        WEIGHTS.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
