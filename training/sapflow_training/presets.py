"""`tiny` runs in the tests, and `small` makes the bundled models."""

from typing import Literal

from msgspec import Struct

from sapflow_training.layers import Sizes
from sapflow_training.loop import Recipe

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_TINY = Sizes(width=32, heads=2, feed_forward=64, layers=1)


class EncoderPreset(Struct, frozen=True, kw_only=True):
    # A Hugging Face name or folder, or the sizes of a model that starts from random weights.
    start: str | Sizes
    pooling: Literal["mean", "cls"]
    max_tokens: int
    max_comment_tokens: int
    max_nodes: int
    recipe: Recipe


class SummariserPreset(Struct, frozen=True, kw_only=True):
    start: str | Sizes
    decoder_layers: int
    max_vocabulary: int
    max_paths: int
    path_nodes: int
    node_width: int
    recipe: Recipe


class TranslatorPreset(Struct, frozen=True, kw_only=True):
    encoder: Sizes
    decoder: Sizes
    max_tokens: int
    max_nodes: int
    # How often translation must change a name before it counts as part of a library.
    min_name_count: int
    recipe: Recipe


def _tiny_recipe(steps: int) -> Recipe:
    return Recipe(
        batch_size=8,
        learning_rate=0,
        fresh_modules=("",),
        fresh_learning_rate=1e-2,
        steps=steps,
        warmup_steps=10,
    )


ENCODERS = {
    "tiny": EncoderPreset(
        start=_TINY,
        pooling="mean",
        max_tokens=64,
        max_comment_tokens=16,
        max_nodes=8,
        recipe=_tiny_recipe(60),
    ),
    "small": EncoderPreset(
        start=MINILM,
        pooling="mean",
        max_tokens=128,
        max_comment_tokens=40,
        max_nodes=16,
        recipe=Recipe(batch_size=96, learning_rate=1e-4, warmup_steps=40, minutes=55),
    ),
}
SUMMARISERS = {
    "tiny": SummariserPreset(
        start=_TINY,
        decoder_layers=1,
        max_vocabulary=2_000,
        max_paths=48,
        path_nodes=4,
        node_width=8,
        recipe=_tiny_recipe(300),
    ),
    "small": SummariserPreset(
        start=MINILM,
        decoder_layers=2,
        max_vocabulary=10_000,
        max_paths=96,
        path_nodes=8,
        node_width=32,
        recipe=Recipe(
            batch_size=48,
            learning_rate=2e-4,
            fresh_modules=("decoder.", "encoder.types", "encoder.levels", "encoder.projection"),
            fresh_learning_rate=1e-3,
            minutes=100,
        ),
    ),
}
TRANSLATORS = {
    "tiny": TranslatorPreset(
        encoder=_TINY, decoder=_TINY, max_tokens=64, max_nodes=8, min_name_count=1, recipe=_tiny_recipe(400)
    ),
    "small": TranslatorPreset(
        encoder=Sizes(width=192, heads=6, feed_forward=768, layers=4),
        decoder=Sizes(width=192, heads=6, feed_forward=768, layers=3),
        max_tokens=320,
        max_nodes=24,
        min_name_count=6,
        recipe=Recipe(batch_size=24, learning_rate=0, fresh_modules=("",), fresh_learning_rate=2e-3, minutes=70),
    ),
}
