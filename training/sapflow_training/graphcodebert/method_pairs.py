"""Java and C# methods that say the same thing, and the vocabulary that covers them."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from sapflow.encoding.placeholders import Token, classify
from sapflow.features.translate.engine import TARGET_OF
from sapflow.features.translate.model.bare import bare_method
from sapflow.features.translate.model.check import Invariants, invariants
from sapflow.features.translate.rules.nodes import descendants
from sapflow.languages import languages
from sapflow.syntax.flow import Flow, data_flow
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function
from sapflow_training.corpus.pairs import read_rows

LANGUAGES = ("java", "csharp")
Library = Mapping[str, frozenset[str]]

# In Java the parentheses of `if (…)` make such a node too, and in C# they do not.
_HOLD_GROUPS = ("_expression", "return_statement", "declarator", "argument", "argument_list", "array_access")
_NAME = re.compile(r"[A-Za-z_]\w*")
_NAMES = tomllib.loads(Path(__file__).with_name("library_names.toml").read_text("utf-8"))
_OUTDATED_JAVA = re.compile(rf"\b(?:{'|'.join(_NAMES['outdated_java'])})\b")


class Row(Struct):
    java: str
    csharp: str
    # For a pair that teaches only one direction, the language that it was translated from.
    source: str = ""


class Method(NamedTuple):
    language: str
    tokens: list[Token]
    flow: Flow
    invariants: Invariants
    # How many expressions stand in parentheses, and how many statements there are.
    shape: tuple[int, int]


def read_methods(paths: Iterable[Path]) -> list[tuple[Function, Function]]:
    """Each source with its translation, where both parse. Of several translations of a source, the first is kept."""
    targets: dict[tuple[str, str], str] = {}
    for row in (row for path in paths for row in read_rows(path, Row)):
        java = _OUTDATED_JAVA.sub(lambda found: _NAMES["outdated_java"][found[0]], row.java)
        if row.source != "csharp":
            targets.setdefault(("java", java), row.csharp)
        if row.source != "java":
            targets.setdefault(("csharp", row.csharp), java)
    parsed = cache(parse_bare)
    pairs = ((parsed(language, code), parsed(TARGET_OF[language], each)) for (language, code), each in targets.items())
    return [(source, target) for source, target in pairs if source and target]


def parse_bare(language: str, code: str) -> Function | None:
    function = parse_function(languages()[language], code)
    return function and bare_method(function)


def analyse(function: Function, library: Library) -> Method:
    flow = data_flow(function)
    tokens = classify(function, flow, library[function.language.name])
    inner = (node for node in descendants(function.node) if node.type == "parenthesized_expression")
    groups = sum(bool(node.parent and node.parent.type.endswith(_HOLD_GROUPS)) for node in inner)
    return Method(
        function.language.name, tokens, flow, invariants(function, tokens, flow), (groups, function.code.count(b";"))
    )


def library_names(pairs: Sequence[tuple[Function, Function]], min_count: int) -> dict[str, frozenset[str]]:
    """For each language, the listed names that `pairs` use often enough to teach them."""
    library = {}
    for language in LANGUAGES:
        methods = (each for pair in pairs for each in pair if each.language.name == language)
        counts = Counter(name for each in methods for name in set(_NAME.findall(each.code.decode())))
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
