"""Cuts a large file into runs of whole members, each of which can be parsed alone.

The cuts follow from the text and nothing else, so they do not depend on the order of typing. They go by indentation,
and may be wrong; then a piece does not parse.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from sapflow.languages import Language

_MIN_BYTES, _AMPLE_BYTES, _MEMBERS_A_PIECE = 512, 4_000, 4
# No cut depends on more of the text after it.
_LOOKAHEAD_BYTES = 500
# Past these the rest is one piece, since cutting it would take quadratic time.
_MAX_UNCLOSED = _MAX_LEVELS = 100
_TAB_WIDTH = 4

_STRING = rb""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_ANY = rb".{0,20000}?"
_END_OF_LINE = rb"[ \t]*+(?:(?://|#)[^\n]*+)?\r?\n"
# A line that ends a member, or is a whole one.
_CLOSER = re.compile(rb"(?:\};?|end)%b|(?:[^\n]*;|[^\n{}]*+\{[^\n]*\})\r?\n" % _END_OF_LINE)
_GOES_ON = re.compile(rb"\s{0,400}+(?:(?:else|catch|finally|while)\b|[.,;(){?:=|&])")
_NO_CODE = re.compile(rb"\r?\n|\Z|/[/*]|\w[\w ]{0,40}:%b" % _END_OF_LINE)
_CONDITION = re.compile(rb"#[ \t]*(if|el|endif)")
_DEFINITION = re.compile(rb"@|(?:def|class|async def)\b")
_BLOCK = re.compile(rb"@|(?:def|class|async|if|elif|else|for|while|try|except|finally|with|match)\b")
_NEXT_INDENT = re.compile(rb"(?:[ \t]*+\r?\n)*+([ \t]*+)\S")
_MODIFIERS = (
    rb"(?:(?:public|private|protected|internal|static|final|abstract|sealed|partial|readonly|unsafe|export|default"
    rb"|declare|inline|pub(?:\(\w+\))?) )*+"
)
_BRACED = _MODIFIERS + (
    rb"(?:(?:class|interface|record|namespace|impl|trait|mod)[\s<][^{};=]{0,400}"
    rb"|struct [^{};=(]{0,400}|extern \"C\" )\{"
)
_CALLBACK = rb"(?:(?:describe|context|suite)\([^\n]{0,200}?, ?|\()(?:function ?\([^()\n]*\)|\(\) =>) ?\{"


class _Layout(NamedTuple):
    # One line, together with the other lines of any comment or string that starts on it.
    line: re.Pattern[bytes]
    # The opening of something that holds members and is no function.
    header: re.Pattern[bytes]
    closer: bytes
    no_code: re.Pattern[bytes] = _NO_CODE


def _layout(marks: bytes, tokens: bytes, unclosed: bytes, header: bytes, closer: bytes = b"};\n") -> _Layout:
    """`marks` are the characters that can start one of `tokens`."""
    line = rb"([ \t]*+)(?:[^\n\"'\\%b]++|%b|(?P<unclosed>%b)[^\n]*+|%b|\\\r?\n|[^\n])*+\n?"
    return _Layout(
        re.compile(line % (marks, tokens, unclosed, _STRING), re.DOTALL),
        re.compile(rb"(?:%b)%b" % (header, _END_OF_LINE)),
        closer,
    )


_COMMENTS = rb"//[^\n]*+|/\*%b\*/" % _ANY
# Quotes that begin the line after a colon open a docstring, which shows that the ones before were never closed.
_TRIPLE = rb"%(q)b(?:(?!%(q)b|:\r?\n[ \t]++%(q)b\w).){0,20000}+%(q)b"
_QUOTED = rb'"""%b"""|`%b`|@"(?:[^"]|""){0,20000}+"|(?<=R)"(?P<tag>\w*)\(%b\)(?P=tag)"' % (_ANY, _ANY, _ANY)
_BRACES = _layout(b"/`@", rb"%b|%b" % (_COMMENTS, _QUOTED), rb'/\*|"""|`|@"|(?<=R)"\w*\(', _BRACED)
_LAYOUTS = {
    # Any string may span lines, but taking each so would let one half-typed quote change every later cut.
    "rust": _layout(
        b"/#",
        rb'%b|(?<=r)(?P<tag>#+)"%b"(?P=tag)|"\\?\r?\n(?:\\.|[^"\\]){0,20000}+"' % (_COMMENTS, _ANY),
        rb'/\*|(?<=r)#+"|"\\?(?=\r?\n)',
        _BRACED,
    ),
    "ecma": _layout(
        b"/`", rb"%b|`%b(?<!\\)`" % (_COMMENTS, _ANY), rb"/\*|`", rb"%b|(?P<call>%b)" % (_BRACED, _CALLBACK)
    ),
    "php": _layout(
        b"/<?#",
        rb"%b|#(?!\[)[^\n]*+|<<<['\"]?(?P<tag>\w+)%b\n[ \t]*(?P=tag)\b|\?>.*?(?:<\?|\Z)" % (_COMMENTS, _ANY),
        rb"/\*|<<<",
        _BRACED,
    ),
    "python": _layout(
        b"#",
        rb"#[^\n]*+|%b|%b" % (_TRIPLE % {b"q": b'"""'}, _TRIPLE % {b"q": b"'''"}),
        b"\"\"\"|'''",
        rb"class [^:]{0,400}:",
    )._replace(no_code=re.compile(rb"\r?\n|\Z")),
    "ruby": _layout(
        b"#<=_",
        rb"#[^\n]*+|<<[-~]['\"]?(?P<tag>\w+)%b\n[ \t]*(?P=tag)\b|(?<=\n)(?:=begin%b\n=end|__END__.*)" % (_ANY, _ANY),
        rb"<<[-~]|(?<=\n)=begin",
        rb"(?:class|module) [^;\n]{0,400}|(?:RSpec\.)?(?:describe|context) [^\n]{0,400} do",
        b"end\n",
    ),
}


class _Level(NamedTuple):
    """A class, a namespace or an `#if` that is open."""

    header: bytes
    closer: bytes
    # None for an `#if`.
    indent: int | None
    # None until the first member.
    member_indent: int | None = None


class _Line(NamedTuple):
    start: int
    # Where its indentation ends.
    code: int
    end: int
    indent: int


class Piece(NamedTuple):
    before: tuple[_Level, ...]
    code: bytes
    after: tuple[_Level, ...]
    # The text that decided where it ends, its own first; None if that reaches too far to be checked.
    evidence: bytes | None

    @property
    def opening(self) -> bytes:
        return b"".join(level.header for level in self.before)

    @property
    def closing(self) -> bytes:
        return b"".join(level.closer for level in reversed(self.after))


def cut(language: Language, data: bytes, earlier: Sequence[Piece] = ()) -> Iterator[Piece]:
    """An earlier revision's pieces only save time."""
    known, length = {}, 0
    for piece in earlier:
        known[length], length = piece, length + len(piece.code)
    cutter, start = _Cutter(language, data), 0
    levels: tuple[_Level, ...] = (_Level(b"", b"", -1, 0),)
    while start < len(data):
        for old in (known.get(start), known.get(start + length - len(data))):
            if old and old.evidence and old.before == levels and data.startswith(old.evidence, start):
                piece = old
                break
        else:
            piece = cutter.piece_at(start, levels)
        yield piece
        start, levels = start + len(piece.code), piece.after


class _Cutter:
    def __init__(self, language: Language, data: bytes) -> None:
        self._data, self._family = data, language.family
        self._layout = _LAYOUTS.get(language.family, _BRACES)
        self._unclosed = 0
        self._levels: list[_Level] = []

    def piece_at(self, start: int, before: tuple[_Level, ...]) -> Piece:
        data, unclosed_before, member_start = self._data, self._unclosed, start
        self._levels = list(before)
        if self._family == "php":
            self._levels[0] = before[0]._replace(header=b"<?php\n")
        for end in (self._definition_starts if self._family == "python" else self._member_ends)(start):
            # Going by a member's content, an edit moves no cut but those next to it.
            is_chosen = crc32(data[member_start:end]) % _MEMBERS_A_PIECE == 0 or end - start > _AMPLE_BYTES
            if is_chosen and end - start > _MIN_BYTES and end + _LOOKAHEAD_BYTES < len(data):
                evidence = data[start : end + _LOOKAHEAD_BYTES] if self._unclosed == unclosed_before else None
                return Piece(before, data[start:end], tuple(self._levels), evidence)
            member_start = end
        return Piece(before, data[start:], (), None)

    def _lines(self, offset: int) -> Iterator[_Line]:
        data = self._data
        while offset < len(data) and self._unclosed < _MAX_UNCLOSED and len(self._levels) < _MAX_LEVELS:
            line = self._layout.line.match(data, offset)
            assert line
            start, code, offset = offset, line.end(1), line.end()
            self._unclosed += line["unclosed"] is not None
            if data.startswith(b"#", code):
                self._note_condition(start, code, offset)
            elif not self._layout.no_code.match(data, code):
                yield _Line(start, code, offset, len(line[1].expandtabs(_TAB_WIDTH)))

    def _definition_starts(self, offset: int) -> Iterator[int]:
        """For Python, where nothing marks an end."""
        data, levels, is_decorated = self._data, self._levels, False
        for start, code, _, indent in self._lines(offset):
            # Any other line that stands too far left is inside brackets, or half typed.
            while len(levels) > 1 and indent <= (levels[-1].indent or 0) and _BLOCK.match(data, code):
                levels.pop()
            member_indent = levels[-1].member_indent
            if member_indent is None:
                levels[-1] = levels[-1]._replace(member_indent=indent)
            if member_indent in (None, indent) and _DEFINITION.match(data, code):
                if member_indent is not None and not is_decorated:
                    yield start
                is_decorated = data.startswith(b"@", code)
                if header := self._layout.header.match(data, code):
                    levels.append(_Level(data[start : header.end()], b"", indent))

    def _member_ends(self, offset: int) -> Iterator[int]:
        data, levels, closer = self._data, self._levels, b"end" if self._family == "ruby" else b"}"
        # The indentation of the member that is being read, and whether it has opened its body.
        member: int | None = None
        is_open, header_end = False, 0
        for start, code, end, indent in self._lines(offset):
            if start < header_end or (member is not None and indent > member):
                continue
            closes, level = data.startswith(closer, code), levels[place := self._innermost()]
            if closes and indent == level.indent != member and self._next_indent(end) <= indent:
                del levels[place]
                member = indent
            elif member is None:
                if level.member_indent is None:
                    levels[place] = level = level._replace(member_indent=indent)
                member = level.member_indent if place and indent <= (level.indent or 0) else indent
            if indent != member and not (closes and (not place or indent > (level.indent or 0))):
                continue
            if not is_open and (header := self._layout.header.match(data, code)):
                ending = b"});\n" if header.lastgroup == "call" else self._layout.closer
                levels.append(_Level(data[start : header.end()], ending, indent))
                member, header_end = None, header.end()
            elif (closes or not is_open) and _CLOSER.match(data, code):
                member, is_open = None, False
                if not _GOES_ON.match(data, end):
                    yield end
            elif closes or b"{" in data[code:end]:
                is_open = data.rfind(b"{", code, end) > data.rfind(b"}", code, end)

    def _next_indent(self, offset: int) -> int:
        found = _NEXT_INDENT.match(self._data, offset, offset + _LOOKAHEAD_BYTES)
        return len(found[1].expandtabs(_TAB_WIDTH)) if found else 0

    def _innermost(self) -> int:
        place = len(self._levels) - 1
        while self._levels[place].indent is None:
            place -= 1
        return place

    def _note_condition(self, start: int, code: int, end: int) -> None:
        if self._family not in ("c", "csharp") or not (directive := _CONDITION.match(self._data, code)):
            return
        levels, line = self._levels, self._data[start:end]
        place = next((each for each in reversed(range(len(levels))) if levels[each].indent is None), None)
        if directive[1] == b"if":
            levels.append(_Level(line, b"#endif\n", None))
        elif place and directive[1] == b"el":
            levels[place] = levels[place]._replace(header=levels[place].header + line)
        elif place:
            del levels[place]
