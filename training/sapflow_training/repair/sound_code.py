"""The Java methods that bugs are injected into. They are read with their files, which hold the fields' types."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from sapflow.encoding.repair.surroundings import JavaFile, Surroundings
from sapflow.errors import SourceError
from sapflow.languages import languages
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.workspace.files import decode
from sapflow_training.corpus.mining import is_generated, is_library_code
from sapflow_training.corpus.overlap import HeldOut, distinct_runs
from sapflow_training.corpus.repositories import Repository, ensure_clone, read_files

# One large project, or one large file, must not set the style.
_MAX_FILES_A_REPOSITORY, _METHODS_A_FILE = 2_500, 60
_MAX_FILE_BYTES, _MAX_METHOD_BYTES = 300_000, 5_000


class SoundCode(NamedTuple):
    train: list[bytes]
    valid: list[bytes]
    held_out: HeldOut
    repositories: list[str]

    def methods(self, data: bytes, order: random.Random) -> Iterator[tuple[Function, Surroundings]]:
        try:
            source = Source(languages()["java"], decode(data))
        except SourceError:
            return
        whole = [each for each in source.outermost_functions if each.has_body and not each.is_broken]
        # Getters and the like teach little.
        telling = [each for each in whole if each.source.count(b"\n") > 2 or order.random() < 0.3]
        if short := [each for each in telling if len(each.source) < _MAX_METHOD_BYTES]:
            file = JavaFile(source)
            for function in order.sample(short, min(len(short), _METHODS_A_FILE)):
                if not self.held_out.has_code(function.code.decode(errors="replace")):
                    yield function, file.around(function)


def read_sound_code(repositories: Sequence[Repository], clones: Path) -> SoundCode:
    splits: dict[str, list[bytes]] = {"train": [], "valid": [], "test": []}
    names = []
    for each in repositories:

        def is_wanted(path: str, is_test: bool = each.split == "test") -> bool:
            return path.endswith(".java") and (is_test or is_library_code(path))

        files = [data for _, data in read_files(ensure_clone(each, clones), each.commit, is_wanted)]
        files = [data for data in files if len(data) < _MAX_FILE_BYTES and not is_generated(data)]
        splits[each.split] += random.Random(0).sample(files, min(len(files), _MAX_FILES_A_REPOSITORY))
        names += [each.name] * (bool(files) and each.split == "train")
    held_out = HeldOut([distinct_runs(data.decode(errors="replace") for data in splits["test"])])
    return SoundCode(splits["train"], splits["valid"], held_out, names)
