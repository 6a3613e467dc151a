"""LOC-BERT against a loop-by-loop reading of its paper."""

import math
import random
from dataclasses import replace

import pytest
import torch
import torch.nn.functional as F
from transformers import BertModel
from transformers.utils.hub import cached_file

from codegloss.model.gloss.input import collate
from codegloss.model.locbert.input import LineReader, code_of
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.source import Source
from codegloss_train.recipes.locbert import LocBertRecipe

FIGURE_3 = 'public String printMyString () {\r\n\r\n    return "Hello World";\r\n}'
LINES = [
    "[CLS] public string print ##my ##st ##ring ( ) { [SEP]",
    '[CLS] return " hello world " ; [SEP]',
    "[CLS] } [SEP]",
]


@pytest.fixture
def vocabulary(tmp_path):
    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[MASK]", *" ".join(LINES).split()])
    (tmp_path / "vocab.txt").write_text("\n".join(pieces))
    return tmp_path / "vocab.txt"


def read(vocabulary, max_tokens=150, by_line=True):
    pieces, built = (
        vocabulary.read_text("utf-8").split("\n"),
        LineReader(vocabulary, max_tokens, by_line),
    )
    return [(pieces[token], *rest) for token, *rest in zip(*built.code(FIGURE_3), strict=True)]


def naive(lines):
    return [
        (piece, number % 2, position)
        for number, line in enumerate(lines)
        for position, piece in enumerate(line.split())
    ]


def recipe(lessons, folder, **options):
    torch.manual_seed(0)
    return LocBertRecipe(*LocBertRecipe.configured("tiny", options), lessons, folder)


def test_each_line_has_its_own_marks_segment_and_positions(vocabulary):
    assert read(vocabulary) == naive(LINES)


def test_without_lines_the_code_is_one_sequence(vocabulary):
    assert read(vocabulary, by_line=False) == naive([" ".join(LINES).replace(" [SEP] [CLS]", "")])


def test_a_line_that_is_cut_off_is_still_closed(vocabulary):
    assert read(vocabulary, max_tokens=15) == naive([LINES[0], '[CLS] return " [SEP]'])


def test_the_papers_bert_splits_its_example_as_it_shows(tmp_path):
    try:
        file = cached_file(LocBertRecipe.sizes["paper"][1].pretrained, "vocab.txt")
    except OSError:
        pytest.skip("the model hub cannot be reached")
    found = " ".join(piece for piece, _, _ in read(tmp_path / file)).replace(" ##", "")
    assert found == " ".join(LINES).replace(" ##", "")


def test_the_answer_is_not_in_the_code():
    source = Source.parse('def f(a):\n    """The answer."""\n    return a\n', "python")
    assert code_of(find_functions(source)[0]).split() == ["def", "f(a):", "return", "a"]


def test_the_api_sequence_is_one_line_of_what_is_called(lessons, tmp_path):
    tiny = recipe(lessons, tmp_path)
    pieces = (tmp_path / "vocab.txt").read_text("utf-8").split("\n")
    tokens, segment, position = tiny.examples("train").batch([0], random.Random(0), 0)["calls"]
    found = " ".join(pieces[token] for token in tokens[0]).replace(" ##", "")
    assert found == "[CLS] open read splitlines [SEP]"
    assert not segment.any() and position[0].tolist() == list(range(tokens.shape[1]))


@torch.no_grad()
def test_the_encoder_follows_equations_1_and_2(lessons, tmp_path):
    tiny = recipe(lessons, tmp_path, encoder_layers="2").eval()
    bert, reader = tiny.network.bert, LineReader.of(tiny.folder)
    for weight in bert.parameters():
        weight.normal_(std=0.3)  # BERT's own start makes attention nearly uniform
    one, embed = reader.code(FIGURE_3), bert.embeddings
    h = [
        embed.LayerNorm(
            embed.word_embeddings.weight[token]
            + embed.token_type_embeddings.weight[segment]
            + embed.position_embeddings.weight[position]
        )
        for token, segment, position in zip(*one, strict=True)
    ]
    for layer in bert.encoder.layer:
        own, after = layer.attention.self, layer.attention.output
        q, k, v = (
            [f(x).chunk(tiny.config.heads) for x in h] for f in (own.query, own.key, own.value)
        )
        following = []
        for i in range(len(h)):
            heads = []
            for head in range(tiny.config.heads):
                scores = torch.stack([q[i][head] @ key[head] for key in k])
                weights = (scores / math.sqrt(len(q[i][head]))).softmax(0)
                heads.append(sum(w * value[head] for w, value in zip(weights, v, strict=True)))
            mixed = after.LayerNorm(h[i] + after.dense(torch.cat(heads)))
            fed = layer.output.dense(F.gelu(layer.intermediate.dense(mixed)))
            following.append(layer.output.LayerNorm(mixed + fed))
        h = following

    batch = collate([one, reader.code(FIGURE_3 * 2)])
    memory = tiny.network.encode(*map(torch.from_numpy, batch))
    torch.testing.assert_close(memory[0, : len(h)], torch.stack(h), atol=1e-5, rtol=1e-4)


def test_encoder_and_decoders_have_their_own_schedules(lessons, tmp_path):
    tiny = recipe(lessons, tmp_path)
    tiny.plan = LocBertRecipe.sizes["paper"][1]
    encoder, decoders = tiny.optimisers()
    for step in (1, 5_000, 15_000, 80_000):
        assert encoder.rate(step) == pytest.approx(2e-3 * min(step**-0.5, step * 20_000**-1.5))
        assert decoders.rate(step) == pytest.approx(0.1 * min(step**-0.5, step * 10_000**-1.5))
    first, second = (
        {id(w) for w in s.optimiser.param_groups[0]["params"]} for s in (encoder, decoders)
    )
    assert first == {id(w) for w in tiny.network.bert.parameters()}
    assert second == {id(w) for w in tiny.parameters()} - first


def test_the_second_task_has_its_own_decoder_and_teaches_the_shared_encoder(lessons, tmp_path):
    gradients = {}
    for multi_task in ("true", "false"):
        tiny = recipe(lessons, tmp_path, multi_task=multi_task)
        for layer in (n.decoder[0].cross_out for n in (tiny.network, tiny.from_calls) if n):
            torch.nn.init.eye_(layer.weight)  # it starts at zero, which hides the encoder
        batch = tiny.examples("train").batch(range(6), random.Random(0), 0)
        tiny({key: tuple(map(torch.from_numpy, arrays)) for key, arrays in batch.items()})[
            0
        ].backward()
        network = tiny.network
        gradients[multi_task] = (
            network.token.weight.grad,
            network.bert.embeddings.LayerNorm.bias.grad,
        )
    torch.testing.assert_close(gradients["true"][0], gradients["false"][0])
    assert not torch.allclose(gradients["true"][1], gradients["false"][1])


def test_a_pretrained_bert_brings_its_weights_sizes_and_vocabulary(lessons, vocabulary, tmp_path):
    sizes = replace(LocBertRecipe.sizes["tiny"][0], dim=48, heads=3, bert_vocab=40)
    bert = BertModel(sizes.bert())
    bert.save_pretrained(tmp_path)
    (tmp_path / "out").mkdir()
    tiny = recipe(lessons, tmp_path / "out", pretrained=str(tmp_path))
    assert (tiny.config.dim, tiny.config.heads) == (48, 3)
    assert torch.equal(
        tiny.network.bert.get_input_embeddings().weight, bert.get_input_embeddings().weight
    )
    assert (tmp_path / "out" / "vocab.txt").read_text() == vocabulary.read_text()
