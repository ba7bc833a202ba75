"""Puts each comment of the source into the translation, once, and keeps the source's blank lines."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.context import INDENT
from sapflow.features.translate.rules.doc_comments import to_javadoc, to_xml
from sapflow.features.translate.rules.nodes import children
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

_CODE = re.compile(rb"\S")
_LINE_END = re.compile(r"\r\n?|[\n\x85\u2028\u2029]")


class _Comment(NamedTuple):
    span: Span
    lines: list[str]
    # Where the next code starts.
    next_code: int


def comment_lines(text: str, is_for_java: bool) -> list[str]:
    """C# ends lines at more characters than Java does, and Java reads `\\u` as an escape even in a comment."""
    return _LINE_END.split(re.sub(r"(?<!\\)((?:\\\\)*\\)u", r"\1\\u", text) if is_for_java else text)


def _lines(text: str, column: int, is_for_java: bool) -> list[str]:
    first, *rest = comment_lines(text, is_for_java)
    if text.startswith("///" if is_for_java else "/**") and not text.startswith(("////", "/***", "/**/")):
        return (to_javadoc if is_for_java else to_xml)([first, *rest])
    if text.startswith("//"):
        return [first.rstrip(), *(each.strip() if "//" in each else f"// {each}" for each in rest)]
    return [first.rstrip(), *(re.sub(rf"^[ \t]{{0,{column}}}", "", each) for each in rest)]


def _comments(source: Source, within: Span, left_out: Sequence[Span]) -> list[_Comment]:
    data = source.text.data
    spans: list[Span] = []
    for span in source.outline.remarks:
        is_wanted = within.start <= span.start < within.end
        if is_wanted and not any(each.start <= span.start < each.end for each in left_out):
            continues = spans and all(data.startswith(b"///", each.start) for each in (spans[-1], span))
            if continues and not data[spans[-1].end : span.start].strip():
                spans[-1] = Span(spans[-1].start, span.end)
            else:
                spans.append(span)
    comments: list[_Comment] = []
    for span in reversed(spans):
        after = found.start() if (found := _CODE.search(data, span.end)) else len(data)
        next_code = comments[-1].next_code if comments and comments[-1].span.start == after else after
        lines = _lines(
            source.text.string(span).rstrip(), source.text.position(span.start).column, source.language.name == "csharp"
        )
        comments.append(_Comment(span, lines, next_code))
    return comments[::-1]


class _Places:
    """Which lines of the translation each translated node of the source starts and ends on."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.first: dict[Span, int] = {}
        self.last: dict[Span, int] = {}
        self.gaps: list[Span] = []
        for number, line in enumerate(lines):
            for kind, content in marks.MARK.findall(line):
                if kind in (marks.START, marks.END, marks.GAP):
                    span = Span(*map(int, content.split()[:2]))
                    if kind == marks.GAP:
                        self.gaps.append(span)
                    else:
                        (self.first if kind == marks.START else self.last).setdefault(span, number)
        self._spans = sorted(self.first, key=lambda span: (span.start, -span.end))
        self._ending = {span.end: span for span in reversed(self._spans)}

    def ending_at(self, offset: int) -> int | None:
        return self.last.get(self._ending[offset]) if offset in self._ending else None

    def around_and_after(self, offset: int) -> tuple[Span | None, Span | None]:
        index = bisect_left(self._spans, offset, key=lambda span: span.start)
        around = next((self._spans[at] for at in range(index - 1, -1, -1) if self._spans[at].end > offset), None)
        after = self._spans[index] if index < len(self._spans) else None
        return around, after if after and (not around or after.start < around.end) else None


def with_comments(source: Source, body: str, within: Span, moved: Sequence[Span]) -> tuple[list[str], list[str]]:
    """The comments that head the file, and the lines of `body` with the others in place."""
    data, lines = source.text.data, body.split("\n")
    places, heading = _Places(lines), []
    above: dict[int, list[str]] = defaultdict(list)
    code = (each for each in children(source.tree.root_node) if not each.type.startswith("preproc"))
    first_code = next((each.start_byte for each in code), len(data))

    def follows_blank(offset: int) -> bool:
        line = source.text.line_of(offset)
        before = data[source.text.line_span(line).start : offset]
        return line > 0 and not before.strip() and not source.text.string(source.text.line_span(line - 1)).strip()

    for span, text, next_code in _comments(source, within, [*places.gaps, *moved]):
        line_start = source.text.line_start(span.start)
        code_before = data[line_start : span.start].rstrip()
        ends = (places.ending_at(line_start + len(each)) for each in (code_before, code_before.rstrip(b",;")))
        trailed = next((each for each in ends if each is not None), None) if code_before.strip() else None
        around, after = places.around_and_after(span.start)
        if trailed is not None and marks.has_gap(lines[trailed]):
            above[trailed] += text
        elif trailed is not None and len(text) == 1:
            lines[trailed] += f" {text[0]}"
        elif span.start < first_code and not (around or (after and after.start <= first_code)):
            heading += text
        else:
            closed = places.ending_at(next_code + 1) if data.startswith(b"}", next_code) else None
            if closed is not None and marks.plain(lines[closed]).lstrip().startswith("}"):
                number, text = closed, [INDENT + each for each in text]
            else:
                beside = after or around
                number = places.first[beside] if beside else len(lines)
                # Nothing should part a brace from its heading.
                is_brace = 0 < number < len(lines) and marks.plain(lines[number]).strip() == "{"
                number -= is_brace and not marks.plain(lines[number - 1]).rstrip().endswith((";", "{", "}"))
            above[number] += [""] * follows_blank(span.start) + text
    spaced = {number for span, number in places.first.items() if follows_blank(span.start)}
    return heading, list(_merged(lines, above, spaced))


def _merged(lines: Sequence[str], above: dict[int, list[str]], spaced: set[int]) -> Iterator[str]:
    for number, line in enumerate(lines):
        margin = line[: len(line) - len(line.lstrip(" "))]
        yield from (margin + each for each in above.get(number, ()))
        if number in spaced and not above.get(number, [""])[-1].lstrip().startswith(("///", "*/", "/**")):
            yield ""
        yield line
    yield from above.get(len(lines), ())
