"""Statements, other than declarations, switches and `try`."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import child, children, enclosing, field, text_of
from sapflow.features.translate.rules.types import FUNCTION, UNKNOWN, Type
from sapflow.features.translate.to_csharp.conversions import exactly, helper_call, with_same_arguments
from sapflow.features.translate.to_csharp.flow import jumps_to
from sapflow.features.translate.to_csharp.invocations import effect
from sapflow.features.translate.to_csharp.java_types import BOOLEAN, BOX_OF, STRING, is_nullable, present, primitive
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.strings import shown
from sapflow.features.translate.to_csharp.switches import needs_statements, switch_into
from sapflow.features.translate.to_csharp.syntax import LOOPS, is_assigned, name_of, unwrapped
from sapflow.features.translate.to_csharp.variables import declarations, fitted, written_type


def block(state: State, node: Node) -> str:
    with state.scope():
        return state.block("", map(state.statement, children(node)))


def _body(state: State, node: Node, before: Sequence[str] = (), after: Sequence[str] = ()) -> str:
    """Always a block."""
    with state.scope():
        lines = list(map(state.statement, children(node) if node.type == "block" else [node] * node.is_named))
    if after and any(each.type == "local_variable_declaration" for each in children(node)):
        lines = [state.block("", lines)]
    text = state.block("", [*before, *lines, *after])
    return marks.placed(node, text) if node.type == "block" else text


def _label(node: Node, kind: str) -> str:
    """Java may use a label again later in the method, and C# may not."""
    name, holder = (
        text_of(children(node)[0]),
        enclosing(node, ("method_declaration", "constructor_declaration", "program")) or node,
    )
    earlier = len(re.findall(rb"\b%s\s*:" % name.encode(), (holder.text or b"")[: node.start_byte - holder.start_byte]))
    return f"{name}{'End' if kind == 'break_statement' else 'Next'}{earlier + 1 if earlier else ''}"


def _loop_body(state: State, loop: Node, before: Sequence[str] = ()) -> str:
    labelled = loop.parent if loop.parent and loop.parent.type == "labeled_statement" else None
    is_continued = labelled and jumps_to(loop, "continue_statement", text_of(children(labelled)[0]))
    after = [f"{_label(labelled, 'continue_statement')}: ;"] if labelled and is_continued else []
    return _body(state, field(loop, "body"), before, after)


def _test(state: State, node: Node) -> str:
    return state.value(unwrapped(field(node, "condition")), BOOLEAN).text


def if_statement(state: State, node: Node) -> str:
    parts: list[str] = []
    branch: Node | None = node
    while branch and branch.type == "if_statement":
        head = f"{'else ' * bool(parts)}if ({_test(state, branch)})"
        parts.append(f"{head}\n{_body(state, field(branch, 'consequence'))}")
        branch = branch.child_by_field_name("alternative")
    return "\n".join([*parts, *([f"else\n{_body(state, branch)}"] if branch else [])])


def while_statement(state: State, node: Node) -> str:
    return f"while ({_test(state, node)})\n{_loop_body(state, node)}"


def do_statement(state: State, node: Node) -> str:
    return f"do\n{_loop_body(state, node)}\nwhile ({_test(state, node)});"


def for_statement(state: State, node: Node) -> str:
    with state.scope():
        starts = node.children_by_field_name("init")
        declared = declarations(state, starts[0]) if starts and starts[0].type == "local_variable_declaration" else []
        is_inline = len(declared) == 1 and not declared[0].startswith("const ")
        start = declared[0] if is_inline else "" if declared else ", ".join(effect(state, each).text for each in starts)
        test = f" {_test(state, node)}" if node.child_by_field_name("condition") else ""
        steps = ", ".join(effect(state, each).text for each in node.children_by_field_name("update"))
        loop = f"for ({start};{test};{f' {steps}' if steps else ''})\n{_loop_body(state, node)}"
    return state.block("", [*(f"{each};" for each in declared), loop]) if declared and not is_inline else loop


def _items(state: State, node: Node) -> tuple[Code, Type]:
    value = field(node, "value")
    code = state.expression(value)
    view = (
        code.type
        if code.type.is_array
        else next((each for each in state.ancestors(code.type) if each.name == "Iterable"), None)
    )
    if view and not code.type.is_array:
        code = state.converted(code, view)
    # Replacing an item, or removing the last but one, ends a C# enumeration with an error, but not a Java one.
    name = re.escape(text_of(value).rpartition(".")[2])
    removes = re.search(rf"\b{name}\.remove\((?![^}}]*\b(?:break|return)\b)", text_of(field(node, "body")))
    if code.type.name in ("List", "ArrayList") and (removes or state.mentions(rf"\b{name}\.set\(|swap\({name},")):
        code = helper_call("ByIndex", code.type, code)
    return code, view.arguments[0].bound if view else UNKNOWN


def enhanced_for_statement(state: State, node: Node) -> str:
    (items, element), body = _items(state, node), field(node, "body")
    is_changed = is_assigned(name_of(node), body)
    kind = fitted(state, node, written_type(state, node, node), element, is_changed)
    with state.scope():
        name = state.declare(name_of(node), kind)
        spelled = (
            "var"
            if kind == UNKNOWN or (kind == element and kind.arguments and not is_nullable(kind))
            else state.spelled(kind)
        )
        item = Code(state.unused_name("item"), element, is_pure=True)
        is_converted = state.converted(item, kind).text != item.text and not primitive(present(element))
        if not (is_changed or is_converted or f"{name_of(node)}.setValue(" in text_of(body)):
            return f"foreach ({spelled} {name} in {items.text})\n{_loop_body(state, node)}"
        item = item._replace(text=state.new_name("item"))
        copy = f"{spelled} {name} = {state.converted(item, kind).text};"
        return f"foreach (var {item.text} in {items.text})\n{_loop_body(state, node, [copy])}"


def labeled_statement(state: State, node: Node) -> str:
    name, inner = children(node)[0], children(node)[-1]
    text = state.statement(inner)
    return f"{text}\n{_label(node, 'break_statement')}: ;" if jumps_to(node, "break_statement", text_of(name)) else text


def jump(_: State, node: Node) -> str:
    if not (label := child(node)):
        return text_of(node.children[0]) + ";"
    target = enclosing(node, ("labeled_statement",))
    while target and text_of(children(target)[0]) != text_of(label):
        target = enclosing(target, ("labeled_statement",))
    if target is None or (node.type == "continue_statement" and children(target)[-1].type not in LOOPS):
        raise UnsupportedError("the label of this jump is not on its statement")
    return f"goto {_label(target, node.type)};"


def _return(state: State, value: Node) -> str:
    result, returned = state.place.result, state.place.returned
    code = state.expression(value, result)
    if returned is None:
        return f"return {with_same_arguments(state, state.converted(code, result), result).text};"
    returned.append(result if code.type.name == FUNCTION else code.type)
    return f"return {exactly(state, code, result).text};"


def return_statement(state: State, node: Node) -> str:
    if not (value := child(node)):
        return "return;"
    if needs_statements(value):
        return switch_into(state, value, lambda each: _return(state, each), returns=True)
    return _return(state, value)


def yield_statement(state: State, node: Node) -> str:
    if not state.place.on_yield:
        raise UnsupportedError("this `yield` is outside a switch")
    return "\n".join(state.place.on_yield(children(node)[0]))


def expression_statement(state: State, node: Node) -> str:
    (value,) = children(node)
    if (
        value.type == "assignment_expression"
        and text_of(field(value, "operator")) == "="
        and needs_statements(field(value, "right"))
    ):
        target = state.expression(field(value, "left"))
        if target.is_pure:
            return switch_into(
                state,
                field(value, "right"),
                lambda each: f"{target.text} = {state.value(each, target.type).text};",
                returns=False,
            )
    return f"{effect(state, value).text};"


def throw_statement(state: State, node: Node) -> str:
    (value,) = children(node)
    clause = enclosing(node, ("catch_clause", "lambda_expression", "finally_clause", "class_body"))
    if clause and clause.type == "catch_clause" and name_of(children(clause)[0]) == text_of(value):
        return "throw;"
    return f"throw {state.expression(value).text};"


def assert_statement(state: State, node: Node) -> str:
    test, *message = children(node)
    texts = [state.value(test, BOOLEAN).text, *(shown(state, state.expression(each, STRING)).text for each in message)]
    return f"{marks.imported('System.Diagnostics', 'Debug')}.Assert({', '.join(texts)});"


def synchronized_statement(state: State, node: Node) -> str:
    monitor = state.expression(unwrapped(children(node)[0]))
    if monitor.type in BOX_OF.values():
        raise UnsupportedError("C# cannot lock a number")
    return f"lock ({monitor.text})\n{_body(state, field(node, 'body'))}"


def local_class(state: State, node: Node) -> str:
    state.hoist(state.reader.scopes.declared_by[node])
    return ""
