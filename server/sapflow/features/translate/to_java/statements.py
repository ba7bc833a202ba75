"""Blocks, branches, loops and jumps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.nodes import children, descendants, described, field, text_of
from sapflow.features.translate.rules.types import ARRAY, UNKNOWN, Type
from sapflow.features.translate.to_java.access import Target
from sapflow.features.translate.to_java.casts import cast
from sapflow.features.translate.to_java.conversions import as_collection, copied, unlabeled
from sapflow.features.translate.to_java.exceptions import (
    throw_statement,
    try_statement,
    using_statement,
    with_resources,
)
from sapflow.features.translate.to_java.functions import returned
from sapflow.features.translate.to_java.invocation import call_of
from sapflow.features.translate.to_java.kinds import (
    BOOL,
    ENUMERABLE,
    STRING,
    Present,
    applied,
    called,
    helped,
    is_foreign,
    is_query,
)
from sapflow.features.translate.to_java.local_declarations import local_declaration, local_variable
from sapflow.features.translate.to_java.methods import lifted_function
from sapflow.features.translate.to_java.naming import camel
from sapflow.features.translate.to_java.reachability import completes
from sapflow.features.translate.to_java.steps import block_expression, finished, sequenced
from sapflow.features.translate.to_java.switches import break_statement, switch_statement
from sapflow.features.translate.to_java.syntax import fields, has, last, subnodes
from sapflow.features.translate.to_java.variables import Slot, declare

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _if(context: JavaContext, node: Node) -> str:
    text = context.braces(f"if ({context.value(field(node, 'condition'), BOOL).text})", field(node, "consequence"))
    if not (other := node.child_by_field_name("alternative")):
        return text
    if other.type != "if_statement":
        return f"{text} {context.braces('else', other)}"
    with context.scope():
        rest = context.statement(other)
    is_chained = marks.plain(rest).startswith("if (")
    return f"{text} else {rest}" if is_chained else f"{text} {context.block('else', [rest])}"


def _while(context: JavaContext, node: Node) -> str:
    with context.scope():
        condition = context.value(field(node, "condition"), BOOL)
        return (
            context.braces(f"while ({condition.text})", field(node, "body")) if condition.constant is not False else ""
        )


def _do(context: JavaContext, node: Node) -> str:
    with context.scope():
        return (
            f"{context.braces('do', field(node, 'body'))} while ({context.value(field(node, 'condition'), BOOL).text});"
        )


def _for_start(context: JavaContext, node: Node) -> tuple[list[str], str]:
    """The statements that must go before the loop, and what can stay in its head."""
    lines, parts = [], fields(node, "initializer")
    for part in parts:
        declarators = children(part, "variable_declarator")
        lines += (
            [finished(line) for each in declarators for line in local_variable(context, part, each)[1]]
            if declarators
            else [context.effect(part)]
        )
    kinds = {line.partition(" = ")[0].rpartition(" ")[0] for line in lines}
    if (
        any("\n" in each for each in lines)
        or len(kinds) > 1
        or (len(lines) > 1 and not all(" = " in each for each in lines))
    ):
        return lines, ""
    prefix = f"{kinds.pop()} " if lines else ""
    return [], ", ".join((each.removeprefix(prefix) if index else each)[:-1] for index, each in enumerate(lines))


def _update(context: JavaContext, node: Node) -> str:
    text = context.effect(node)
    if "\n" not in text and not text.startswith("var "):
        return text[:-1]
    return f"{marks.helper('assigned')}({block_expression(text.splitlines(), '0')})"


def _for(context: JavaContext, node: Node) -> str:
    with context.scope():
        before, start = _for_start(context, node)
        test = f" {context.value(given, BOOL).text}" if (given := node.child_by_field_name("condition")) else ""
        updates = ", ".join(_update(context, each) for each in fields(node, "update"))
        loop = context.braces(f"for ({start};{test};{f' {updates}'.rstrip()})", field(node, "body"))
    return context.block("", [*before, finished(loop)]) if before else loop


def _iterated(context: JavaContext, code: Code) -> Code:
    if code.type == STRING:
        return applied(code, "toCharArray", code.type)
    if is_query(code.type):
        return helped("once", [code])
    if code.type.name == ARRAY or is_foreign(code.type):
        return code
    if not any(each.name == ENUMERABLE for each in context.ancestors(code.type)):
        enumerator = call_of(context, Target(code, "GetEnumerator"), [])
        return called(marks.helper("remaining"), [enumerator])
    return as_collection(context, code)


def _element_type(context: JavaContext, kind: Type) -> Type:
    kinds = (context.types.element_type(each) for each in context.ancestors(kind))
    own = (each.type.arguments[0] for each in context.members(kind, "GetEnumerator") if each.type.arguments)
    return next((each for each in (*kinds, *own) if each != UNKNOWN), UNKNOWN)


def _foreach(context: JavaContext, node: Node) -> str:
    if has(node, "await"):
        raise UnsupportedError("`await foreach` has no translation")
    source, left = context.expression(field(node, "right")), field(node, "left")
    element = _element_type(context, source.type)
    given = context.type(written) if (written := node.child_by_field_name("type")) else UNKNOWN
    with context.scope():
        shape = Present if element == STRING and not context.shapes.has_nulls else Code
        is_same = unlabeled(given) in (UNKNOWN, unlabeled(element)) or element == UNKNOWN
        given = element if given == UNKNOWN else given
        if left.type == "identifier" and is_same and not context.shapes.needs_copies(element):
            slot, before = declare(context, left, given, shape=shape), []
        else:
            name = context.new_name("entry" if element.name == "KeyValuePair" else "item")
            slot = Slot(name, Code(name, element, is_pure=True), True)
            if left.type == "identifier":
                value = copied(context, cast(context, slot.code, given))
                before = [f"{declare(context, left, given).initialized(context, value)};"]
            else:
                before = [finished(sequenced(context.assignment(left, slot.code), Code("")).text)]
        variable = slot.declaration(context) if slot.code.type.is_complete else f"var {slot.name}"
        return context.braces(f"for ({variable} : {_iterated(context, source).text})", field(node, "body"), before)


def _return(context: JavaContext, node: Node) -> str:
    return returned(context, last(node)) if subnodes(node) else "return;"


def _yield(context: JavaContext, node: Node) -> str:
    if has(node, "break"):
        return "return;"
    value = context.converted(context.expression(last(node), context.frame.result), context.frame.result)
    return f"{context.frame.sink}.accept({value.text});"


def _goto(context: JavaContext, node: Node) -> str:
    if has(node, "case", "default") or (label := text_of(last(node))) not in context.labels:
        raise UnsupportedError("Java has no `goto`, and this one does not just leave a block")
    return f"break {context.labels[label]};"


def _lock(context: JavaContext, node: Node) -> str:
    return context.braces(f"synchronized ({context.expression(subnodes(node)[0]).text})", last(node))


def _checked(context: JavaContext, node: Node) -> str:
    with context.having(frame=replace(context.frame, is_checked=has(node, "checked"))):
        return context.braces("", last(node))


_HANDLERS: dict[str, Callable[[JavaContext, Node], str]] = {
    "block": lambda context, node: context.block("", context.body(node)),
    "break_statement": break_statement,
    "checked_statement": _checked,
    "continue_statement": lambda _context, _node: "continue;",
    "do_statement": _do,
    "empty_statement": lambda _context, _node: "",
    "expression_statement": lambda context, node: context.effect(last(node)),
    "for_statement": _for,
    "foreach_statement": _foreach,
    "goto_statement": _goto,
    "if_statement": _if,
    "labeled_statement": lambda context, node: context.statement(last(node)),
    "local_declaration_statement": local_declaration,
    "lock_statement": _lock,
    "return_statement": _return,
    "switch_statement": switch_statement,
    "throw_statement": throw_statement,
    "try_statement": try_statement,
    "using_statement": using_statement,
    "while_statement": _while,
    "yield_statement": _yield,
}


def _translated(context: JavaContext, node: Node) -> str:
    if node.type not in _HANDLERS:
        raise UnsupportedError(f"this {described(node)} has no translation")
    text = finished(_HANDLERS[node.type](context, node))
    # Only now, so that the variables that it declares are known afterwards.
    context.directives.check(node, context.member.start_byte)
    return text


def statement(context: JavaContext, node: Node) -> str:
    return context.guarded(node, "statement", partial(_translated, context, node))


def _jump_target(nodes: Sequence[Node], index: int) -> int | None:
    """Where the statement at `index` leaves for by `goto`, if that is later in the same block."""
    labels = {
        text_of(subnodes(each)[0]): at
        for at, each in enumerate(nodes)
        if at > index and each.type == "labeled_statement"
    }
    gotos = (
        (each for each in (nodes[index], *descendants(nodes[index])) if each.type == "goto_statement") if labels else ()
    )
    return max((labels[name] for each in gotos if (name := text_of(last(each))) in labels), default=None)


def statement_lines(context: JavaContext, nodes: Sequence[Node]) -> list[str]:
    """Local functions come last, when all that they capture is declared."""
    lines, functions, index, is_reached = [], [], 0, True
    while index < len(nodes):
        node, index = nodes[index], index + 1
        if node.type == "local_function_statement":
            functions.append(node)
        elif node.type == "preproc_else":
            lines.append(context.directives.unread(node, "statement"))
        elif not is_reached and node.type != "labeled_statement":
            continue
        elif node.type == "local_declaration_statement" and has(node, "using"):
            lines.append(_rest_with_resources(context, node, nodes[index:]))
            break
        elif end := _jump_target(nodes, index - 1):
            label = text_of(subnodes(nodes[end])[0])
            with context.having(labels={**context.labels, label: camel(label)}):
                lines.append(context.block(f"{camel(label)}:", context.statements(nodes[index - 1 : end])))
            index = end
        else:
            lines.append(context.statement(node))
            is_reached = completes(node) or bool(context.directives.around(node, context.member.start_byte))
    for each in functions:
        context.lifted[each] = context.guarded(each, "member", partial(lifted_function, context, each))
    return lines


def _rest_with_resources(context: JavaContext, node: Node, rest: Sequence[Node]) -> str:
    try:
        return marks.placed(node, finished(with_resources(context, node, rest)))
    except UnsupportedError as error:
        return "\n".join((marks.gap(node, "statement", str(error)), *context.statements(rest)))
