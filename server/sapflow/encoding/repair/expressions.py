"""Cheap readings of a Java expression: its type where the file tells it, its main word, and what its place asks for."""

from sapflow.encoding.repair.method import Method, Part, erased
from sapflow.encoding.repair.surroundings import Signature, Surroundings

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_TWINS = (("min", "max"), ("startsWith", "endsWith"), ("indexOf", "lastIndexOf"), ("toLowerCase", "toUpperCase"))
# Methods that people take for each other.
TWINS = {one: other for pair in _TWINS for one, other in (pair, pair[::-1])}
_LITERAL_TYPES = {"STRING": "String", "CHAR": "char", "INT": "int", "FLOAT": "double"}
_KEYWORD_TYPES = {"true": "boolean", "false": "boolean", "null": "null", "this": "this"}
_COMMON_RESULTS = {
    **dict.fromkeys(("length", "size", "indexOf", "lastIndexOf", "hashCode", "compareTo", "ordinal"), "int"),
    **dict.fromkeys(("equals", "isEmpty", "contains", "containsKey", "startsWith", "endsWith", "hasNext"), "boolean"),
    **dict.fromkeys(("toString", "substring", "trim", "toLowerCase", "toUpperCase"), "String"),
    "charAt": "char",
}
_MAX_DEPTH = 6


def bare(part: Part) -> Part:
    """Without the parentheses around it."""
    while part.kind == "parenthesized_expression" and len(part.children) == 3:
        part = part.children[1]
    return part


def wrapped(part: Part) -> Part:
    """With the parentheses around it."""
    while part.up.kind == "parenthesized_expression":
        part = part.up
    return part


def main_token(part: Part) -> Part:
    """A call's name, an operation's operator, a statement's expression's or else the first token."""
    while not part.text and part.children:
        part = bare(part)
        if part.children:
            part = part.child("operator") or part.child("name") or part.child("field") or part.children[0]
    return part


def word_of(part: Part | None) -> str:
    if part is None:
        return ""
    token = main_token(part)
    return token.category if token.category in ("STRING", "FLOAT") else token.text


class Expressions:
    def __init__(self, method: Method, around: Surroundings) -> None:
        self._method, self._signatures = method, around.signatures
        self.result = erased(method.text_of(method.root.child("type")))

    def signatures(self, call: Part) -> list[Signature]:
        arguments = call.child("arguments")
        name = word_of(call.child("name") or call.child("type") or call.child("constructor"))
        name = self._method.function.name if name == "this" else name
        return self._signatures.get((name, len(arguments.operands)), []) if arguments else []

    def type_of(self, part: Part | None, depth: int = 0) -> str:
        if part is None or depth > _MAX_DEPTH:
            return ""
        part = bare(part)
        if part.text:
            known = _LITERAL_TYPES.get(part.category) or _KEYWORD_TYPES.get(part.text, "")
            return part.variable.type if part.variable else known
        match part.kind:
            case "method_invocation":
                found = [] if part.child("object") else self.signatures(part)
                return found[0].result if found else _COMMON_RESULTS.get(word_of(part), "")
            case "field_access":
                return self.type_of(part.child("field")) or _COMMON_RESULTS.get(word_of(part), "")
            case "array_access":
                return self.type_of(part.children[0], depth + 1).removesuffix("[]")
            case "object_creation_expression" | "cast_expression":
                return erased(self._method.text_of(part.child("type")))
            case "instanceof_expression":
                return "boolean"
            case "binary_expression" | "unary_expression" | "update_expression":
                if part.operator in (*COMPARISONS, "&&", "||", "!"):
                    return "boolean"
                types = [self.type_of(each, depth + 1) for each in (part.children[-1], part.children[0])]
                return "String" if "String" in types else types[1] or types[0]
        return ""

    def wanted(self, part: Part) -> tuple[list[str], str]:
        """The types that would suit the place of `part`, and the name that goes with that place."""
        parent = part.up
        match parent.kind:
            case "argument_list" if part in (arguments := parent.operands):
                parameters = [each.parameters[arguments.index(part)] for each in self.signatures(parent.up)]
                name = parameters[0].name if parameters else word_of(parent.up.child("name"))
                return [each.type for each in parameters], name
            case "return_statement":
                return [self.result], self._method.function.name
            case "array_access" if part.role == "index":
                return ["int"], ""
            case "assignment_expression" | "variable_declarator" | "binary_expression":
                other = parent.children[-1] if part is parent.children[0] else parent.children[0]
                return [self.type_of(other)], word_of(other)
        return ["boolean"] if part.role == "condition" else [], ""
