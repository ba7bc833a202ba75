"""The edit that gives a function a doc comment."""

import re
from collections.abc import Iterator

from sapflow.features.facts import gives_a_result, thrown_by
from sapflow.syntax.analysis import Analysis
from sapflow.syntax.outline import Function
from sapflow.syntax.source import Source
from sapflow.syntax.text import Edit, Span, Text

# Stands where the model has no sentence that it can vouch for.
BLANK_SENTENCE = "TODO: Say what this does."
_INDENT = re.compile(rb"[ \t]*")
_FIRST_INDENT = re.compile(rb":[\r\n]+([ \t]+)")
_LEAD_IN = re.compile(rb"(?!\s)[^\n{};(,>]*\Z")


def _lines(function: Function, sentence: str) -> list[str]:
    style, analysis = function.language.doc_style, Analysis(function)
    tags = [style.parameter.format(each.name) for each in analysis.parameters if style.parameter]
    tags += [style.result] if style.result and gives_a_result(analysis) else []
    tags += [style.thrown.format(each) for each in thrown_by(analysis) if style.thrown]
    if style.short and not tags:
        return [style.short.format(sentence)]
    inner = [*style.summary.format(sentence).split("\n"), *[""] * bool(tags and style.closer), *tags]
    return list(filter(None, (style.opener, *((style.prefix + line).rstrip() for line in inner), style.closer)))


def _indent(text: Text, offset: int) -> str:
    return _INDENT.findall(text.data, text.line_start(offset), offset)[0].decode()  # type: ignore[no-any-return]


def _above(source: Source, function: Function, lines: list[str]) -> Iterator[Edit]:
    """Above its decorators and attributes, or else on the spot if it shares its line with other code."""
    text, start = source.text, function.span.start
    for preamble in reversed(source.outline.preambles):
        if preamble.start < start and not text.data[preamble.end : text.line_start(start)].strip():
            start = preamble.start
    indent, edge = _indent(text, start), text.line_start(start)
    comment = "".join(f"{indent}{line}{text.newline}" for line in lines)
    yield Edit(Span(edge, edge), comment)
    lead_in = _LEAD_IN.search(text.data, edge, start)
    for offset in (lead_in.start() if lead_in else start, start):
        code_end = edge + len(text.data[edge:offset].rstrip())
        yield Edit(Span(code_end, offset), f"{text.newline}{comment}{indent}")


def _inside(source: Source, function: Function, lines: list[str]) -> Iterator[Edit]:
    text, body = source.text, function.body_start or 0
    colon = max((each.end_byte for each in function.node.children if each.type == ":"), default=body)
    header_end = text.line_span(text.line_of(colon)).end
    if header_end < body:
        yield Edit(Span(header_end, header_end), f"{text.newline}{_indent(text, body)}{lines[0]}")
    else:
        step = found[1].decode() if (found := _FIRST_INDENT.search(text.data)) else "    "
        new_line = text.newline + _indent(text, function.span.start) + step
        yield Edit(Span(colon, body), f"{new_line}{lines[0]}{new_line}")


def doc_comment(source: Source, function: Function, sentence: str | None) -> Edit | None:
    """None if the function has a doc already, or there is no place where one would count as its own."""
    if function.raw_doc or function.is_broken:
        return None
    index, lines = source.functions.index(function), _lines(function, sentence or BLANK_SENTENCE)
    for edit in (_inside if function.language.doc_style.is_inside else _above)(source, function, lines):
        after = Source(source.language, source.text.replace(*edit), source)
        is_sound = after.has_error <= source.has_error
        if is_sound and len(after.functions) == len(source.functions) and after.functions[index].doc:
            return edit
    return None
