"""The papers' measures, each from 0 to 100."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from nltk.translate.meteor_score import single_meteor_score

from codegloss.syntax.words import words

_ROUGE_BETA = 1.2


def name_scores(truths: Sequence[str], ranked: Sequence[Sequence[str]]) -> dict[str, float]:
    """Micro averages over the first suggestions' words, and whole matches in the top 1 and 5."""
    shared = wanted = given = exact = top5 = 0
    for truth, names in zip(truths, ranked, strict=True):
        want, got = words(truth), [words(name) for name in names[:5]] or [[]]
        shared += (Counter(want) & Counter(got[0])).total()
        wanted, given = wanted + len(want), given + len(got[0])
        exact, top5 = exact + (got[0] == want), top5 + (want in got)
    return {
        "precision": 100 * shared / max(given, 1),
        "recall": 100 * shared / wanted,
        "f1": 200 * shared / (wanted + given),
        "exact": 100 * exact / len(truths),
        "top5": 100 * top5 / len(truths),
    }


def prose_scores(truths: Sequence[str], written: Sequence[str]) -> dict[str, float]:
    """Means over sentences. Both sides get exactly one full stop, which alone moves BLEU."""
    pairs = [(_tokens(a), _tokens(b)) for a, b in zip(truths, written, strict=True)]
    measures = {"bleu": bleu, "bleu_add_one": bleu_add_one, "meteor": meteor, "rouge_l": rouge_l}
    return {
        name: fmean(measure(want, got) if got else 0 for want, got in pairs)
        for name, measure in measures.items()
    }


def bleu(want: list[str], got: list[str]) -> float:
    """CodeXGLUE's sentence BLEU-4: one is added at orders 2 to 4, and to both lengths."""
    return _bleu(want, got, smoothed_from=2, ratio=(len(want) + 1) / (len(got) + 1))


def bleu_add_one(want: list[str], got: list[str]) -> float:
    """The BLEU-4 of the tables that LOC-BERT compares with: one is added at every order."""
    return _bleu(want, got, smoothed_from=1, ratio=len(want) / len(got))


def meteor(want: list[str], got: list[str]) -> float:
    """With exact and stem matches. Synonyms would need WordNet, which is a download."""
    return 100 * float(single_meteor_score(want, got, wordnet=_NoSynonyms()))


def rouge_l(want: list[str], got: list[str]) -> float:
    row = [0] * (len(got) + 1)  # the longest common subsequence with each prefix of `got`
    for token in want:
        above, row = row, [0]
        for j, other in enumerate(got):
            row.append(above[j] + 1 if token == other else max(above[j + 1], row[j]))
    return 100 * (1 + _ROUGE_BETA**2) * row[-1] / (len(got) + _ROUGE_BETA**2 * len(want))


def _bleu(want: list[str], got: list[str], smoothed_from: int, ratio: float) -> float:
    product = 1.0
    for order in range(1, 5):
        wanted, given = (
            Counter(tuple(t[i : i + order]) for i in range(len(t) - order + 1)) for t in (want, got)
        )
        added = order >= smoothed_from
        product *= ((wanted & given).total() + added) / (given.total() + added)
    return 100 * math.pow(product, 1 / 4) * math.exp(min(0, 1 - ratio))


def _tokens(sentence: str) -> list[str]:
    found = re.findall(r"[^\W_]+|\S", sentence.lower().rstrip(". "))
    return [*found, "."] if found else []


class _NoSynonyms:
    def synsets(self, word: str) -> list[str]:
        return []
