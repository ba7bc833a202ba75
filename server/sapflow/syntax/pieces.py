"""Cuts a large file into runs of whole members, each of which can be parsed alone.

The cuts follow from the text and nothing else, so they do not depend on the order of typing. They go by indentation,
and may be wrong; then a piece does not parse.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

from sapflow.languages import Language

_MIN_BYTES, _AMPLE_BYTES, _MEMBERS_A_PIECE = 512, 8_000, 4
# No cut depends on more of the text after it.
_LOOKAHEAD_BYTES = 500
_MAX_UNCLOSED = 100

_STRING = rb""""(?:\\.|[^"\\\n])*+"|'(?:\\.|[^'\\\n])*+'"""
_ANY = rb".{0,20000}?"
_END_OF_LINE = rb"[ \t]*+(?:(?://|#)[^\n]*+)?\r?\n"
# A line that ends a member, or is a whole one.
_CLOSER = re.compile(rb"(?:\};?|end)%b|(?:[^\n]*;|[^\n{}]*+\{[^\n]*\})\r?\n" % _END_OF_LINE)
_GOES_ON = re.compile(rb"\s{0,400}+(?:(?:else|catch|finally|while)\b|[.,;(){?:=|&])")
_NO_CODE = re.compile(rb"\r?\n|\Z|/[/*]|\w[\w ]{0,40}:%b" % _END_OF_LINE)
_CONDITION = re.compile(rb"#[ \t]*(if|el|endif)")
_DEFINITION = re.compile(rb"@|(?:def|class|async def)\b")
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
    closer: bytes = b"};\n"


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
_BRACES = _layout(
    b"/`@", rb'%b|"""%b"""|`%b`|@"(?:[^"]|""){0,20000}+"' % (_COMMENTS, _ANY, _ANY), rb'/\*|"""|`|@"', _BRACED
)
_LAYOUTS = {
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
        b"",
    ),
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
        for end in self._member_ends(start):
            # Going by a member's content, an edit moves no cut but those next to it.
            is_chosen = crc32(data[member_start:end]) % _MEMBERS_A_PIECE == 0 or end - start > _AMPLE_BYTES
            if is_chosen and end - start > _MIN_BYTES and end + _LOOKAHEAD_BYTES < len(data):
                evidence = data[start : end + _LOOKAHEAD_BYTES] if self._unclosed == unclosed_before else None
                return Piece(before, data[start:end], tuple(self._levels), evidence)
            member_start = end
        return Piece(before, data[start:], (), None)

    def _member_ends(self, offset: int) -> Iterator[int]:
        data, is_python = self._data, self._family == "python"
        is_in_member = is_decorated = False
        while offset < len(data) and self._unclosed < _MAX_UNCLOSED:
            line = self._layout.line.match(data, offset)
            assert line
            start, code, offset = offset, line.end(1), line.end()
            self._unclosed += line["unclosed"] is not None
            if data.startswith(b"#", code):
                self._note_condition(start, code, offset)
                continue
            if _NO_CODE.match(data, code) and not (is_python and data[code : code + 1].isalpha()):
                continue
            indent, closes = code - start, data.startswith(b"end" if self._family == "ruby" else b"}", code)
            place = self._innermost()
            while is_python and indent <= (self._levels[place].indent or 0) and place:
                del self._levels[place]
                place -= 1
            level = self._levels[place]
            if closes and indent == level.indent and not (is_in_member and indent == level.member_indent):
                del self._levels[place]
                level, is_in_member = self._levels[self._innermost()], True
            elif level.member_indent is None or (level.indent or 0) < indent < level.member_indent:
                self._levels[place] = level._replace(member_indent=indent)
            if indent != (indent if level.member_indent is None else level.member_indent):
                continue
            if is_python and _DEFINITION.match(data, code):
                if level.member_indent is not None and not is_decorated:
                    yield start
                is_decorated = data.startswith(b"@", code)
            if header := self._layout.header.match(data, code):
                closer = b"});\n" if header.lastgroup == "call" else self._layout.closer
                self._levels.append(_Level(data[start : header.end()], closer, indent))
                offset, is_in_member = header.end(), False
            elif not is_python and _CLOSER.match(data, code):
                is_in_member = False
                if not _GOES_ON.match(data, offset):
                    yield offset
            else:
                is_in_member = True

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
