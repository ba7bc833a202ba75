"""Rewritten and translated functions, which only the encoder finds alike."""

import numpy as np

from sapflow.cancellation import check_cancelled
from sapflow.features.clones.comparison import likeness
from sapflow.features.clones.copies import Copy, Match, Verdict
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.quiet import is_alike_by_design

_ROWS_A_PRODUCT, _MAX_CANDIDATES, _MAX_NEIGHBOURS = 512, 12, 3
_CHANCE_LIKENESS, _MAX_SUPPORT = 0.45, 0.3


def semantic_matches(finder: CloneFinder, leaders: list[Copy]) -> list[Match]:
    """The nearest few neighbours of each of `leaders` in any language, if they are near enough."""
    workspace, snapshot = finder.workspace, finder.snapshot
    everything = finder.leaders(snapshot.live_rows())
    pool = [each for each in everything if finder.is_reportable(each) and not is_alike_by_design(each, workspace.roots)]
    vectors = finder.vectors(pool)
    wanted, threshold = set(leaders), workspace.settings.clones.semantic_similarity
    asked = [index for index, each in enumerate(pool) if each in wanted]
    matches = []
    for start in range(0, len(asked), _ROWS_A_PRODUCT):
        check_cancelled()
        some = asked[start : start + _ROWS_A_PRODUCT]
        for index, similarities in zip(some, (vectors[some] @ vectors.T).round(4), strict=True):
            near = np.flatnonzero(similarities >= threshold - _MAX_SUPPORT)
            nearest = near[np.argsort(-similarities[near], kind="stable")][:_MAX_CANDIDATES].tolist()
            one, cosines = pool[index], {pool[each]: float(similarities[each]) for each in nearest}
            scores = {each: cosines[each] + _support(one, each) for each in cosines if not _are_relatives(one, each)}
            for other in sorted(scores, key=scores.__getitem__, reverse=True)[:_MAX_NEIGHBOURS]:
                if scores[other] >= threshold:
                    matches.append(Match(one, other, Verdict("semantic", min(0.99, cosines[other]))))
    return matches


def _support(one: Copy, other: Copy) -> float:
    """The encoder goes mostly by words, so shared syntax adds to its opinion. Neighbours share words anyway."""
    support = likeness(one.body, other.body) - _CHANCE_LIKENESS
    return min(support, 0) if one.entry.path == other.entry.path else min(max(support, 0), _MAX_SUPPORT)


def _are_relatives(one: Copy, other: Copy) -> bool:
    """Overloads share a name and a doc, which says nothing about their code."""
    names = {(each.entry.path, each.entry.unit.qualified_name) for each in (one, other)}
    return len(names) == 1 or bool(one.shared_lines(other))
