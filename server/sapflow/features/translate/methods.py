"""Translates one method with the model, and withholds the result unless it passes the check."""

from typing import TYPE_CHECKING

from sapflow.encoding.placeholders import Token, classify
from sapflow.features.translate.check import first_difference, invariants
from sapflow.features.translate.hazards import hazard
from sapflow.features.translate.layout import lay_out
from sapflow.languages import Language
from sapflow.syntax.flow import data_flow
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function

if TYPE_CHECKING:
    from sapflow.inference.translator import Translator

MIN_CONFIDENCE = 0.9
# One beam is usually enough, and several cost more.
_BEAMS = (1, 4)


class UntranslatedError(Exception):
    """The message says why."""


def translate_method(method: Function, target: Language, translator: "Translator") -> str:
    """`method` has no modifiers."""
    if reason := hazard(method):
        raise UntranslatedError(reason)
    flow = data_flow(method)
    tokens = classify(method, flow, translator.library[method.language.name])
    if unknown := next(
        (token.key for token in tokens if not token.kind and token.key not in translator.vocabulary), None
    ):
        raise UntranslatedError(f"the model does not know `{unknown}`")
    expected = invariants(method, tokens, flow)
    # What was copied as the user's own name must not be read back as a library's.
    library = translator.library[target.name] - {_spelling(token, target).lstrip("@") for token in tokens if token.kind}
    reasons = []
    for beams in _BEAMS:
        candidates = translator.candidates(tokens, flow, method.language.name, target.name, beams)
        if candidates is None:
            raise UntranslatedError("it is too long for the model")
        for written, confidence in candidates:
            words = [word if isinstance(word, str) else _spelling(word, target) for word in written]
            text = lay_out(
                method.source,
                tokens,
                [word if isinstance(word, str) else word.key for word in written],
                words,
            )
            if (parsed := parse_function(target, text)) is None or len(parsed.source) < len(text.strip().encode()):
                reasons.append(f"the model's output is not valid {target.title}")
                continue
            new_flow = data_flow(parsed)
            if changed := first_difference(expected, invariants(parsed, classify(parsed, new_flow, library), new_flow)):
                reasons.append(f"the model's output changed the {changed}")
            elif confidence < MIN_CONFIDENCE:
                reasons.append("the model is not confident")
            else:
                return text
    raise UntranslatedError(next(iter(reasons), "the model gave no complete answer"))


def _spelling(token: Token, target: Language) -> str:
    name = token.leaf.text
    if token.kind == "method":
        name = (name[0].upper() if target.name == "csharp" else name[0].lower()) + name[1:]
    return escaped(name.removeprefix("@"), target) if token.kind in ("variable", "method", "type") else name


def escaped(name: str, target: Language) -> str:
    if name not in target.keywords:
        return name
    return f"@{name}" if target.name == "csharp" else f"{name}_"
