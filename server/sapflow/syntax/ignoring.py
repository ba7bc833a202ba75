"""The comments that silence clone warnings."""

import re

from msgspec import Struct

from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

MARKER = "sapflow: ignore-clone"
_MARKER = re.compile(rb"\bsapflow: ?ignore-clones?\b(-file\b)?")
# What may stand between a comment and the definition that it is meant for.
_ATTRIBUTES = re.compile(rb"(?:\s*(?:@|#?\[|template\s*<)[^\n]*\n)*")


class Ignored(Struct, frozen=True, array_like=True, gc=False):
    is_whole_file: bool = False
    # The line of code that each comment stands on, or else above.
    lines: tuple[int, ...] = ()


def find_ignored(source: Source) -> Ignored:
    text = source.text
    if b"ignore-clone" not in text.data:
        return Ignored()
    remarks, is_whole_file, lines = source.outline.remarks, False, []
    for index, remark in enumerate(remarks):
        if marker := _MARKER.search(text.data, *remark):
            is_whole_file |= bool(marker[1])
            line = text.line_of(remark.start)
            trails_code = text.data[text.line_start(remark.start) : remark.start].strip()
            lines.append(line if trails_code else text.line_of(_next_code(text.data, remarks[index:])))
    return Ignored(is_whole_file, tuple(lines))


def _next_code(data: bytes, remarks: list[Span]) -> int:
    end = remarks[0].end
    for remark in remarks[1:]:
        if data[end : remark.start].strip():
            break
        end = remark.end
    if attributes := _ATTRIBUTES.match(data, end):
        end = attributes.end()
    return len(data) - len(data[end:].lstrip())
