"""The mistakes of types that one file proves. A suggestion must not add to them."""

from sapflow.encoding.repair.expressions import Expressions, wrapped
from sapflow.encoding.repair.method import Method, Part
from sapflow.encoding.repair.surroundings import Surroundings

_NUMBERS = "byte short char int long float double Byte Short Character Integer Long Float Double".split()
_FAMILIES = {**dict.fromkeys(_NUMBERS, "number"), "boolean": "truth", "Boolean": "truth", "String": "text"}
_OPERANDS = {
    **dict.fromkeys("- * / % < <= > >= << >> >>> ++ -- -= *= /= %=".split(), "number"),
    **dict.fromkeys(("&&", "||", "!"), "truth"),
}
_ANYTHING = "null this Object Number CharSequence Comparable Serializable Cloneable Constable ConstantDesc".split()


def _family(type_name: str) -> str:
    """Types of different families never suit each other. A type variable, or a base of several, is in none."""
    if type_name.endswith("]"):
        return "array"
    is_open = type_name in _ANYTHING or type_name == type_name.upper()
    return "" if is_open else _FAMILIES.get(type_name, "object")


def misfits(method: Method, around: Surroundings) -> int:
    types, count = Expressions(method, around), 0
    for part in method.parts():
        if (family := _family(types.type_of(part))) and not part.declares and part.role not in ("field", "name"):
            wanted = _wanted(wrapped(part), types)
            count += bool(wanted) and not wanted & {"", family}
    return count


def _wanted(part: Part, types: Expressions) -> set[str]:
    """The families that suit the place of `part`; none if that is not known."""
    parent = part.up
    operator = parent.operator or next((each.text for each in parent.children if each.text in ("++", "--")), "")
    if part.role == "array":
        return {"array"}
    if parent.kind == "throw_statement":
        return {"object"}
    if operator in _OPERANDS:
        return {_OPERANDS[operator]}
    is_unknown = (
        # Anything joins a string.
        operator in ("+", "+=")
        or parent.kind == "switch_expression"
        # The file's own signatures say nothing of another object's methods.
        or (parent.kind == "argument_list" and parent.up.child("object") is not None)
        or (parent.kind == "return_statement" and _is_nested(parent))
    )
    return set() if is_unknown else set(map(_family, types.wanted(part)[0]))


def _is_nested(statement: Part) -> bool:
    return any(each.kind in ("lambda_expression", "class_body") for each in statement.ancestors())
