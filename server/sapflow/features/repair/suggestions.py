"""From a place in a file to checked suggestions."""

import difflib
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
_MAX_SUGGESTIONS = 3
# Once one fix is confident, others are listed if they have this share of its confidence.
_RUNNER_UP = 0.2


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

    found: list[Suggestion] = []
    least = repairer.spec.threshold if threshold is None else threshold
    for edits, confidence in repairer.candidates(method, around):
        if confidence < (found[0].confidence * _RUNNER_UP if found else least) or len(found) == _MAX_SUGGESTIONS:
            break
        if not (edit := spliced(method, edits, source.text.newline)):
            continue
        start, end = (outer.span.start + each for each in edit.span)
        # Other files depend on the signature.
        if not (function.body_start or 0) <= start <= end <= function.span.end:
            continue
        before, after = (source.text.string(Span(*each)) for each in ((outer.span.start, start), (end, outer.span.end)))
        changed = parse_function(source.language, before + edit.text + after)
        is_whole = changed and len(changed.source) == len((before + edit.text + after).encode())
        if changed and is_whole and _is_sound(source, method, Method(changed, around.fields), around):
            head, tail = Span(function.span.start, start), Span(end, function.span.end)
            text = source.text.string(head) + edit.text + source.text.string(tail)
            found.append(Suggestion(Edit(Span(start, end), edit.text), text, confidence))
    return found


def _is_sound(source: Source, before: Method, after: Method, around: Surroundings) -> bool:
    owners = before.function.owners
    names = {each.name for each in source.functions if each.owners == owners[: len(each.owners)]}
    calls = [call for call in around.signatures if call[0] in names]
    return has_names_in_scope(before, after, around, calls) and misfits(after, around) <= misfits(before, around)


def unified_diff(path: str, text: Text, edit: Edit, mark: bytes = b"") -> str:
    """It has the file's line ends and byte order `mark`, so that `patch` can apply it."""
    versions = (mark + each.data for each in (text, text.replace(*edit)))
    before, after = ([line.decode() for line in each.splitlines(True)] for each in versions)
    lines = difflib.unified_diff(before, after, path, path, tofiledate="(generated)")
    return "".join(line if line[-1] in "\r\n" else f"{line}\n\\ No newline at end of file\n" for line in lines)
