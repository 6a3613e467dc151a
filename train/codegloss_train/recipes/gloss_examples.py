"""What `gloss` is taught: names, hidden variables, masked tokens and every part of a comment."""

import random
from collections.abc import Sequence

import numpy as np

from codegloss.model.gloss.features import CALLEE, MAX_TOKENS, Features
from codegloss.model.gloss.input import Ids, ModelInput, build_input, collate, prompt_for
from codegloss.model.gloss.tokenizer import FIRST_PIECE, Token, Tokenizer
from codegloss.model.questions import Task
from codegloss_train.corpus import Corpus
from codegloss_train.corpus.records import features_in, targets_in
from codegloss_train.corpus.targets import Targets
from codegloss_train.training.batches import Batch
from codegloss_train.training.loss import Pair, pack_answers

# This share of a scarce language's functions is seen twice in each epoch.
_REPEATED = {"javascript": 0.3, "typescript": 0.5, "ruby": 0.5}
_NAME_PIECES, _VARIABLE_PIECES, _SUMMARY_TOKENS, _DETAIL_TOKENS = 7, 3, 40, 28
_BYTES_PER_TOKEN = 4
_LAST_VARIABLE_AT = 280  # a later one may be cut off to make room for the summary


class GlossExamples:
    def __init__(self, corpus: Corpus, split: str, tokenizer: Tokenizer, masking: float) -> None:
        self._table, self._tokenizer, self._masking = corpus.table(split), tokenizer, masking
        counts = corpus.languages(split)
        share = np.repeat([_REPEATED.get(language, 0) for language in counts], [*counts.values()])
        again = np.flatnonzero(np.random.default_rng(0).random(len(share)) < share)
        rows = np.concatenate([np.arange(len(share)), again])
        prose = np.sum([self._table.lengths(c) for c in ("summary", "params", "returns")], axis=0)
        named, described = rows[self._table.lengths("name")[rows] > 0], rows[prose[rows] > 0]
        self._rows, self._names = np.concatenate([named, described]), len(named)
        self.source_lengths = self._table.lengths("tokens")[self._rows].clip(max=MAX_TOKENS)
        self.answer_lengths = np.concatenate([named * 0, 8 + prose[described] // _BYTES_PER_TOKEN])

    def batch(self, chosen: Sequence[int], rng: random.Random, progress: float) -> Batch:
        made = []
        for number in chosen:
            row = self._table[self._rows[number]]
            example = self._naming if number < self._names else self._describing
            made.append(example(features_in(row), targets_in(row), rng))
        inputs, answers = zip(*made, strict=True)
        # Fused attention kernels want rows that are a multiple of 8.
        source = collate(inputs, -(-max(len(one.tokens) for one in inputs) // 8) * 8)
        # Serving never masks, so masking fades out over the last fifth of the run.
        masked = _mask(source.tokens, self._masking * min(1, (1 - progress) / 0.2), rng)
        return {"source": source, "answers": pack_answers(answers), "masked": masked}

    def _naming(
        self, features: Features, targets: Targets, rng: random.Random
    ) -> tuple[ModelInput, list[Pair]]:
        pairs: list[Pair] = [([Token.NAME], self._tokenizer.code(targets.name)[:_NAME_PIECES])]
        # Naming a variable is the same skill, and there are far more of them.
        count = int(features.identifier.max()) if rng.random() < 0.3 else 0
        hidden = rng.sample(range(1, count + 1), min(count, rng.randint(1, 4)))
        for k, which in enumerate(hidden):
            at = np.flatnonzero(features.identifier == which)
            if len(at) and at[0] < _LAST_VARIABLE_AT:
                first = at[np.cumsum(features.new[at] > 0) == 1][:_VARIABLE_PIECES]
                pairs.append(([Token.V0 + k], features.tokens[first].tolist()))
        summary = self._tokenizer.prose(targets.summary) if rng.random() < 0.4 else []
        return build_input(features, "nameless", rng.random() < 0.75, summary, hidden), pairs

    def _describing(
        self, features: Features, targets: Targets, rng: random.Random
    ) -> tuple[ModelInput, list[Pair]]:
        def pair(task: Task, text: str, longest: int, parameter: str = "") -> list[Pair]:
            ids = self._tokenizer.prose(text)
            return [(prompt_for(task, parameter, self._tokenizer), ids)] * (0 < len(ids) <= longest)

        summary = pair(Task.SUMMARY, targets.summary, _SUMMARY_TOKENS)
        if summary and rng.random() < 0.06 and np.count_nonzero(features.flags & CALLEE) > 3:
            return build_input(features, "calls"), summary
        details = pair(Task.RETURNS, targets.returns, _DETAIL_TOKENS)
        for parameter, text in targets.params.items():
            details += pair(Task.PARAM, text, _DETAIL_TOKENS, parameter)
        rng.shuffle(details)  # not all may fit
        named, with_context = rng.random() < 0.9, rng.random() < 0.75
        source = build_input(features, "whole" if named else "nameless", with_context)
        return source, summary + details


def _mask(tokens: Ids, share: float, rng: random.Random) -> tuple[Ids, Ids]:
    """Hide a share of the words in half of the rows; give their flat places and what they were."""
    flat = tokens[: len(tokens) // 2].reshape(-1)
    drawn = np.random.default_rng(rng.getrandbits(32)).random(len(flat)) < share
    at = np.flatnonzero(drawn & (flat >= FIRST_PIECE))
    hidden, flat[at] = flat[at], Token.HERE
    return at, hidden
