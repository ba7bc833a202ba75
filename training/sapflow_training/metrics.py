"""The measures that the papers report, each from 0 to 100."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from sapflow.syntax.words import split_words

_ORDERS = range(1, 5)


def _grams(tokens: Sequence[str], order: int) -> Counter[tuple[str, ...]]:
    return Counter(tuple(tokens[start : start + order]) for start in range(len(tokens) - order + 1))


def summary_bleu(text: str, references: Sequence[str]) -> float:
    """The smoothed BLEU-4 of one sentence, which CODE-NN and CodeXGLUE's code-to-text task average."""
    written, *known = (re.findall(r"[^\W_]+|\S", each.lower()) for each in (text, *references))
    precision = 1.0
    for order in _ORDERS:
        allowed: Counter[tuple[str, ...]] = Counter()
        for each in known:
            allowed |= _grams(each, order)
        grams, smoothing = _grams(written, order), order > 1
        precision *= ((grams & allowed).total() + smoothing) / max(1, grams.total() + smoothing)
    brevity = min(0, 1 - (min(map(len, known)) + 1) / (len(written) + 1))
    return float(100 * precision**0.25 * math.exp(brevity))


def code_bleu(pairs: Iterable[tuple[str, str]]) -> float:
    """The smoothed corpus BLEU-4 of (output, reference) pairs on whitespace tokens, as for translation and repair."""
    split = [(text.split(), reference.split()) for text, reference in pairs]
    precision = 1.0
    for order in _ORDERS:
        matches = sum((_grams(text, order) & _grams(reference, order)).total() for text, reference in split)
        precision *= (matches + 1) / (sum(max(0, len(text) - order + 1) for text, _ in split) + 1)
    written, expected = (sum(len(pair[side]) for pair in split) for side in (0, 1))
    return float(100 * precision**0.25 * math.exp(min(0, 1 - expected / max(1, written))))


def exact_match(pairs: Iterable[tuple[str, str]]) -> float:
    """Of (output, reference) pairs. Spaces count, except at the ends."""
    return 100 * fmean(text.strip() == reference.strip() for text, reference in pairs)


def mean_reciprocal_rank(ranks: Iterable[int | None]) -> float:
    """Ranks count from 1, and None is an answer that was not found."""
    return 100 * fmean(1 / rank if rank else 0 for rank in ranks)


def precision_and_recall(right: int, found: int, true: int) -> dict[str, float]:
    return {
        "f1": 200 * right / (found + true or 1),
        "precision": 100 * right / (found or 1),
        "recall": 100 * right / (true or 1),
    }


def name_scores(pairs: Iterable[tuple[str, str]]) -> dict[str, float]:
    """Over the lower-case sub-tokens of all (suggested, real) names together."""
    right = found = true = 0
    for pair in pairs:
        suggested, real = (Counter(map(str.lower, split_words(name))) for name in pair)
        right, found, true = right + (suggested & real).total(), found + suggested.total(), true + real.total()
    return precision_and_recall(right, found, true)
