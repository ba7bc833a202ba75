"""Fine-tunes an exported encoder on the docs of one repository."""

import random
from itertools import groupby
from pathlib import Path

from sapflow.errors import SapflowError, SourceError
from sapflow.features.kinds import inside_workspace, is_test, is_vendored
from sapflow.settings import Settings
from sapflow.workspace.files import list_sources, read_bytes
from sapflow.workspace.keys import digest
from sapflow_training.corpus.mining import mine_file
from sapflow_training.corpus.pairs import Corpus, Pair

MIN_PAIRS = 100
_HELD_OUT_SHARE = 0.2


def corpus_of(root: Path, settings: Settings) -> Corpus:
    """Whole files are held out where they can be, since neighbours would give each other away."""
    by_code: dict[str, Pair] = {}
    for path in sorted(list_sources([root], settings.exclude).files):
        if not is_test(path, [root]) and not is_vendored(path, [root]):
            try:
                pairs = mine_file(root.name, inside_workspace(path, [root]), read_bytes(path))
                by_code.update((pair.code, pair) for pair in pairs)
            except SourceError:
                continue
    if len(by_code) < MIN_PAIRS:
        raise SapflowError(f"{root} has {len(by_code)} documented functions outside tests; adapting needs {MIN_PAIRS}")
    files = [list(pairs) for _, pairs in groupby(by_code.values(), lambda pair: pair.path)]
    random.Random(0).shuffle(files)
    ordered = [pair for pairs in files for pair in pairs]
    count = int(len(ordered) * _HELD_OUT_SHARE)
    return Corpus(ordered[count:], ordered[:count], digest(*map(str.encode, by_code)).hex()[:16])
