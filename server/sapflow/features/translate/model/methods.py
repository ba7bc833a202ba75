"""Translates one method with the model, and withholds the result unless it passes the check."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from sapflow.encoding.placeholders import Token, classify
from sapflow.features.translate.model.check import first_difference, invariants
from sapflow.features.translate.model.hazards import hazard
from sapflow.features.translate.model.layout import lay_out
from sapflow.languages import Language
from sapflow.syntax.flow import Flow, data_flow
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function

if TYPE_CHECKING:
    from sapflow.inference.translator import Translator

Candidate = TypeVar("Candidate")

MIN_CONFIDENCE = 0.9
# For a model of text, which has no list of library names. In C# these are keywords.
_ALWAYS_KNOWN = ("String", "Object")
# One beam is usually enough, and several cost more.
_BEAMS = (1, 4)


class UntranslatedError(Exception):
    """The message says why."""


def translate_method(method: Function, target: Language, translator: "Translator") -> str:
    """`method` has no modifiers."""
    if reason := hazard(method):
        raise UntranslatedError(reason)
    flow, library = data_flow(method), translator.library.get
    tokens = classify(method, flow, library(method.language.name, _ALWAYS_KNOWN))
    expected = invariants(method, tokens, flow)
    # What was copied as the user's own name must not be read back as a library's.
    names = {*library(target.name, ())} - {_spelling(token, target).lstrip("@") for token in tokens if token.kind}
    reasons = []
    for text, confidence in _candidates(method, tokens, flow, target, translator):
        if (parsed := parse_function(target, text)) is None or len(parsed.source) < len(text.strip().encode()):
            reasons.append(f"the model's output is not valid {target.title}")
            continue
        new_flow = data_flow(parsed)
        if changed := first_difference(expected, invariants(parsed, classify(parsed, new_flow, names), new_flow)):
            reasons.append(f"the model's output changed the {changed}")
        elif confidence < MIN_CONFIDENCE:
            reasons.append("the model is not confident")
        else:
            return text
    raise UntranslatedError(next(iter(reasons), "the model gave no complete answer"))


def _candidates(
    method: Function, tokens: Sequence[Token], flow: Flow, target: Language, translator: "Translator"
) -> Iterator[tuple[str, float]]:
    for beams in _BEAMS:
        if not translator.spec.placeholders:
            yield from _unless_too_long(translator.texts(method, flow, target.name, beams))
            continue
        if unknown := [token.key for token in tokens if not token.kind and token.key not in translator.vocabulary]:
            raise UntranslatedError(f"the model does not know `{unknown[0]}`")
        candidates = translator.candidates(tokens, flow, method.language.name, target.name, beams)
        for written, confidence in _unless_too_long(candidates):
            keys = [word if isinstance(word, str) else word.key for word in written]
            words = [word if isinstance(word, str) else _spelling(word, target) for word in written]
            yield lay_out(method.source, tokens, keys, words), confidence


def _unless_too_long(candidates: list[Candidate] | None) -> list[Candidate]:
    if candidates is None:
        raise UntranslatedError("it is too long for the model")
    return candidates


def _spelling(token: Token, target: Language) -> str:
    name = token.leaf.text
    if token.kind == "method":
        name = (name[0].upper() if target.name == "csharp" else name[0].lower()) + name[1:]
    return escaped(name.removeprefix("@"), target) if token.kind in ("variable", "method", "type") else name


def escaped(name: str, target: Language) -> str:
    if name not in target.keywords:
        return name
    return f"@{name}" if target.name == "csharp" else f"{name}_"
