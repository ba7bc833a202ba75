"""Clone pairs: F1 of the paper's pair classifier, or of an encoder's similarity with a threshold."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sapflow.errors import SapflowError
from sapflow.inference.encoder import Encoder
from sapflow.languages import languages
from sapflow_training.evaluation.data import Figures, drawn
from sapflow_training.evaluation.scored import Scored
from sapflow_training.evaluation.search import embed_code
from sapflow_training.graphcodebert.clone_pairs import Labelled, PairJudge, clone_scores, read_functions, read_labelled


def _similarities(encoder: Encoder, code: Mapping[str, str], pairs: Sequence[Labelled]) -> NDArray[np.float32]:
    names = sorted({name for pair in pairs for name in pair[:2]})
    vectors = embed_code(encoder, ((languages()["java"], code[name]) for name in names))
    of = dict(zip(names, vectors / np.linalg.norm(vectors, axis=1, keepdims=True), strict=True))
    return np.array([of[one] @ of[other] for one, other, _ in pairs])


def best_threshold(similarities: NDArray[np.float32], pairs: Sequence[Labelled]) -> float:
    """The least similarity that counts as a clone when F1 is highest."""
    thresholds, groups, counts = np.unique(-similarities, return_inverse=True, return_counts=True)
    right = np.bincount(groups, [pair.is_clone for pair in pairs]).cumsum()
    return -float(thresholds[np.argmax(right / (counts.cumsum() + right[-1]))])


def score_clone_pairs(model: Scored, functions: Path, test: Path, valid: Path | None, sample: int | None) -> Figures:
    code = read_functions(functions)
    pairs = drawn(read_labelled(test, code), sample)
    if model.task == "clone-pair":
        return clone_scores(PairJudge(model.checkpoint(), code).verdicts(pairs), pairs) | {"pairs": len(pairs)}
    if valid is None:
        raise SapflowError("an encoder has no pair head, so give --valid-pairs to choose its threshold on")
    tuning = drawn(read_labelled(valid, code), sample)
    similarities = _similarities(model.served(Encoder), code, [*tuning, *pairs])
    threshold = best_threshold(similarities[: len(tuning)], tuning)
    verdicts = (similarities[len(tuning) :] >= threshold).tolist()
    return clone_scores(verdicts, pairs) | {"threshold": threshold, "pairs": len(pairs)}
