"""From a score for every unit to the few that are shown."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.errors import SapflowError
from sapflow.features.kinds import is_generated, is_test, is_vendored, path_matcher
from sapflow.languages import Language, languages
from sapflow.workspace.snapshot import Entry, Snapshot
from sapflow.workspace.workspace import Workspace

Scores = NDArray[np.float32]

_SECONDARY_CODE_FACTOR = 0.8
_SHORTLIST = 200


class Hit(NamedTuple):
    entry: Entry
    score: float
    # The later part of a long function or type that matched best, else the entry itself.
    matched: Entry

    @property
    def name(self) -> str:
        return self.entry.unit.qualified_name


class Filters(NamedTuple):
    languages: frozenset[str] = frozenset()
    # In gitignore syntax, from the workspace folder.
    paths: tuple[str, ...] = ()

    @classmethod
    def of(cls, languages: Iterable[str], paths: Sequence[str]) -> "Filters":
        # Patterns that only exclude leave the rest in.
        everything = ["*"] if paths and all(each.startswith("!") for each in paths) else []
        return cls(
            frozenset(each.name for name in languages for each in _languages_called(name)), (*everything, *paths)
        )

    def test(self, roots: Sequence[Path]) -> Callable[[str, str], bool]:
        """Takes a path and the name of its language."""
        wanted, matches = self.languages, self.paths and path_matcher(self.paths, roots)

        def allows(path: str, language: str) -> bool:
            # Headers are parsed as C++, whoever they belong to.
            is_wanted = not wanted or language in wanted or ("c" in wanted and path[-2:] == ".h")
            return is_wanted and (not matches or matches(path))

        return allows


NO_FILTERS = Filters()


def allowed_rows(workspace: Workspace, snapshot: Snapshot, filters: Filters) -> NDArray[np.bool_]:
    allowed = snapshot.is_live.copy()
    if filters.languages or filters.paths:
        allows = filters.test(workspace.roots)
        for layer, first in snapshot.layers:
            for path, rows in layer.rows_of.items():
                if not allows(path, layer.files[path].language):
                    allowed[first + rows.start : first + rows.stop] = False
    return allowed


def _languages_called(name: str) -> list[Language]:
    """TypeScript brings TSX with it."""
    for each in languages().values():
        if name.lower().lstrip(".") in (
            each.name,
            each.title.lower(),
            *each.editor_ids,
            *(end[1:] for end in each.extensions),
        ):
            return [each, languages()["tsx"]] if each.name == "typescript" else [each]
    raise SapflowError(f"{name!r} is not a language that Sapflow reads; choose from {', '.join(languages())}")


def best_parts(snapshot: Snapshot, scores: Scores, handicap: float) -> tuple[Scores, NDArray[np.intp]]:
    """A long function scores as its best part does. Also returns, for each row, the row that was best."""
    best, origins = scores.copy(), np.arange(len(scores))
    for layer, first in snapshot.layers:
        parts, owners = (rows + first for rows in layer.parts)
        of_parts = scores[parts] - np.float32(handicap)
        np.maximum.at(best, owners, of_parts)
        wins = of_parts == best[owners]
        origins[owners[wins]] = parts[wins]
        best[parts] = -np.inf
    return best, origins


def top_hits(
    workspace: Workspace, snapshot: Snapshot, scores: Scores, origins: NDArray[np.intp], limit: int
) -> list[Hit]:
    """Only rows with a positive score count. Tests, generated and vendored code rank lower."""
    count, roots = min(len(scores), max(_SHORTLIST, limit)), workspace.roots
    shortlist = np.argpartition(-scores, count - 1)[:count]
    hits: list[Hit] = []
    for row in shortlist[np.argsort(-scores[shortlist])].tolist():
        entry, score = snapshot.entries[row], float(scores[row])
        if score <= 0 or (len(hits) >= limit and round(score, 4) < hits[limit - 1].score):
            break
        if is_test(entry.path, roots) or is_generated(entry, roots) or is_vendored(entry.path, roots):
            score *= _SECONDARY_CODE_FACTOR
        hits = _ranked([*hits, Hit(entry, round(score, 4), snapshot.entries[origins[row]])])
    return hits[:limit]


def _ranked(hits: Iterable[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: (-hit.score, hit.entry.path, hit.entry.unit.start))
