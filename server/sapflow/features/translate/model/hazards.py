"""Code that looks the same in both languages and behaves differently.

The model copies it, the copy passes the check and compiles, and the result is wrong. So it is not translated.
"""

import re
from collections.abc import Iterator

from tree_sitter import Node

from sapflow.syntax.effects import Effects
from sapflow.syntax.leaves import walk
from sapflow.syntax.outline import Function

# A method in lower case and why it differs; with a number, only for that many arguments.
_CALLS: dict[tuple[str, int | None], str] = {
    ("substring", 2): "Java takes an end where C# takes a length",
    ("split", None): "Java takes a regular expression and drops empty strings at the end",
    ("round", None): "the languages round halves differently",
    ("remove", None): "it may remove by index or by value",
    ("format", None): "the format strings differ",
    ("join", None): "the languages print elements differently",
    ("compareto", None): "C# compares strings by culture",
    ("insert", None): "the overloads differ",
    ("copy", None): "the overloads differ",
    ("range", None): "Java takes an end where C# takes a count",
    ("sort", 3): "Java takes an end where C# takes a length",
    ("fill", 4): "the arguments differ in order and meaning",
}
_JAVA_OCTAL = re.compile(r"0\d+[lL]?")
_VALUE_OPERANDS = (
    "null_literal",
    "boolean_literal",
    "character_literal",
    "integer_literal",
    "real_literal",
    "prefix_unary_expression",
)
_VALUE_TYPE = r"(?:int|long|short|char|bool|double|float)"


def hazard(function: Function) -> str | None:
    effects = Effects.of(function)
    for call in effects.calls:
        name = call.name.lower()
        # From the start, an end and a length are the same.
        if name == "substring" and call.arguments and effects.text(call.arguments[0].span) == "0":
            continue
        if call.receiver and (reason := _CALLS.get((name, len(call.arguments))) or _CALLS.get((name, None))):
            return f"`{call.name}` differs: {reason}"
    return next(_syntax_hazards(function), None)


def _syntax_hazards(function: Function) -> Iterator[str]:
    is_java, code = function.language.name == "java", function.code.decode()
    for node, _, leaf in walk(function):
        if leaf and leaf.text == "byte":
            yield "`byte` is signed in Java and unsigned in C#"
        elif leaf and is_java and _JAVA_OCTAL.fullmatch(leaf.text):
            yield "C# has no octal literals"
        elif (
            leaf
            and not is_java
            and leaf.text in ("==", "!=")
            and node.parent
            and not any(_is_value(each, code) for each in node.parent.named_children)
        ):
            yield f"`{leaf.text}` compares strings and boxed numbers by identity in Java"
        elif node.type.startswith("preproc"):
            yield "Java has no preprocessor"
        elif node.type in ("interpolated_string_expression", "verbatim_string_literal", "raw_string_literal"):
            yield "Java has no such string literal"


def _is_value(operand: Node, code: str) -> bool:
    """Whether it is surely a primitive or null, in which case `==` means the same in Java."""
    parts = operand.named_children
    if operand.type == "parenthesized_expression":
        return _is_value(parts[-1], code)
    if operand.type == "binary_expression":
        is_sum = any(each.type in ("+", "??") for each in operand.children)
        return not is_sum or all(_is_value(each, code) for each in parts)
    text = (operand.text or b"").decode()
    variable, indices = re.escape(text.partition("[")[0].strip()), text.count("[")
    declared = rf"\b{_VALUE_TYPE}\s*(?:\[\s*\]\s*){{{indices}}}(?:\w+[^;()]*,\s*)?{variable}\b"
    is_character = indices == 1 and re.search(rf"\b[sS]tring\s+{variable}\b", code)
    is_known = is_character or re.search(declared, code) or re.search(r"\.\s*(Length|Count)$", text)
    return operand.type in _VALUE_OPERANDS or bool(is_known)
