"""Where a text encoder's weights and vocabulary start from."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers
from torch import Tensor

from sapflow.encoding.pieces import PieceSpec
from sapflow.errors import ModelError
from sapflow.syntax.words import spaced
from sapflow_training.layers import Sizes, renamed_from_bert

_SPECIALS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]")
_SCRATCH_VOCABULARY, _SCRATCH_POSITIONS = 2_000, 256


class Start(NamedTuple):
    sizes: Sizes
    positions: int
    tokenizer: Tokenizer
    # Empty for a start from random weights.
    weights: dict[str, Tensor]

    @property
    def pieces(self) -> PieceSpec:
        padding, unknown, start, end = map(self.tokenizer.get_vocab().__getitem__, _SPECIALS)
        return PieceSpec(padding=padding, unknown=unknown, start=start, end=end, words_only=True)


def load_start(start: str | Sizes, texts: Iterable[str]) -> Start:
    """A BERT checkpoint by Hugging Face name or folder, or random weights with a vocabulary learned on `texts`."""
    if isinstance(start, Sizes):
        tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        trainer = trainers.WordPieceTrainer(
            vocab_size=_SCRATCH_VOCABULARY, special_tokens=list(_SPECIALS), show_progress=False
        )
        tokenizer.train_from_iterator(map(spaced, texts), trainer)
        return Start(start, _SCRATCH_POSITIONS, tokenizer, {})

    from transformers import AutoModel, AutoTokenizer

    model = AutoModel.from_pretrained(start)
    config = model.config
    if config.model_type != "bert":
        raise ModelError(f"{start} is a {config.model_type} model; the encoder starts from BERT checkpoints")
    tokenizer = AutoTokenizer.from_pretrained(start).backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    sizes = Sizes(
        width=config.hidden_size,
        heads=config.num_attention_heads,
        feed_forward=config.intermediate_size,
        layers=config.num_hidden_layers,
        norm_epsilon=config.layer_norm_eps,
    )
    return Start(sizes, config.max_position_embeddings, tokenizer, renamed_from_bert(model.state_dict(), sizes.layers))


def pruned(start: Start, texts: Iterable[str], size: int, extra_tokens: Iterable[str]) -> Start:
    """Keeps the pieces that `texts` use most, and single characters so that any word can be spelled."""
    vocabulary = start.tokenizer.get_vocab()
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(set(start.tokenizer.encode(spaced(text), add_special_tokens=False).tokens))
    characters = (piece for piece in vocabulary if piece.isascii() and len(piece.removeprefix("##")) == 1)
    kept = sorted(
        {*_SPECIALS, *characters, *(piece for piece, _ in counts.most_common(size))},
        key=vocabulary.__getitem__,
    )
    extra = list(extra_tokens)
    description = json.loads(start.tokenizer.to_str())
    description["model"]["vocab"] = {piece: index for index, piece in enumerate(kept + extra)}
    description.update(added_tokens=[], post_processor=None)
    weights = dict(start.weights)
    if weights:
        # A new token starts as [CLS].
        rows = [vocabulary[piece] for piece in kept + ["[CLS]"] * len(extra)]
        weights["words.weight"] = weights["words.weight"][rows]
    return start._replace(tokenizer=Tokenizer.from_str(json.dumps(description)), weights=weights)
