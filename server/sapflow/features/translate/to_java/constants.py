"""Evaluates literals, constants and the values of enums."""

import operator
import re
from collections.abc import Callable

from tree_sitter import Node

from sapflow.features.translate.rules.code import UnsupportedError
from sapflow.features.translate.rules.declared import Member
from sapflow.features.translate.rules.nodes import text_of
from sapflow.features.translate.to_java.model import Scope, UserMember, UserType
from sapflow.features.translate.to_java.syntax import bare, name_of, operator_of, subnodes
from sapflow.features.translate.to_java.type_names import TypeNames

Constant = bool | int | float | str | None

_ESCAPE = re.compile(r"\\(?:u(\w{4})|U(\w{8})|x([0-9a-fA-F]{1,4})|(.))")
_ESCAPED = dict(zip("0abefnrtv", "\0\a\b\x1b\f\n\r\t\v", strict=True))
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "<<": lambda value, distance: value << (distance & 63),
    ">>": lambda value, distance: value >> (distance & 63),
}


def unescaped(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        return _ESCAPED.get(found[4], found[4]) if found[4] else chr(int(found[1] or found[2] or found[3], 16))

    return _ESCAPE.sub(character, text)


def raw_content(text: str) -> str:
    """What stands between the quotes of a raw string, less the indentation of its last line."""
    if len(lines := re.split(r"\r?\n", text)) == 1:
        return text
    return "\n".join(each.removeprefix(lines[-1]) if each.strip() else each[len(lines[-1]) :] for each in lines[1:-1])


def literal_value(node: Node) -> Constant:
    """A character's is its code."""
    text = text_of(node)
    match node.type:
        case "integer_literal":
            digits = text.rstrip("uUlL").replace("_", "")
            return int(digits, 0 if digits[1:2].isalpha() else 10)
        case "real_literal":
            return float(text.rstrip("fFdDmM").replace("_", ""))
        case "boolean_literal":
            return text == "true"
        case "character_literal":
            return ord(unescaped(text[1:-1])[0])
        case "string_literal":
            return unescaped(text[1:-1])
        case "verbatim_string_literal":
            return text[2:-1].replace('""', '"')
        case "raw_string_literal":
            return raw_content(text.strip('"'))
    return None


class Constants:
    def __init__(self, types: TypeNames) -> None:
        self._types = types
        self._values: dict[Member, Constant] = {}

    def of(self, member: Member) -> Constant:
        if member not in self._values and isinstance(member, UserMember):
            self._values[member] = None
            self._values[member] = self._computed(member)
        return self._values.get(member)

    def of_enum(self, declared: UserType) -> dict[UserMember, int]:
        values = {each: self.of(each) for each in declared.in_order}
        if not all(isinstance(each, int) for each in values.values()):
            raise UnsupportedError(f"the values of `{declared.simple_name}` cannot be worked out")
        return {member: int(value or 0) for member, value in values.items()}

    def _computed(self, member: UserMember) -> Constant:
        if member.role != "constant" and "const" not in member.modifiers:
            return None
        if member.initializer:
            return self._evaluated(member.initializer, member.scope)
        if not member.position or not member.scope.owner:
            return 0
        previous = self.of(member.scope.owner.in_order[member.position - 1])
        return previous + 1 if isinstance(previous, int) else None

    def _evaluated(self, node: Node, scope: Scope) -> Constant:
        node = bare(node)
        if node.type in ("identifier", "member_access_expression"):
            holder = self._types.known(subnodes(node)[0], scope) if node.type != "identifier" else None
            owners = [holder] if holder else [each.type for each in scope.owners]
            found = (each for owner in owners for each in self._types.project.members(owner, name_of(node)))
            return next((self.of(each.member) for each in found), None)
        if node.type not in ("binary_expression", "prefix_unary_expression"):
            return literal_value(node)
        values, sign = [self._evaluated(each, scope) for each in subnodes(node)], operator_of(node)
        match values:
            case [int(value)] if sign in "-~":
                return -value if sign == "-" else ~value
            case [int(left), int(right)] if sign in OPERATIONS:
                return OPERATIONS[sign](left, right)
        return None
