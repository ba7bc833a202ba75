"""Java and C# methods that say the same thing, and the vocabulary that covers them."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from sapflow.encoding.placeholders import Token, classify
from sapflow.features.translate.model.bare import bare_method
from sapflow.features.translate.model.check import Invariants, invariants
from sapflow.languages import languages
from sapflow.syntax.flow import Flow, data_flow
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function
from sapflow_training.corpus.pairs import read_rows

LANGUAGES = ("java", "csharp")
Library = Mapping[str, frozenset[str]]

_NAME = re.compile(r"[A-Za-z_]\w*")
_NAMES = tomllib.loads(Path(__file__).with_name("library_names.toml").read_text("utf-8"))


class Row(Struct):
    java: str
    csharp: str


class Method(NamedTuple):
    language: str
    tokens: list[Token]
    flow: Flow
    invariants: Invariants


def read_methods(paths: Iterable[Path]) -> list[tuple[Function, Function]]:
    """The distinct rows whose two sides parse."""
    rows = dict.fromkeys((row.java, row.csharp) for path in paths for row in read_rows(path, Row))
    pairs = ((parse_bare("java", java), parse_bare("csharp", csharp)) for java, csharp in rows)
    return [(java, csharp) for java, csharp in pairs if java and csharp]


def parse_bare(language: str, code: str) -> Function | None:
    function = parse_function(languages()[language], code)
    return function and bare_method(function)


def analyse(function: Function, library: Library) -> Method:
    flow = data_flow(function)
    tokens = classify(function, flow, library[function.language.name])
    return Method(function.language.name, tokens, flow, invariants(function, tokens, flow))


def library_names(pairs: Sequence[tuple[Function, Function]], min_count: int) -> dict[str, frozenset[str]]:
    """For each language, the listed names that `pairs` use often enough to teach them."""
    library = {}
    for side, language in enumerate(LANGUAGES):
        counts = Counter(name for pair in pairs for name in set(_NAME.findall(pair[side].code.decode())))
        library[language] = frozenset(name for name in _NAMES[language].split() if counts[name] >= min_count)
    return library


def has_rectangular_array(method: Method) -> bool:
    """Java's arrays of arrays must stay so in C#, since other methods see them too."""
    brackets = []
    for token in method.tokens:
        if token.key in ("(", "[", "{"):
            brackets.append(token.key)
        elif token.key in (")", "]", "}"):
            brackets.pop()
        elif token.key == "," and brackets[-1:] == ["["]:
            return True
    return False
