import math

import pytest
import torch

from codegloss.model.gloss.features import featurise
from codegloss.model.gloss.input import build_input, collate, prompt_for
from codegloss.model.gloss.search import Query, search
from codegloss.model.gloss.tokenizer import Token
from codegloss.model.questions import Question, Request, Task
from codegloss.model.runtimes.pytorch import TorchRuntime

NAME, SUMMARY, RETURNS = Question(Task.NAME), Question(Task.SUMMARY), Question(Task.RETURNS)


@torch.no_grad()
def uncached_chances(network, model_input, ids):
    """The next-token probabilities after each of `ids`, decoding all of them afresh."""
    batch = [torch.from_numpy(array) for array in collate([model_input])]
    memory = network.encode(*batch)
    hidden = network.decode(memory, batch[0], torch.tensor([ids]), torch.arange(len(ids))[None])
    return network.probabilities(hidden, network.point_k(memory), batch[0])[0]


def test_search_finds_the_recorded_answers(recorded, float_engine):
    for view, question, width in [("nameless", NAME, 5), ("whole", SUMMARY, 4)]:
        answers = float_engine.answer([Request(f, (question,), width) for f, _ in recorded])
        for (_, row), ((best, *_),) in zip(recorded, answers, strict=True):
            assert best.text == row[view]["answer"]
            assert best.log_probability == pytest.approx(row[view]["log_probability"], abs=0.01)


@pytest.mark.parametrize("width", [1, 4])
def test_cached_and_uncached_decoding_agree(recorded, network, tokenizer, width):
    prompts = [prompt_for(task, "key name", tokenizer) for task in list(Task)[1:]]
    for function, _ in recorded[::3]:
        model_input = build_input(featurise(function, tokenizer), "whole")
        queries = [Query(prompt, 28) for prompt in prompts]
        (found,) = search(TorchRuntime(network, "cpu"), [model_input], [queries], width)
        for prompt, hypotheses in zip(prompts, found, strict=True):
            assert len(hypotheses) == width
            for ids, log_probability, complete in hypotheses:
                answer = ids + [Token.END] * complete
                chances = uncached_chances(network, model_input, [*prompt, *ids])[len(prompt) - 1 :]
                expected = sum(math.log(chances[i, token]) for i, token in enumerate(answer))
                assert log_probability == pytest.approx(expected, abs=2e-3)
                if width == 1:
                    assert chances[: len(answer)].argmax(-1).tolist() == answer


def test_a_given_answer_scores_as_when_it_is_found(recorded, float_engine):
    function = recorded[1][0]
    (found,) = float_engine.answer([Request(function, (NAME,), 5)])[0]
    given = Question(Task.NAME, given=found[2].text)
    ((scored,),) = float_engine.answer([Request(function, (given,), 5)])[0]
    assert scored.text == found[2].text
    assert scored.log_probability == pytest.approx(found[2].log_probability, abs=1e-3)


def test_stopping_early_keeps_the_best_answer(recorded, float_engine):
    hasty, hopeless = Question(Task.SUMMARY, margin=0), Question(Task.SUMMARY, floor=-1e-3)
    requests = [Request(function, (SUMMARY, hasty, hopeless), 4) for function, _ in recorded[:6]]
    for whole, early, none in float_engine.answer(requests):
        assert early[0].text == whole[0].text
        assert none == []


def test_no_name_repeats_a_word(recorded, model):
    for (names,) in model.answer([Request(function, (NAME,), 10) for function, _ in recorded]):
        assert all(len(set(name.text.split())) == len(name.text.split()) for name in names)


def test_an_answer_does_not_depend_on_its_batch(recorded, float_engine):
    requests = [Request(function, (SUMMARY, RETURNS), 4) for function, _ in recorded[:8]]
    for request, together in zip(requests, float_engine.answer(requests), strict=True):
        (alone,) = float_engine.answer([request])
        assert [[c.text for c in found] for found in alone] == [
            [c.text for c in found] for found in together
        ]
