"""Pairs for the translator that the rules make from methods in one language."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from sapflow.features.translate.engine import TARGET_OF, Engine
from sapflow.features.translate.rules.context import File
from sapflow.features.translate.rules.nodes import descendants
from sapflow.languages import languages
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text
from sapflow_training.graphcodebert.method_pairs import Row

_IMPORTS = {
    "java": "import java.util.*; import java.util.function.*; import java.util.stream.*;",
    "csharp": "using System; using System.Collections.Generic; using System.Linq; using System.Text;",
}
_MAX_CODE_CHARACTERS = 700
_USES_THE_LIBRARY = re.compile(
    r"(?:List|Map|Dictionary|Set|Queue|Stack) ?<|StringBuilder|\b[sS]tring\b(?s:.*)(?:charAt|\[ ?\w)"
)


def _braced(source: Source) -> Source:
    """The rules put every body in braces, and the model should not learn to add any."""
    edges = []
    for node in descendants(source.tree.root_node):
        for body in filter(None, map(node.child_by_field_name, ("body", "consequence", "alternative"))):
            is_else_if = body.type == "if_statement" and body == node.child_by_field_name("alternative")
            if body.type.endswith("_statement") and not is_else_if:
                edges += [(body.start_byte, b"{ "), (body.end_byte, b" }")]
    data = source.text.data
    for offset, brace in sorted(edges, reverse=True):
        data = data[:offset] + brace + data[offset:]
    return Source(source.language, Text(data)) if edges else source


def _translated(language: str, code: str) -> Row | None:
    """None if it has a gap, needs a helper, or is no longer one method."""
    source = Source(languages()[language], Text.of(f"{_IMPORTS[language]}\nclass Holder {{\n{code}\n}}"))
    if source.tree.root_node.has_error or len(source.functions) != 1:
        return None
    source = _braced(source)
    target, file = languages()[TARGET_OF[language]], File("Holder", source)
    text, gaps = Engine(target, [file]).alone(file)
    functions = Source(target, Text.of(text)).functions
    if gaps or len(functions) != 1 or "HolderHelpers" in text:
        return None
    return Row(
        **{language: source.functions[0].code.decode(), target.name: functions[0].code.decode()}, source=language
    )


def rule_pairs(language: str, methods: Sequence[str], count: int) -> Iterator[Row]:
    """Methods that use collections or characters come first, since that is where the languages differ most."""
    short = [each for each in methods if len(each) <= _MAX_CODE_CHARACTERS]
    ordered = sorted(random.Random(0).sample(short, len(short)), key=lambda each: not _USES_THE_LIBRARY.search(each))
    return islice(filter(None, (_translated(language, each) for each in ordered)), count)
