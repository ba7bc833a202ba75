"""A workspace, and what is asked about it."""

import os
import random
import re
import sysconfig
import tempfile
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from sapflow.features.kinds import is_test
from sapflow.syntax.words import split_words
from sapflow.workspace.files import list_sources, read_source

SAPFLOW = str(Path(sysconfig.get_path("scripts")) / "sapflow")
JSCPD = ("jscpd", "--skip-comments", "--similarity=0.6", "--silent")
_METHODS = 40
_DECLARATION = re.compile(r"^\s+[\w.<>\[\]]+ (\w+) = ", re.MULTILINE)


class Method(NamedTuple):
    path: Path
    file_text: str
    text: str
    name: str
    # Of its name.
    line: int
    column: int

    @property
    def place(self):
        return {"uri": self.path.as_uri(), "position": {"line": self.line, "character": self.column}}

    @property
    def variable(self):
        """The position of the first local that it declares, if there is one."""
        if found := _DECLARATION.search(self.text):
            before = self.file_text[: self.file_text.index(self.text) + found.start(1)]
            return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2])}
        return None


class Workload:
    def __init__(self, root, scratch, cache):
        self.root, self.scratch, self._cache = root, scratch, cache
        self.paths = sorted(list_sources([root], ()).files)

    @property
    def size(self):
        lines = sum(Path(each).read_bytes().count(b"\n") for each in self.paths)
        return f"{len(self.paths):,} files, {lines:,} lines"

    def environment(self, *, empty_cache=False):
        cache = tempfile.mkdtemp(dir=self.scratch) if empty_cache else self._cache
        return {**os.environ, "SAPFLOW_CACHE_DIR": str(cache)}

    def sources(self):
        """The Java files that are not tests, in a fixed random order."""
        paths = [each for each in self.paths if each.endswith(".java") and not is_test(each, [self.root])]
        return ((Path(each), read_source(each)) for each in random.Random(0).sample(paths, len(paths)))

    @cached_property
    def methods(self):
        """Without a doc, with 8 to 25 statements, and each from a file of its own."""
        found = []
        for path, source in self.sources():
            if fitting := [each for each in source.functions if not each.doc and 8 <= each.code.count(b";") <= 25]:
                place = source.text.position(fitting[0].name_span.start, "utf-16")
                text = source.text.data.decode()
                found.append(Method(path, text, fitting[0].source.decode(), fitting[0].name, *place))
            if len(found) == _METHODS:
                break
        return found

    @cached_property
    def queries(self):
        """The start of a doc's first sentence, or a name in words."""
        found = []
        for _, source in self.sources():
            for each in source.functions[:3]:
                found.append(" ".join((each.doc.split() or split_words(each.name))[:8]).lower())
            if len(found) >= 200:
                break
        return found
