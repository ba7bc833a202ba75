"""Numbers, characters and strings."""

import re

from tree_sitter import Node

from sapflow.features.translate.rules.code import Code, Precedence
from sapflow.features.translate.rules.nodes import text_of
from sapflow.features.translate.rules.types import NULL
from sapflow.features.translate.to_csharp.java_types import BOOLEAN, CHAR, DOUBLE, FLOAT, INT, LONG, STRING, wrapped

_ESCAPE = re.compile(r"\\(?:u+([0-9a-fA-F]{4})|([0-3][0-7]{2}|[0-7]{1,2})|(.))", re.DOTALL)
_MEANING = {"b": "\b", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "s": " ", "\n": ""}
_SPELLING = {"\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\0": "\\0", "\\": "\\\\"}


def _unescaped(text: str) -> str:
    def meaning(escape: re.Match[str]) -> str:
        unit, octal, letter = escape.groups()
        return chr(int(unit, 16)) if unit else chr(int(octal, 8)) if octal else _MEANING.get(letter, letter)

    return _ESCAPE.sub(meaning, text)


def escaped(value: str, quote: str = '"') -> str:
    def spelling(character: str) -> str:
        if character in _SPELLING or character == quote:
            return _SPELLING.get(character, f"\\{quote}")
        if character.isprintable():
            return character
        return f"\\u{ord(character):04X}" if ord(character) <= 0xFFFF else f"\\U{ord(character):08X}"

    return "".join(map(spelling, value))


def string(value: str) -> Code:
    return Code(f'"{escaped(value)}"', STRING, is_pure=True, constant=value)


def _text_block(text: str) -> Code:
    lines = re.split(r"\r\n?|\n", text[3:-3])[1:]
    margin = min(len(each) - len(each.lstrip()) for each in [*filter(str.strip, lines), lines[-1]])
    value = _unescaped("\n".join(each[margin:].rstrip() for each in lines))
    # A raw string would take its line ends from the file.
    parts = [string(each).text for each in re.findall(r"[^\n]*\n|[^\n]+", value)]
    return (
        string(value)._replace(text=" + ".join(parts), precedence=Precedence.SUM) if len(parts) > 1 else string(value)
    )


def _string(node: Node) -> Code:
    text = text_of(node)
    return _text_block(text) if text.startswith('"""') else string(_unescaped(text[1:-1]))


def _character(node: Node) -> Code:
    value = _unescaped(text_of(node)[1:-1])
    return Code("'" + escaped(value, "'") + "'", CHAR, is_pure=True, constant=ord(value[0]))


def _integer(node: Node) -> Code:
    text = text_of(node)
    kind, suffix = (LONG, "L") if text[-1] in "lL" else (INT, "")
    digits = text.rstrip("lL")
    is_octal = re.fullmatch(r"0[\d_]+", digits)
    value = int(digits.replace("_", ""), 8 if is_octal else 0)
    text, kept = (str(value) if is_octal else digits) + suffix, wrapped(value, kind)
    if node.type == "decimal_integer_literal" and not is_octal:
        return Code(text, kind, is_pure=True, constant=value)
    return Code(text if kept == value else f"unchecked(({kind.name}){text})", kind, is_pure=True, constant=kept)


def _fraction(node: Node) -> Code:
    text = text_of(node)
    kind, digits = FLOAT if text[-1] in "fF" else DOUBLE, text.rstrip("fFdD")
    if node.type.startswith("hex"):
        digits = repr(float.fromhex(digits.replace("_", "")))
    digits = re.sub(r"^\.", "0.", re.sub(r"\.(?!\d)", ".0", digits))
    suffix = "f" if kind == FLOAT else "" if re.search("[.eE]", digits) else ".0"
    return Code(digits + suffix, kind, is_pure=True, constant=float(digits.replace("_", "")))


def _word(node: Node) -> Code:
    if node.type == "null_literal":
        return Code("null", NULL, is_pure=True)
    return Code(node.type, BOOLEAN, is_pure=True, constant=node.type == "true")


LITERALS = {
    "string_literal": _string,
    "character_literal": _character,
    **{f"{base}_integer_literal": _integer for base in ("decimal", "hex", "octal", "binary")},
    **{f"{base}_floating_point_literal": _fraction for base in ("decimal", "hex")},
    **dict.fromkeys(("true", "false", "null_literal"), _word),
}
