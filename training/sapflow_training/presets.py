"""`tiny` runs in the tests, `small` makes the bundled models, and `paper` has the published settings."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from sapflow_training.layers import Sizes
from sapflow_training.loop import Recipe

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
GRAPHCODEBERT, CODEBERT = "microsoft/graphcodebert-base", "microsoft/codebert-base"
_TINY = Sizes(width=32, heads=2, feed_forward=64, layers=1)


class EncoderPreset(Struct, frozen=True, kw_only=True):
    # A Hugging Face name or folder, or the sizes of a model that starts from random weights.
    start: str | Sizes
    max_tokens: int
    max_comment_tokens: int
    max_nodes: int
    recipe: Recipe
    max_repeats: int = 0
    dropout: float = 0.0
    # For search. `cls` is the paper's head: the pooler's output, compared by raw dot product.
    pooling: Literal["mean", "cls"] = "mean"
    # False draws the given pairs at random, as the paper does. Each task says what True adds.
    is_augmented: bool = True
    # For search, when it is also `start`: a sentence encoder whose English is distilled, and so not lost.
    teacher: str | None = None
    # The weight of that in the loss.
    distillation: float = 2.5


class TreePreset(Struct, frozen=True, kw_only=True):
    start: str | Sizes
    decoder_layers: int
    max_vocabulary: int
    max_paths: int
    path_nodes: int
    node_width: int
    recipe: Recipe
    pieces_per_path: int = 1
    # The levels that node positions tell apart. With 0, all nodes have the same position.
    height: int = 16
    max_sentence: int = 32
    # For a start that has none of its own.
    dropout: float = 0.0
    # For pre-training.
    max_code_tokens: int = 64
    mask_rate: float = 0.15
    # False gives paths their place in the source, lets the decoder copy, and prefers docs that the code bears out.
    is_as_published: bool = False


class TranslatorPreset(Struct, frozen=True, kw_only=True):
    # With placeholders, only the layers of a Hugging Face start are taken.
    start: str | Sizes
    decoder: Sizes
    max_tokens: int
    max_nodes: int
    # How often translation must change a name before it counts as part of a library.
    min_name_count: int
    recipe: Recipe
    # True writes text in the start's own vocabulary, with a decoder that cannot copy.
    is_as_published: bool = False


class RepairPreset(Struct, frozen=True, kw_only=True):
    # A model that predicts edits takes only the layers of a Hugging Face start.
    start: str | Sizes
    decoder: Sizes
    max_tokens: int
    recipe: Recipe
    # With 0 it is the paper's model, which reads variable nodes and writes the whole method.
    clue_rows: int
    max_nodes: int = 0
    # The share of batches that come from Bugs2Fix. The others hold injected bugs.
    commit_share: float = 0.2
    shuffled_together: int = 3_000
    threshold: float = 0.45


def _tiny_recipe(steps: int) -> Recipe:
    return Recipe(
        batch_size=8,
        learning_rate=0,
        fresh_modules=("",),
        fresh_learning_rate=1e-2,
        steps=steps,
        warmup_steps=10,
    )


def _published(
    batch_size: int, learning_rate: float, *, epochs: float | None = None, warmup_share: float = 0.0
) -> Recipe:
    """AdamW without weight decay, and a rate that falls in a straight line."""
    return Recipe(
        batch_size=batch_size,
        learning_rate=learning_rate,
        epochs=epochs,
        warmup_steps=1,
        warmup_share=warmup_share,
        decay_share=1 - warmup_share,
        weight_decay=0.0,
        second_moment=0.999,
    )


_TINY_ENCODER = EncoderPreset(start=_TINY, max_tokens=64, max_comment_tokens=16, max_nodes=8, recipe=_tiny_recipe(150))
_SMALL_ENCODER = EncoderPreset(
    start=MINILM,
    max_tokens=120,
    max_comment_tokens=48,
    max_nodes=10,
    max_repeats=2,
    # Word vectors stay as they are: it saves a fifth of the time, and queries use words that no doc does.
    recipe=Recipe(batch_size=128, learning_rate=1e-4, frozen_modules=("encoder.words.",), warmup_steps=40, minutes=85),
)
PRETRAINERS = {
    "tiny": _TINY_ENCODER,
    "small": replace(
        _SMALL_ENCODER,
        recipe=Recipe(
            batch_size=32,
            learning_rate=5e-5,
            fresh_modules=("transform.", "norm.", "output.bias"),
            fresh_learning_rate=2e-3,
            frozen_modules=("encoder.words.",),
            warmup_steps=20,
            minutes=30,
        ),
    ),
    "paper": EncoderPreset(
        start=CODEBERT,
        max_tokens=512,
        max_comment_tokens=128,
        max_nodes=128,
        dropout=0.1,
        recipe=replace(_published(32, 2e-4), batches_a_step=32, steps=200_000),
    ),
}
ENCODERS = {
    "tiny": _TINY_ENCODER,
    "small": replace(_SMALL_ENCODER, teacher=MINILM),
    "paper": EncoderPreset(
        start=GRAPHCODEBERT,
        max_tokens=256,
        max_comment_tokens=0,
        max_nodes=64,
        dropout=0.1,
        pooling="cls",
        is_augmented=False,
        recipe=_published(32, 2e-5, epochs=10),
    ),
}
CLONE_PAIRS = {
    "tiny": _TINY_ENCODER,
    "small": replace(
        _SMALL_ENCODER,
        max_tokens=192,
        max_nodes=12,
        max_repeats=0,
        max_comment_tokens=1,
        recipe=Recipe(
            batch_size=48,
            learning_rate=1e-4,
            fresh_modules=("hidden.", "output."),
            fresh_learning_rate=2e-3,
            frozen_modules=("encoder.words.",),
            warmup_steps=20,
            minutes=15,
        ),
    ),
    "paper": replace(
        ENCODERS["paper"], max_tokens=512, max_nodes=128, recipe=_published(16, 2e-5, epochs=1, warmup_share=0.2)
    ),
}
ADAPTING = replace(
    _SMALL_ENCODER,
    recipe=replace(_SMALL_ENCODER.recipe, batch_size=32, learning_rate=4e-5, warmup_steps=5, epochs=4, minutes=10),
)
SUMMARISERS = {
    "tiny": TreePreset(
        start=_TINY,
        decoder_layers=1,
        max_vocabulary=2_000,
        max_paths=48,
        path_nodes=4,
        node_width=8,
        recipe=_tiny_recipe(300),
    ),
    "small": TreePreset(
        start=MINILM,
        decoder_layers=2,
        max_vocabulary=10_000,
        max_paths=96,
        path_nodes=8,
        node_width=32,
        # Code is far enough from MiniLM's prose that its layers are best trained as fast as the new ones.
        recipe=Recipe(
            batch_size=24,
            batches_a_step=4,
            learning_rate=0,
            fresh_modules=("",),
            fresh_learning_rate=5e-4,
            warmup_steps=20,
            minutes=200,
        ),
    ),
    "paper": TreePreset(
        start=Sizes(width=1024, heads=8, feed_forward=4096, layers=6, dropout=0.1, activation="relu"),
        decoder_layers=6,
        max_vocabulary=32_000,
        max_paths=100,
        path_nodes=20,
        node_width=1024,
        pieces_per_path=3,
        height=20,
        max_code_tokens=200,
        is_as_published=True,
        recipe=replace(_published(32, 1e-5, epochs=10), batches_a_step=128, weight_decay=0.01),
    ),
}
TREE_PRETRAINERS = {
    **SUMMARISERS,
    "small": replace(SUMMARISERS["small"], recipe=replace(SUMMARISERS["small"].recipe, minutes=30)),
}
TRANSLATORS = {
    "tiny": TranslatorPreset(
        start=_TINY, decoder=_TINY, max_tokens=64, max_nodes=8, min_name_count=1, recipe=_tiny_recipe(400)
    ),
    "small": TranslatorPreset(
        start=Sizes(width=192, heads=6, feed_forward=768, layers=4),
        decoder=Sizes(width=192, heads=6, feed_forward=768, layers=3),
        max_tokens=320,
        max_nodes=24,
        min_name_count=6,
        recipe=Recipe(
            batch_size=16, batches_a_step=2, learning_rate=0, fresh_modules=("",), fresh_learning_rate=2e-3, minutes=60
        ),
    ),
    "paper": TranslatorPreset(
        start=GRAPHCODEBERT,
        decoder=Sizes(width=768, heads=12, feed_forward=2048, layers=6, dropout=0.1, activation="relu"),
        max_tokens=256,
        max_nodes=64,
        min_name_count=1,
        is_as_published=True,
        recipe=_published(32, 1e-4, epochs=100, warmup_share=0.1),
    ),
}
_NARROW = Sizes(width=128, heads=4, feed_forward=384, layers=3)
TEXT_TRANSLATORS = {
    **TRANSLATORS,
    "small": replace(
        TRANSLATORS["small"],
        start=_NARROW,
        decoder=_NARROW,
        max_tokens=256,
        max_nodes=8,
        recipe=Recipe(
            batch_size=16, batches_a_step=2, learning_rate=0, fresh_modules=("",), fresh_learning_rate=3e-3, steps=4_500
        ),
    ),
}
REPAIRERS = {
    "tiny": RepairPreset(
        start=_TINY, decoder=_TINY, max_tokens=64, clue_rows=1_024, shuffled_together=16, recipe=_tiny_recipe(200)
    ),
    "small": RepairPreset(
        start=replace(_NARROW, layers=4),
        decoder=replace(_NARROW, layers=1),
        max_tokens=168,
        clue_rows=40_000,
        recipe=Recipe(
            batch_size=16, batches_a_step=4, learning_rate=0, fresh_modules=("",), fresh_learning_rate=2e-3, minutes=58
        ),
    ),
    "paper": RepairPreset(
        start=GRAPHCODEBERT,
        decoder=TRANSLATORS["paper"].decoder,
        max_tokens=256,
        max_nodes=64,
        clue_rows=0,
        recipe=_published(32, 1e-4, epochs=50, warmup_share=0.1),
    ),
}
