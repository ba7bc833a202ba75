"""Names for a function, judged from its body and written as its file writes names."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from sapflow.features.summaries.spelling import acronyms
from sapflow.languages import NameStyle
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.syntax.words import split_words

if TYPE_CHECKING:
    from sapflow.inference.summariser import Summariser

_MAX_NAMES = 5
_NAME = re.compile(r"(?P<prefix>[_#$]*)(?P<core>[^\W\d]\w*)(?P<suffix>[?!=]?)")
_STYLES: dict[NameStyle, re.Pattern[str]] = {
    "snake": re.compile(r"[a-z\d]+(?:_[a-z\d]+)+"),
    "camel": re.compile(r"[a-z][a-z\d]*[A-Z][A-Za-z\d]*"),
    "pascal": re.compile(r"[A-Z]+[a-z][A-Za-z\d]*"),
}


def can_be_renamed(function: Function) -> bool:
    is_fixed = function.name in (*function.owners[-1:], "constructor") or "operator" in function.node.type
    return function.has_body and not is_fixed and bool(_NAME.fullmatch(function.name))


def _style(source: Source, function: Function) -> NameStyle:
    """What most of the file's other functions have."""
    others = (each.name.strip("_#$?!=") for each in source.functions if each is not function and can_be_renamed(each))
    votes = Counter(style for name in others for style, pattern in _STYLES.items() if pattern.fullmatch(name))
    # The language's own style wins a tie.
    style = max(_STYLES, key=lambda each: (votes[each], each == source.language.name_style))
    if source.language.capitals_export and style != "snake":
        return "pascal" if function.name[0].isupper() else "camel"
    return style


def _styled(words: Sequence[str], style: NameStyle, capitals: Mapping[str, str]) -> str:
    if style == "snake":
        return re.sub(r"_(?=\d)", "", "_".join(words))
    first, *rest = (capitals.get(word, word.capitalize()) for word in words)
    return "".join((first if style == "pascal" else words[0], *rest))


def suggest_names(source: Source, function: Function, summariser: "Summariser") -> list[str]:
    """Best first. The model does not see the present name, so that name may come up too."""
    language, style = source.language, _style(source, function)
    own = _NAME.fullmatch(function.name)
    prefix, suffix = (own["prefix"], own["suffix"]) if own and not function.name.endswith("__") else ("", "")
    special = {"".join(split_words(each)).lower(): each for each in language.special_names if function.owners}
    capitals = acronyms(" ".join(each.name for each in source.functions if each is not function))
    taken = {each.name for each in source.functions if each.owners == function.owners and not language.has_overloads}
    taken = (taken - {function.name}) | language.keywords | set(function.owners[-1:])
    candidates = (
        special.get("".join(words)) or f"{prefix}{_styled(words, style, capitals)}{suffix}"
        for words in summariser.names(function)
        if len(set(words)) == len(words)
    )
    return [name for name in dict.fromkeys(candidates) if _NAME.fullmatch(name) and name not in taken][:_MAX_NAMES]
