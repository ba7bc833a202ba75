"""What a suggestion must not do: use a name that is not in scope, or add a mistake of types that the file proves."""

from collections import Counter
from collections.abc import Iterator

from sapflow.encoding.repair.expressions import TWINS, Expressions, word_of, wrapped
from sapflow.encoding.repair.method import Method, Part
from sapflow.encoding.repair.surroundings import Surroundings

_NUMBERS = "byte short char int long float double Byte Short Character Integer Long Float Double".split()
_FAMILIES = {**dict.fromkeys(_NUMBERS, "number"), "boolean": "truth", "Boolean": "truth", "String": "text"}
_OPERANDS = {
    **dict.fromkeys("- * / % < <= > >= << >> >>> ++ -- -= *= /= %=".split(), "number"),
    **dict.fromkeys(("&&", "||", "!"), "truth"),
}


def is_sound(before: Method, after: Method, around: Surroundings) -> bool:
    return _has_names_in_scope(before, after, around) and _misfits(after, around) <= _misfits(before, around)


def _is_bare_variable(token: Part) -> bool:
    return token.category == "VAR" and not token.declares and token.role != "field"


def _strangers(method: Method) -> Counter[str]:
    """The variables that the file does not declare where they are used, such as inherited fields."""
    return Counter(
        token.text
        for token in filter(_is_bare_variable, method.tokens)
        if token.text not in method.fields and all(each.name != token.text for each in method.locals_at(token.first))
    )


def _references(method: Method, around: Surroundings) -> Iterator[tuple[str, str]]:
    """Each member, call and type, with what it is looked up on."""
    types = Expressions(method, around)
    for token in method.tokens:
        if token.category == "TYPE" or ((token.category == "METHOD" or token.role == "field") and not token.variable):
            owner = token.up.child("object") if token.category != "TYPE" else None
            yield (types.type_of(owner) or word_of(owner)).removeprefix("this"), token.text


def _has_names_in_scope(before: Method, after: Method, around: Surroundings) -> bool:
    known, declared = _strangers(before), {each.name for each in before.locals}
    if any(name in declared or name not in known for name in _strangers(after) - known):
        return False
    references, written = set(_references(before, around)), Counter(after.texts) - Counter(before.texts)
    references |= {("", name) for name, _ in around.signatures}
    references |= {(owner, TWINS[name]) for owner, name in references if owner in ("String", "Math") and name in TWINS}
    for owner, name in set(_references(after, around)) - references:
        # A member may move to another variable, unless that is known to have no members.
        if name in written or (owner in _FAMILIES and owner.islower()):
            return False
    return True


def _family(type_name: str) -> str:
    """Types of different families never suit each other. Most classes are in none."""
    return "array" if type_name.endswith("]") else _FAMILIES.get(type_name, "")


def _misfits(method: Method, around: Surroundings) -> int:
    types, count = Expressions(method, around), 0
    for part in method.parts():
        if not (family := _family(types.type_of(part))) or part.declares or part.role in ("field", "name"):
            continue
        whole = wrapped(part)
        operator = whole.up.operator or next((each.text for each in whole.up.children if each.text in ("++", "--")), "")
        if whole.role == "array":
            wanted = {"array"}
        elif operator in _OPERANDS:
            wanted = {_OPERANDS[operator]}
        elif operator in ("+", "+=") or whole.up.kind == "argument_list" or whole.up.up.kind == "switch_expression":
            # Anything joins a string, and a call may have overloads in other files.
            continue
        else:
            wanted = set(map(_family, types.wanted(whole)[0])) if whole.up.kind != "switch_expression" else set()
        count += bool(wanted) and not wanted & {"", family}
    return count
