"""Code that is written with a translation where the target has no exact counterpart.

A helpers file is a series of members of one class, each under a line such as `// helper: split`.
They name imports and other helpers as templates do.
"""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from sapflow.errors import SettingsError
from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.templates import with_references

_HEADING = re.compile(r"^// helper: (\w+)\n", re.MULTILINE)


def read_helpers(paths: Iterable[Path]) -> dict[str, str]:
    helpers: dict[str, str] = {}
    for path in paths:
        _, *parts = _HEADING.split(path.read_text("utf-8-sig"))
        helpers.update(zip(parts[::2], map(str.strip, parts[1::2]), strict=True))
    return helpers


def needed_helpers(texts: Iterable[str], helpers: Mapping[str, str]) -> list[str]:
    """The code of those that `texts` use, directly or not, in the order of their files."""
    found: dict[str, str] = {}
    pending = list(texts)
    while pending:
        for kind, name in marks.MARK.findall(pending.pop()):
            if kind == marks.HELPER and name not in found:
                if name not in helpers:
                    raise SettingsError(f"a table uses the helper `{name}`, which no file defines")
                found[name] = with_references(helpers[name])
                pending.append(found[name])
    return [found[name] for name in helpers if name in found]
