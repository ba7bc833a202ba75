"""New objects and arrays."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.calls import Argument, Call, described_call
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.declared import CONSTRUCTOR, Declared
from sapflow.features.translate.rules.nodes import child, children, descendants, enclosing, field, text_of
from sapflow.features.translate.rules.types import EXTENDS, SUPER, UNKNOWN, Type
from sapflow.features.translate.to_csharp.conversions import helper_call
from sapflow.features.translate.to_csharp.invocations import arguments_of, passed_text, resolved
from sapflow.features.translate.to_csharp.java_types import INT, OBJECT, present
from sapflow.features.translate.to_csharp.library_calls import library_code, with_self
from sapflow.features.translate.to_csharp.reader import with_dimensions
from sapflow.features.translate.to_csharp.references import instance_where
from sapflow.features.translate.to_csharp.spelling import is_standard
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import name_of

_BLIND_TO_ORDER = re.compile(
    r"get|getOrDefault|put|putIfAbsent|contains\w*|add|remove|size|isEmpty|clear|merge|compute\w*"
)
_WIDEST_INITIALIZER = 80


def constructor_call(state: State, kind: Type, arguments: Sequence[Argument], expected: Type = UNKNOWN) -> Call:
    """A table may borrow another's constructors, through the trait `like`."""
    model = Type(state.reader.trait(kind, "like") or kind.name, kind.arguments)
    candidates = state.project.members(model, CONSTRUCTOR)
    view = state.project.view_as(expected.bound, model.name) if model != kind else None
    if call := resolved(state, candidates, arguments, view or expected):
        return with_self(call, Type(kind.name, call.type.arguments))
    raise UnsupportedError(f"{described_call(state, f'new {kind}', arguments)} has no translation")


def hidden_arguments(state: State, declared: Declared, outer: Code | None = None) -> list[str]:
    """What an inner or local class is given before its own arguments."""
    texts = [each.text for each in state.captured.get(declared, {}).values()]
    if state.hierarchy.needs_outer(declared):
        texts.insert(
            0, (outer or instance_where(state, lambda each: declared.outer in state.hierarchy.lineage(each))).text
        )
    return texts


def _is_order_unseen(node: Node) -> bool:
    """Whether a new collection goes into a local or private variable that is only ever asked about single keys."""
    declarator = node.parent
    holder = declarator.parent if declarator and declarator.type == "variable_declarator" else None
    if not (declarator and holder and holder.parent) or not (
        holder.type == "local_variable_declaration" or "private" in text_of(holder).split()
    ):
        return False
    scope = holder.parent if holder.type == "local_variable_declaration" else enclosing(holder, ("program",)) or holder
    name = name_of(declarator).encode()
    for use in descendants(scope):
        if use.type == "identifier" and use.parent != declarator and use.text == name:
            call = use.parent.parent if use.parent and use.parent.type == "field_access" else use.parent
            is_receiver = call and call.type == "method_invocation"
            if not (call and is_receiver and _BLIND_TO_ORDER.fullmatch(name_of(call))):
                return False
    return True


def created(
    state: State,
    kind: Type,
    arguments: Sequence[Argument],
    expected: Type,
    node: Node | None = None,
    outer: Code | None = None,
) -> Code:
    declared = state.project.declared(kind)
    if not declared and not is_standard(kind):
        kind = (
            kind
            if kind.arguments or not (node and "<" in text_of(field(node, "type")))
            else Type(kind.name, expected.arguments)
        )
        return Code(f"new {state.spelled(kind)}({', '.join(each.code(state).text for each in arguments)})", kind)
    if substitute := state.reader.trait(kind, f"for_{expected.name}"):
        kind = Type(substitute, kind.arguments)
    call = constructor_call(state, _with_expected_arguments(state, kind, present(expected.bound)), arguments, expected)
    kind = Type(kind.name, call.type.arguments)
    if not declared or declared.is_library:
        use = "unordered" if node and "unordered" in call.member.forms and _is_order_unseen(node) else "value"
        return library_code(state, call, use)._replace(type=state.reader.settled(kind))
    listed = ", ".join((*hidden_arguments(state, declared, outer), *passed_text(state, call)))
    return Code(f"new {state.spelled(kind)}({listed})", kind)


def _with_expected_arguments(state: State, kind: Type, expected: Type) -> Type:
    """Fills the arguments that `kind` leaves out from the supertype that it is used as."""
    declared = state.project.declared(kind)
    view = state.project.view_as(declared.type, expected.name) if declared else None
    if not (declared and view):
        return kind
    pairs = zip(view.arguments, expected.arguments, strict=False)
    known = {name: each for name, each in pairs if each.is_complete and each.name not in (EXTENDS, SUPER)}
    own = zip(declared.parameters, kind.arguments, strict=False)
    return Type(kind.name, tuple(known.get(name, each) if each == UNKNOWN else each for name, each in own))


def _anonymous(state: State, node: Node, declared: Declared) -> Code:
    state.hoist(declared)
    above = state.hierarchy.superclass(declared)
    passed = (
        [each.code(state).text for each in arguments_of(node)] if above and not state.project.declared(above) else []
    )
    if above and state.project.declared(above):
        passed = [each.text for each in constructor_call(state, above, arguments_of(node)).arguments]
    return Code(
        f"new {state.spelled(declared.type)}({', '.join((*hidden_arguments(state, declared), *passed))})", declared.type
    )


def object_creation(state: State, node: Node, expected: Type) -> Code:
    if declared := state.reader.scopes.declared_by.get(node):
        return _anonymous(state, node, declared)
    written, first = field(node, "type"), children(node)[0]
    outer = state.expression(first) if node.children[0].type != "new" else None
    inner = state.reader.scopes.member_type(outer.type, text_of(written).partition("<")[0]) if outer else None
    kind = state.reader.completed(inner) if inner else state.reader.written(written)
    kind = Type(kind.name, tuple(each if each == UNKNOWN else state.reader.erased(each) for each in kind.arguments))
    return created(state, kind, arguments_of(node), expected, node, outer)


def enum_instance(state: State, node: Node, owner: Declared) -> Code:
    if declared := state.reader.scopes.declared_by.get(node):
        return _anonymous(state, node, declared)
    return Code(f"new({', '.join(passed_text(state, constructor_call(state, owner.type, arguments_of(node))))})")


def array_initializer(state: State, node: Node, expected: Type) -> Code:
    element = expected.arguments[0] if expected.is_array else UNKNOWN
    items = [state.value(each, element).within(Precedence.CONDITIONAL) for each in children(node)]
    head, listed = f"new {state.spelled(expected)}", ", ".join(items)
    if len(marks.plain(listed)) > _WIDEST_INITIALIZER and any(
        each.type.endswith(("initializer", "expression", "invocation")) for each in children(node)
    ):
        return Code(
            state.block(
                head, [marks.placed(each, f"{text},") for each, text in zip(children(node), items, strict=True)]
            ),
            expected,
        )
    return Code(f"{head} {{ {listed} }}" if items else f"{head} {{ }}", expected)


def new_array(state: State, kind: Type, sizes: Sequence[Code]) -> Code:
    if len(sizes) > 1:
        return Code(
            f"{marks.helper('NewArray')}<{state.spelled(kind)}>({', '.join(each.text for each in sizes)})",
            kind,
        )
    element, depth = kind.arguments[0], 0
    while element.is_array:
        element, depth = element.arguments[0], depth + 1
    is_negative = isinstance(sizes[0].constant, int) and sizes[0].constant < 0
    size = helper_call("AtRunTime", INT, sizes[0]) if is_negative else sizes[0]
    return Code(f"new {state.spelled(element)}[{size.text}]{'[]' * depth}", kind)


def array_creation(state: State, node: Node, expected: Type) -> Code:
    element = state.reader.written(field(node, "type"))
    kind = with_dimensions(
        element if state.reader.is_value(element) and element.name.islower() else state.reader.as_argument(element),
        node,
    )
    # Java has no arrays of generic types, and makes do with raw ones and casts.
    is_cast = bool(node.parent and node.parent.type == "cast_expression")
    if expected.is_array and expected.is_complete and (state.reader.erased(kind) != kind or is_cast):
        kind = expected
    kind = state.reader.erased(kind) if kind != OBJECT else kind
    if initializer := child(node, "array_initializer"):
        return array_initializer(state, initializer, kind)
    return new_array(state, kind, [state.value(children(each)[-1], INT) for each in children(node, "dimensions_expr")])
