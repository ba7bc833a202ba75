"""Turns edits of tokens into edits of text, leaving every other byte as it is."""

import re
from collections.abc import Sequence

from sapflow.encoding.repair.inputs import TokenEdit
from sapflow.encoding.repair.method import Method
from sapflow.syntax.text import Edit, Span

_TIGHT_AFTER = frozenset(("(", "[", ".", "!", "~", "@", "::", ""))
_TIGHT_BEFORE = frozenset((")", "[", "]", ".", ",", ";", "::", "++", "--", ""))
_SPACED_KEYWORDS = frozenset("if for while switch catch return synchronized throw case else assert".split())
_STATEMENT_ENDS = (";", "{", "}")
_BLANKS, _LINE_ENDS = b" \t", b"\r\n"
_REST_OF_LINE = re.compile(rb"[ \t]*(\r\n?|\n)?")


def _is_operand(text: str) -> bool:
    return text not in _SPACED_KEYWORDS and (text[-1:].isalnum() or text[-1:] in tuple("_$)]\"'"))


def _gap(before: str, left: str, right: str) -> str:
    is_sign = left in ("-", "+") and not _is_operand(before) and right[:1] != left
    is_call = right == "(" and _is_operand(left)
    return "" if left in _TIGHT_AFTER or right in _TIGHT_BEFORE or is_sign or is_call else " "


def _written(before: str, texts: Sequence[str]) -> str:
    padded = [before, *texts]
    return texts[0] + "".join(_gap(*padded[index : index + 3]) + text for index, text in enumerate(texts[1:]))


def _indentation(source: bytes, offset: int) -> bytes | None:
    """None unless only blanks stand before `offset` on its line."""
    head = source[:offset].rstrip(_BLANKS)
    return source[len(head) : offset] if head and head[-1] in _LINE_ENDS else None


def _deletion(method: Method, first: int, stop: int) -> Edit:
    source, texts = method.function.source, ["", "", *method.texts, ""]
    start, end = method.tokens[first].start, method.tokens[stop - 1].end
    rest = _REST_OF_LINE.match(source, end)
    assert rest
    blanks_start, starts_line = len(source[:start].rstrip(_BLANKS)), _indentation(source, start) is not None
    if rest[1]:
        return Edit(Span(blanks_start, rest.end() if starts_line else end), "")
    if starts_line:
        return Edit(Span(start, rest.end()), "")
    if blanks_start == start and rest.end() == end:
        return Edit(Span(start, end), " " * (source[start - 1 : start].isalnum() and source[end : end + 1].isalnum()))
    return Edit(Span(blanks_start, rest.end()), _gap(texts[first], texts[first + 1], texts[stop + 2]))


def _insertion(method: Method, index: int, texts: Sequence[str], newline: str) -> Edit:
    source, tokens = method.function.source, method.tokens
    far, before = ["", "", *method.texts][index : index + 2]
    written = _written(before, texts)
    continues = _is_operand(before) and not (texts[0][0].isalpha() or texts[0] == "!")
    if index == len(tokens) or continues:
        end = tokens[index - 1].end
        return Edit(Span(end, end), _gap(far, before, texts[0]) + written)
    start, indentation = tokens[index].start, _indentation(source, tokens[index].start)
    if texts[-1] in _STATEMENT_ENDS and indentation is not None:
        return Edit(Span(start, start), written + newline + indentation.decode())
    lead = _gap(far, before, texts[0]) if index and tokens[index - 1].end == start else ""
    return Edit(Span(start, start), lead + written + _gap([before, *texts][-2], texts[-1], tokens[index].text))


def _without_idle_parentheses(method: Method, edit: TokenEdit) -> list[TokenEdit]:
    """Taking the `!` from `if (!(a < b))` takes the inner parentheses too."""
    if not edit.texts and method.texts[edit.first : edit.stop] == ["!"]:
        negation = method.tokens[edit.first].up
        if negation.children[-1].kind == negation.up.kind == "parenthesized_expression":
            return [TokenEdit(edit.first, edit.stop + 1, ()), TokenEdit(negation.stop - 1, negation.stop, ())]
    return [edit]


def _text_edit(method: Method, edit: TokenEdit, newline: str) -> Edit:
    first, stop, texts = edit
    if first == stop:
        return _insertion(method, first, texts, newline)
    if not texts:
        return _deletion(method, first, stop)
    span = Span(method.tokens[first].start, method.tokens[stop - 1].end)
    return Edit(span, _written(method.texts[first - 1] if first else "", texts))


def _trimmed(method: Method, edit: TokenEdit) -> TokenEdit:
    """Without the tokens that it would only write again."""
    first, stop, texts = edit
    while texts and first < stop and texts[0] == method.texts[first]:
        first, texts = first + 1, texts[1:]
    while texts and first < stop and texts[-1] == method.texts[stop - 1]:
        stop, texts = stop - 1, texts[:-1]
    return TokenEdit(first, stop, texts)


def spliced(method: Method, edits: Sequence[TokenEdit], newline: str) -> Edit | None:
    """One edit of the method's source that makes them all. None if a comment would be lost."""
    if len(edits) == 1:
        edits = _without_idle_parentheses(method, _trimmed(method, edits[0]))
    changes = [_text_edit(method, each, newline) for each in edits]
    source, text, done = method.function.source, "", changes[0].span.start
    for (start, end), written in changes:
        if any(start < remark.end and remark.start < end for remark in method.function.remarks):
            return None
        text, done = text + source[done:start].decode(errors="replace") + written, max(done, end)
    return Edit(Span(changes[0].span.start, done), text)
