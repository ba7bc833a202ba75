"""From a place in a file to checked suggestions."""

import difflib
import math
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from sapflow.encoding.repair.method import Method
from sapflow.encoding.repair.surroundings import JavaFile, Surroundings
from sapflow.errors import SapflowError
from sapflow.features.repair.misfits import misfits
from sapflow.features.repair.scope import has_names_in_scope
from sapflow.features.repair.splicing import spliced
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Edit, Span, Text

if TYPE_CHECKING:
    from sapflow.inference.repairer import Repairer

MAX_TOKENS = 4_000
_MAX_WEIGHED, _MAX_SUGGESTIONS = 5, 3
# Once one fix is confident, others are listed if they have this share of its confidence.
_RUNNER_UP = 0.2
# Multiplies the odds of a fix that removes a mismatch of types, since that proves there was a bug.
_PROOF = 30


class Suggestion(NamedTuple):
    edit: Edit
    # The whole method after the edit.
    text: str
    confidence: float


def can_be_repaired(function: Function) -> bool:
    return function.language.name == "java" and function.has_body


def method_of(source: Source, function: Function) -> Function:
    """A lambda that a local variable names is repaired as part of its method."""
    around = reversed(source.functions_around(function.span.start))
    return next((each for each in around if each.node.type != "variable_declarator"), function)


def nothing_found(function: Function) -> str:
    return f"No confident fix for {function.name}. That does not show it to be right."


def suggest_fixes(
    source: Source, function: Function, repairer: "Repairer", threshold: float | None = None
) -> list[Suggestion]:
    """Best first; none unless the best is confident. `threshold` replaces the model's own."""
    # The method of an anonymous class is read with the one around it, whose variables it sees.
    outer = source.outermost_at(function.span.start)
    if not can_be_repaired(function):
        raise SapflowError("fixes are suggested only for Java methods with a body")
    if outer.is_broken:
        raise SapflowError(f"{outer.name} has a syntax error; fix that first")
    around = JavaFile(source).around(outer)
    method = Method(outer, around.fields)
    if len(method.tokens) > MAX_TOKENS:
        raise SapflowError(f"{outer.name} has more than {MAX_TOKENS:,} tokens")

    least = repairer.spec.threshold if threshold is None else threshold
    checked = _checked_fixes(source, function, method, around, repairer, least * _RUNNER_UP)
    found = sorted(islice(checked, _MAX_WEIGHED), key=lambda each: -each.confidence)[:_MAX_SUGGESTIONS]
    if not found or found[0].confidence < least:
        return []
    return [each for each in found if each.confidence >= found[0].confidence * _RUNNER_UP]


def _checked_fixes(
    source: Source, function: Function, method: Method, around: Surroundings, repairer: "Repairer", least: float
) -> Iterator[Suggestion]:
    """`method` is `function`, or the one around it. Candidates that cannot reach `least` are passed over."""
    whole, old_misfits = method.function.span, misfits(method, around)
    for edits, confidence in repairer.candidates(method, around):
        proven = _PROOF * confidence / (_PROOF * confidence + 1 - confidence)
        if (proven if old_misfits else confidence) < least:
            return
        if not (edit := spliced(method, edits, source.text.newline)):
            continue
        start, end = (whole.start + each for each in edit.span)
        # Other files depend on the signature.
        if not (function.body_start or 0) <= start <= end <= function.span.end:
            continue
        placed = Edit(Span(start, end), edit.text)
        code = _edited(source.text, whole, placed)
        changed = parse_function(source.language, code)
        if not changed or len(changed.source) != len(code.encode()):
            continue
        after = Method(changed, around.fields)
        if _is_in_scope(source, method, after, around) and (left := misfits(after, around)) <= old_misfits:
            # A right fix leaves a method that the model no longer questions.
            weight = math.sqrt(repairer.soundness(after, around))
            text = _edited(source.text, function.span, placed)
            yield Suggestion(placed, text, weight * (proven if left < old_misfits else confidence))


def _edited(text: Text, span: Span, edit: Edit) -> str:
    return text.string(Span(span.start, edit.span.start)) + edit.text + text.string(Span(edit.span.end, span.end))


def _is_in_scope(source: Source, before: Method, after: Method, around: Surroundings) -> bool:
    owners = before.function.owners
    names = {each.name for each in source.functions if each.owners == owners[: len(each.owners)]}
    return has_names_in_scope(before, after, around, [call for call in around.signatures if call[0] in names])


def unified_diff(path: str, text: Text, edit: Edit, mark: bytes = b"") -> str:
    """It has the file's line ends and byte order `mark`, so that `patch` can apply it."""
    versions = (mark + each.data for each in (text, text.replace(*edit)))
    before, after = ([line.decode() for line in each.splitlines(True)] for each in versions)
    lines = difflib.unified_diff(before, after, path, path, tofiledate="(generated)")
    return "".join(line if line[-1] in "\r\n" else f"{line}\n\\ No newline at end of file\n" for line in lines)
