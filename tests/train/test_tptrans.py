"""TPTrans against a loop-by-loop reading of its paper."""

import math
from dataclasses import asdict, replace

import pytest
import torch
import torch.nn.functional as F

from codegloss.model.gloss.features import label_of
from codegloss.model.gloss.input import collate
from codegloss.model.gloss.tokenizer import Token, Tokenizer
from codegloss.model.tptrans.input import Limits, build_input, tree_of
from codegloss.model.tptrans.network import TPTrans
from codegloss.syntax.declarations import find_functions
from codegloss.syntax.nodes import ancestors
from codegloss.syntax.source import Source, text_of
from codegloss_train.corpus.records import TOKENIZER_FILE
from codegloss_train.recipes.tptrans import TPTransAlphaRecipe, TPTransRecipe

TOKENIZER = Tokenizer(TOKENIZER_FILE)
PAPER = Limits(512, 32, 512, 256)
SAMPLES = [
    ("python", "def walk(tree):\n  for kid in tree.kids:\n    walk(kid)  # deeper\n  return 'x'"),
    ("python", "def f(a):\n  return " + "g(" * 25 + "a, maxSize" + ")" * 25),
    ("go", "func (s *Set) Has(key string) bool {\n _, ok := s.items[key]\n return ok\n}"),
    ("java", "class A { int twice(int n) { if (n > 0) { return n * 2; } return 0; } }"),
    ("javascript", "const sum = (xs) => xs.reduce((a, b) => a + b, 0);"),
    ("ruby", "def names\n  users.map { |u| u.name }\nend"),
]


def function_of(language, text):
    return find_functions(Source.parse(text, language))[0]


def terminals(function, node=None):
    """Each subtoken with the nonterminals from it up to the function."""
    node = node or function.node
    if node.is_extra:
        return []
    if node.children and node.type not in function.source.language.rules.strings:
        return [found for child in node.children for found in terminals(function, child)]
    above = [node, *ancestors(node)]
    above = [n for n in above[: above.index(function.node) + 1] if n.is_named]
    ids = [Token.SELF] if text_of(node) == function.name else TOKENIZER.code(text_of(node))
    return [(token, above) for token in ids]


def kinds(nodes, longest=32):
    if len(nodes) > longest:
        nodes = [nodes[i * (len(nodes) - 1) // (longest - 1)] for i in range(longest)]
    return [label_of(node.type) for node in nodes]


def between(up, down):
    meeting = next(node for node in up if node in down)
    return kinds([*up[: up.index(meeting)], meeting, *reversed(down[: down.index(meeting)])])


def unpadded(row):
    return [kind for kind in row.tolist() if kind]


@pytest.mark.parametrize(("language", "text"), SAMPLES)
def test_each_pair_gets_its_path_and_each_path_is_stored_once(language, text):
    function = function_of(language, text)
    tokens = terminals(function)
    built = build_input(tree_of(function, TOKENIZER), PAPER._replace(relative_paths=9999))
    assert built.tokens.tolist() == [token for token, _ in tokens]
    for i, (_, up) in enumerate(tokens):
        assert unpadded(built.absolute[built.absolute_of[i]]) == kinds(up)
        for j, (_, down) in enumerate(tokens):
            assert unpadded(built.relative[built.relative_of[i, j]]) == between(up, down)
    if built.relative.shape[1] < PAPER.path_length:  # sampling can make two long paths alike
        assert len(set(map(tuple, built.relative))) == len(built.relative) < len(tokens) ** 2


def test_paths_beyond_the_limit_are_the_rarest_and_read_as_empty():
    tree = tree_of(function_of(*SAMPLES[3]), TOKENIZER)
    whole, cut = build_input(tree, PAPER), build_input(tree, PAPER._replace(relative_paths=5))
    assert len(cut.relative) == 6 and not cut.relative[0].any()
    uses = [(whole.relative_of == path).sum() for path in range(len(whole.relative))]
    assert (cut.relative_of > 0).sum() == sum(sorted(uses)[-5:])


def test_neither_name_nor_docstring_nor_punctuation_is_read():
    function = function_of("python", 'def walk(n):\n  """Secret."""\n  return [walk(n - 1)]')
    tokens = tree_of(function, TOKENIZER).tokens.tolist()
    assert tokens.count(Token.SELF) == 2
    assert TOKENIZER.text(tokens) == "def n return n 1"


def test_deep_nesting_and_long_functions_stay_within_the_limits():
    text = "def f(a):\n  b = " + "[a, " * 400 + "a" + "]" * 400 + "\n" + "  a = b\n" * 400
    built = build_input(tree_of(function_of("python", text), TOKENIZER), PAPER)
    assert built.relative_of.shape == (512, 512) and built.relative.shape[1] == 32


def encoded(encoder, network, path):
    """Equations 5 and 8."""

    def last_state(gru, path):
        h = torch.zeros(gru.size)
        for kind in path:
            x = network.node.weight[1 if network.config.hops else kind]
            (x_r, x_z, x_n), (h_r, h_z, h_n) = gru.from_node(x).chunk(3), gru.from_state(h).chunk(3)
            r, z = torch.sigmoid(x_r + h_r), torch.sigmoid(x_z + h_z)
            h = (1 - z) * h + z * torch.tanh(x_n + r * h_n)
        return h

    both = torch.cat([last_state(encoder.forth, path), last_state(encoder.back, path[::-1])])
    if network.config.normalised:
        return F.layer_norm(both, both.shape, encoder.norm.weight, encoder.norm.bias)
    return both


def attention(network, x, paths):
    """Equations 10 and 7, with the terms that the configuration leaves in."""
    config, n = network.config, len(x)
    d = config.dim // config.heads
    w_q, w_k, w_v = network.encoder[0].qkv.weight.view(3, config.heads, d, config.dim)
    in_keys, in_values, absolute = (
        config.paths and on
        for on in (config.relative_keys, config.relative_values, config.absolute)
    )
    a = [encoded(network.absolute, network, kinds(up)) for up in paths] if absolute else []
    z = torch.zeros(n, config.heads, d)
    for i in range(n):
        if in_keys or in_values:
            r = [encoded(network.relative, network, between(paths[i], down)) for down in paths]
        for h in range(config.heads):
            alpha = torch.zeros(n)
            for j in range(n):
                key = w_k[h] @ x[j] + (network.relative_key.weight @ r[j] if in_keys else 0)
                alpha[j] = (w_q[h] @ x[i]) @ key
                if absolute:
                    alpha[j] += network.absolute_query(a[i]) @ network.absolute_key(a[j])
            weight = torch.exp(alpha / math.sqrt(d)) / torch.exp(alpha / math.sqrt(d)).sum()
            for j in range(n):
                value = w_v[h] @ x[j] + (network.relative_value.weight @ r[j] if in_values else 0)
                z[i, h] += weight[j] * value
    return z.flatten(1)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"absolute": True},
        {"relative_values": False},
        {"absolute": True, "relative_keys": False, "relative_values": False},
        {"absolute": True, "hops": True},
        {"normalised": False},
        {"paths": False},
    ],
    ids=str,
)
@torch.no_grad()
def test_attention_follows_the_equations(options):
    torch.manual_seed(0)
    config = replace(TPTransRecipe.sizes["tiny"][0], **options)
    network = TPTrans(config).eval()
    function, longer = function_of(*SAMPLES[5]), function_of(*SAMPLES[2])
    limits = Limits.of(asdict(config))
    batch = collate([build_input(tree_of(f, TOKENIZER), limits) for f in (function, longer)])
    paths = [up for _, up in terminals(function)]
    x = torch.randn(*batch.tokens.shape, config.dim)
    assert x.shape[1] > len(paths)  # so padding is tested too

    fast = network.encoder[0].attend(x, network.path_terms(*map(torch.from_numpy, batch)))
    slow = attention(network, x[0, : len(paths)], paths)
    torch.testing.assert_close(fast[0, : len(paths)], slow, atol=1e-5, rtol=1e-4)


@pytest.mark.parametrize(("size", "published"), [("paper", 44.8e6), ("large", 95.2e6)])
def test_the_papers_sizes_have_about_its_number_of_weights(size, published):
    with torch.device("meta"):
        network = TPTrans(TPTransAlphaRecipe.sizes[size][0])
    assert sum(w.numel() for w in network.parameters()) == pytest.approx(published, rel=0.02)
