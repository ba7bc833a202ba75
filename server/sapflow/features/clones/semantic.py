"""Rewritten and translated functions, which only the encoder finds alike."""

import numpy as np

from sapflow.cancellation import check_cancelled
from sapflow.features.clones.copies import Copy, Match, Verdict
from sapflow.features.clones.finder import CloneFinder
from sapflow.features.clones.quiet import is_alike_by_design

_ROWS_A_PRODUCT, _MAX_NEIGHBOURS = 512, 3


def semantic_matches(finder: CloneFinder, leaders: list[Copy]) -> list[Match]:
    """The nearest few neighbours of each of `leaders` in any language, if they are near enough."""
    workspace, snapshot = finder.workspace, finder.snapshot
    everything = finder.leaders(snapshot.live_rows())
    pool = [each for each in everything if finder.is_reportable(each) and not is_alike_by_design(each, workspace.roots)]
    vectors = finder.vectors(pool)
    wanted = set(leaders)
    asked = [index for index, each in enumerate(pool) if each in wanted]
    matches = []
    for start in range(0, len(asked), _ROWS_A_PRODUCT):
        check_cancelled()
        some = asked[start : start + _ROWS_A_PRODUCT]
        for index, similarities in zip(some, (vectors[some] @ vectors.T).round(4), strict=True):
            near = np.flatnonzero(similarities >= workspace.settings.clones.semantic_similarity)
            nearest = near[np.argsort(-similarities[near], kind="stable")][: 4 * _MAX_NEIGHBOURS].tolist()
            for other in [each for each in nearest if not _are_relatives(pool[index], pool[each])][:_MAX_NEIGHBOURS]:
                matches.append(
                    Match(pool[index], pool[other], Verdict("semantic", min(0.99, float(similarities[other]))))
                )
    return matches


def _are_relatives(one: Copy, other: Copy) -> bool:
    """Overloads share a name and a doc, which says nothing about their code."""
    names = {(each.entry.path, each.entry.unit.qualified_name) for each in (one, other)}
    return len(names) == 1 or bool(one.shared_lines(other))
