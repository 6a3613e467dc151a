"""LOC-BERT: a BERT encoder under a decoder that only generates."""

from dataclasses import dataclass

from torch import Tensor, nn
from transformers import BertConfig, BertModel

from codegloss.model.gloss.network import Decoder, NetworkConfig


@dataclass(frozen=True)
class LocBertConfig(NetworkConfig):
    """The defaults are the paper's, on bert-base-uncased."""

    dim: int = 768
    heads: int = 12
    encoder_layers: int = 12
    decoder_layers: int = 6
    encoder_ff: int = 3072
    decoder_ff: int = 2048
    paths: bool = False
    bert_vocab: int = 30522
    max_tokens: int = 150
    lines: bool = True  # false reads the code as one sequence

    def bert(self) -> BertConfig:
        return BertConfig(
            vocab_size=self.bert_vocab,
            hidden_size=self.dim,
            num_hidden_layers=self.encoder_layers,
            num_attention_heads=self.heads,
            intermediate_size=self.encoder_ff,
            hidden_dropout_prob=self.dropout,
            attention_probs_dropout_prob=self.dropout,
        )


class LocBert(Decoder):
    """One task's network. Another task gets a decoder of its own by passing the same `bert`."""

    config: LocBertConfig

    def __init__(self, config: LocBertConfig, bert: BertModel | None = None) -> None:
        super().__init__(config)
        self.bert = bert or BertModel(config.bert(), add_pooling_layer=False)
        del self.point_q, self.gate  # the paper has no pointer
        self.add_module("point_k", nn.Identity())

    def encode(self, tokens: Tensor, segment: Tensor, position: Tensor) -> Tensor:
        """A batch of `LineInput` -> memory (B, T, dim)."""
        memory: Tensor = self.bert(
            tokens, attention_mask=tokens != 0, token_type_ids=segment, position_ids=position
        ).last_hidden_state
        return memory

    def probabilities(self, hidden: Tensor, keys: Tensor, tokens: Tensor) -> Tensor:
        return self.token.logits(hidden).float().softmax(-1)
