"""Where a text encoder's weights and vocabulary start from."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, trainers
from torch import Tensor

from sapflow.encoding.pieces import PieceSpec
from sapflow.errors import ModelError
from sapflow.syntax.words import spaced
from sapflow_training.layers import Sizes, renamed_from_bert, renamed_heads

SPECIALS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")
_ROBERTA_SPECIALS = ("<pad>", "<unk>", "<s>", "</s>", "<mask>")
_SCRATCH_VOCABULARY, _SCRATCH_POSITIONS = 2_000, 256


class Start(NamedTuple):
    sizes: Sizes
    positions: int
    tokenizer: Tokenizer
    # Empty for a start from random weights.
    weights: dict[str, Tensor]
    # Those of the pooler and the masked-word head that the checkpoint has, under our names.
    heads: dict[str, Tensor]
    is_roberta: bool = False

    @property
    def pieces(self) -> PieceSpec:
        padding, unknown, start, end, _ = special_ids(self.tokenizer)
        return PieceSpec(padding=padding, unknown=unknown, start=start, end=end, words_only=not self.is_roberta)


def special_ids(tokenizer: Tokenizer) -> list[int]:
    """Padding, unknown, start, end and mask."""
    ids = ([tokenizer.token_to_id(name) for name in names] for names in (SPECIALS, _ROBERTA_SPECIALS))
    if not (found := next((each for each in ids if None not in each), None)):
        raise ModelError("the tokenizer has neither BERT's nor RoBERTa's special tokens")
    return [each or 0 for each in found]


def load_start(start: str | Sizes, texts: Iterable[str], vocabulary: int = _SCRATCH_VOCABULARY) -> Start:
    """A BERT or RoBERTa checkpoint by Hugging Face name or folder, or random weights with a vocabulary of `texts`."""
    if isinstance(start, Sizes):
        tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
        tokenizer.normalizer = normalizers.BertNormalizer()
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        trainer = trainers.WordPieceTrainer(vocab_size=vocabulary, special_tokens=list(SPECIALS), show_progress=False)
        tokenizer.train_from_iterator(map(spaced, texts), trainer)
        return Start(start, _SCRATCH_POSITIONS, tokenizer, {}, {})

    from transformers import AutoConfig, AutoModel, AutoModelForMaskedLM, AutoTokenizer, logging

    # Its report would list the heads that the checkpoint lacks as if that were a fault.
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        config = AutoConfig.from_pretrained(start)
        if config.model_type not in ("bert", "roberta") or config.hidden_act != "gelu":
            raise ModelError(f"{start} is a {config.model_type} model, and not BERT or RoBERTa with GELU")
        tokenizer = AutoTokenizer.from_pretrained(start).backend_tokenizer
        weights, masked_word_weights = (_stored_weights(loader, start) for loader in (AutoModel, AutoModelForMaskedLM))
    except (OSError, ValueError) as error:
        raise ModelError(f"cannot load {start}: {error}") from error
    if len(tokenizer.get_vocab()) <= len(SPECIALS):
        raise ModelError(f"{start} has no tokenizer files")
    tokenizer.no_truncation()
    tokenizer.no_padding()
    sizes = Sizes(
        width=config.hidden_size,
        heads=config.num_attention_heads,
        feed_forward=config.intermediate_size,
        layers=config.num_hidden_layers,
        norm_epsilon=config.layer_norm_eps,
    )
    try:
        encoder = renamed_from_bert(weights, sizes.layers)
    except KeyError as error:
        raise ModelError(f"the weights of {start} lack {error}") from error
    heads = renamed_heads({**masked_word_weights, **weights})
    return Start(sizes, config.max_position_embeddings, tokenizer, encoder, heads, config.model_type == "roberta")


def _stored_weights(loader: Any, start: str) -> dict[str, Tensor]:
    """Leaves out what transformers fills with random numbers."""
    model, report = loader.from_pretrained(start, output_loading_info=True)
    return {name: weight.float() for name, weight in model.state_dict().items() if name not in report["missing_keys"]}


def pruned(start: Start, texts: Iterable[str], size: int, extra_tokens: Iterable[str]) -> Start:
    """Keeps the pieces that `texts` use most, and single characters so that any word can be spelled."""
    vocabulary = start.tokenizer.get_vocab()
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(set(start.tokenizer.encode(spaced(text), add_special_tokens=False).tokens))
    characters = (piece for piece in vocabulary if piece.isascii() and len(piece.removeprefix("##")) == 1)
    kept = sorted(
        {*SPECIALS, *characters, *(piece for piece, _ in counts.most_common(size))},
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
