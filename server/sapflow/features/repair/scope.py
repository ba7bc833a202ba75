"""A suggestion may use only the variables, members and types that are known to be there."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from sapflow.encoding.repair.expressions import TWINS, Expressions, word_of
from sapflow.encoding.repair.method import PATTERNS, Method, Part
from sapflow.encoding.repair.surroundings import Surroundings
from sapflow.syntax.flow import data_flow

_OF_EVERY_OBJECT = frozenset("equals hashCode toString getClass notify notifyAll wait".split())
_OF_ARRAYS = (("length", None), ("clone", 0))
_OF_STRINGS = frozenset(
    "charAt chars codePointAt codePoints compareTo compareToIgnoreCase concat contains contentEquals endsWith "
    "equalsIgnoreCase formatted getBytes getChars indexOf intern isBlank isEmpty lastIndexOf length lines matches "
    "regionMatches repeat replace replaceAll replaceFirst split startsWith strip subSequence substring toCharArray "
    "toLowerCase toUpperCase trim".split()
)


class Reference(NamedTuple):
    # The type that it is looked up on, or else the receiver's name. Empty for `this`, written or not.
    owner: str
    name: str
    # None unless it is called.
    arguments: int | None
    is_typed: bool = False


def references(method: Method, around: Surroundings) -> Iterator[Reference]:
    """Each member, call and type."""
    types = Expressions(method, around)
    for token in method.tokens:
        if token.category == "TYPE" or token.text in ("this", "super"):
            yield Reference("", token.text, None)
        elif (token.category == "METHOD" or token.role == "field") and not token.variable:
            receiver, listed = token.up.child("object"), token.up.child("arguments")
            declared = types.type_of(receiver).removeprefix("this")
            owner = declared or word_of(receiver).removeprefix("this")
            yield Reference(owner, token.text, len(listed.operands) if listed else None, bool(declared))


def has_names_in_scope(before: Method, after: Method, around: Surroundings, calls: Collection[tuple[str, int]]) -> bool:
    """`calls` has the name and the number of parameters of each method that needs no receiver here."""
    known, declared = _strangers(before), {each.name for each in before.locals}
    if any(name in declared or name not in known for name in _strangers(after) - known):
        return False
    if _unset_reads(after) > _unset_reads(before) or _final_writes(after) > _final_writes(before):
        return False
    used = set(references(before, around))
    there = used | {Reference("", name, count) for name, count in calls}
    there |= {each._replace(name=TWINS.get(each.name, each.name)) for each in used if each.owner in ("String", "Math")}
    if before.root.kind.endswith("_declaration") and "static" not in before.text_of(before.root.children[0]).split():
        there.add(Reference("", "this", None))
    members = {(each.name, each.arguments) for each in used if each.owner}
    return all(
        (each.name, each.arguments) in members and _may_have(each) for each in set(references(after, around)) - there
    )


def _may_have(moved: Reference) -> bool:
    """Whether a member may move to this receiver. Most classes are in other files, so theirs are not known."""
    if not moved.is_typed:
        return bool(moved.owner)
    if moved.owner.endswith("]"):
        return moved.name in _OF_EVERY_OBJECT or (moved.name, moved.arguments) in _OF_ARRAYS
    if moved.owner in ("String", "Object"):
        return moved.name in _OF_EVERY_OBJECT or (
            moved.owner == "String" and moved.name in _OF_STRINGS and moved.arguments is not None
        )
    return not moved.owner.islower()


def _strangers(method: Method) -> Counter[str]:
    """The variables that the file does not declare where they are used, such as inherited fields."""
    patterns = [each for each in method.tokens if each.declares and each.up.kind in PATTERNS]
    bound = {each.variable for each in patterns}

    def is_declared(use: Part) -> bool:
        return (
            use.text in method.fields
            or any(each.name == use.text and each not in bound for each in method.locals_at(use.first))
            or any(each.text == use.text and _has_matched(each, use.first) for each in patterns)
        )

    uses = (each for each in method.tokens if each.category == "VAR" and not each.declares and each.role != "field")
    return Counter(use.text for use in uses if not is_declared(use))


def _has_matched(name: Part, index: int) -> bool:
    """A pattern's variable exists only where its test is known to have held."""
    test = next((each for each in name.ancestors() if each.kind in ("instanceof_expression", "switch_label")), name)
    if test.kind == "switch_label":
        return name.first < index < test.up.stop
    holds = True
    while test.up.kind == "parenthesized_expression" or test.up.operator in ("!", "&&" if holds else "||"):
        if test.stop <= index < test.up.stop:
            return True
        holds, test = holds != (test.up.operator == "!"), test.up
    if test.role != "condition":
        return False
    owner = test.up
    branch = (owner.child("consequence") or owner.child("body")) if holds else owner.child("alternative")
    if branch:
        return branch.first <= index < branch.stop
    return not holds and owner.stop <= index < owner.up.stop


def _unset_reads(method: Method) -> int:
    return sum(each.is_local and each.reads and not each.definitions for each in data_flow(method.function))


def _final_writes(method: Method) -> int:
    """Of the locals and parameters that are final and have their value."""
    finals = set()
    for token in method.tokens:
        is_declarator = token.up.kind == "variable_declarator"
        if token.declares and (token.up.child("value") or not is_declarator):
            holder = token.up.up if is_declarator else token.up
            if "final" in method.texts[holder.first : token.first]:
                finals.add(token.variable)
    return sum(
        each.variable in finals
        and (each.up.kind, each.role) in (("assignment_expression", "left"), ("update_expression", ""))
        for each in method.tokens
    )
