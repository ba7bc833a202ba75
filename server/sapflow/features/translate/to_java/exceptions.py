"""`try`, `throw` and `using`. Every exception is unchecked in the translation."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import TYPE_CHECKING

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, UnsupportedError, binary
from sapflow.features.translate.rules.declared import Parameter
from sapflow.features.translate.rules.nodes import child, children, field, text_of
from sapflow.features.translate.rules.templates import with_references
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.casts import instance_test
from sapflow.features.translate.to_java.directives import with_unread
from sapflow.features.translate.to_java.functions import declare_parameters
from sapflow.features.translate.to_java.kinds import BOOL, EXCEPTION, TRUE, all_of, is_foreign, typed
from sapflow.features.translate.to_java.local_declarations import local_variable
from sapflow.features.translate.to_java.naming import numbered
from sapflow.features.translate.to_java.spelling import boxed_type
from sapflow.features.translate.to_java.steps import finished
from sapflow.features.translate.to_java.syntax import has, last, name_of, subnodes, yields
from sapflow.features.translate.to_java.variables import Slot, declare

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


def _caught_type(context: JavaContext, clause: Node) -> Type:
    declaration = child(clause, "catch_declaration")
    return context.type(field(declaration, "type")) if declaration else EXCEPTION


def caught_classes(context: JavaContext, kind: Type) -> list[str]:
    """Where Java's own library throws another class for the same fault, that is caught too."""
    return [boxed_type(context, kind), *map(with_references, context.types.trait(kind, "also").split())]


def _variable(clause: Node) -> Node | None:
    declaration = child(clause, "catch_declaration")
    return declaration and declaration.child_by_field_name("name")


def _handler(context: JavaContext, head: str, clause: Node, caught: str, before: Sequence[str] = ()) -> str:
    with context.having(frame=replace(context.frame, caught=caught)):
        return context.braces(head, last(clause), before)


def _plain_catch(context: JavaContext, clause: Node) -> str:
    kind, name = _caught_type(context, clause), _variable(clause)
    with context.scope():
        slots, prelude = declare_parameters(context, [name], [Parameter(kind)], [False], True) if name else ([], [])
        caught = slots[0].name if slots else numbered(context.unused_name("e"), context.java_locals)
        context.java_locals[caught] = True
        return _handler(
            context, f"catch ({' | '.join(caught_classes(context, kind))} {caught})", clause, caught, prelude
        )


def _filtered_branch(context: JavaContext, clause: Node, caught: Code) -> tuple[Code, str]:
    kind, name, condition = _caught_type(context, clause), _variable(clause), child(clause, "catch_filter_clause")
    classes = caught_classes(context, kind) if kind != EXCEPTION else []
    tests = [binary(caught, "instanceof", Code(each), BOOL) for each in classes]
    test = reduce(lambda left, right: binary(left, "||", right, BOOL), tests) if tests else TRUE
    with context.scope():
        if name and len(classes) == 1:
            test = instance_test(context, caught, kind, declare(context, name, kind).name)
        elif name:
            context.variables[name_of(name)] = typed(caught, kind)
            context.slots[context.usage.declared[name]] = Slot(caught.text, caught, True)
        test = all_of([test, context.value(last(condition), BOOL) if condition else TRUE])
        return test, _handler(context, f"if ({test.text})" if test.text != TRUE.text else "", clause, caught.text)


def _tells_index_faults(context: JavaContext, clause: Node) -> bool:
    """Whether it matters to the handler which exception a bad index raises."""
    kind, name = _caught_type(context, clause), _variable(clause)
    if name and kind.name in (EXCEPTION.name, "SystemException"):
        return bool(
            re.search(
                rf"\b{name_of(name)}(?:\.GetType\(| (?:is|as|switch)\b)|switch \({name_of(name)}\)", text_of(clause)
            )
        )
    return bool(context.types.trait(kind, "indices"))


def _filtered_catch(context: JavaContext, clauses: Sequence[Node]) -> str:
    """Java has no filters, so one handler chooses among all."""
    caught = Code(context.new_name("caught"), EXCEPTION, is_pure=True)
    thrown, lines = caught.text, []
    if any(_tells_index_faults(context, each) for each in clauses):
        thrown = context.new_name("thrown")
        lines.append(f"RuntimeException {caught.text} = {marks.helper('classified')}({thrown});")
    tests, branches = zip(*(_filtered_branch(context, each, caught) for each in clauses), strict=True)
    rethrow = [context.block("", [f"throw {caught.text};"])] if tests[-1].text != TRUE.text else []
    return context.block(f"catch (RuntimeException {thrown})", [*lines, finished(" else ".join((*branches, *rethrow)))])


def _overlap(context: JavaContext, clauses: Sequence[Node]) -> bool:
    """Whether Java might find a handler covered by an earlier one."""
    classes = [each for clause in clauses for each in caught_classes(context, _caught_type(context, clause))]
    return len(set(classes)) < len(classes)


def _check_no_yield(node: Node) -> None:
    if node.type == "yield_statement" or yields(node):
        raise UnsupportedError("an iterator that is left early would not run this clean-up")


def try_statement(context: JavaContext, node: Node) -> str:
    clauses, final = children(node, "catch_clause"), child(node, "finally_clause")
    _check_no_yield(node)
    parts = [context.braces("try", field(node, "body"))]
    is_filtered = any(has(each, "catch_filter_clause") or _tells_index_faults(context, each) for each in clauses)
    if is_filtered or _overlap(context, clauses):
        parts.append(_filtered_catch(context, clauses))
    else:
        parts += [_plain_catch(context, each) for each in clauses]
    return " ".join([*parts, context.braces("finally", last(final))] if final else parts)


def throw_statement(context: JavaContext, node: Node) -> str:
    return f"throw {context.expression(last(node), EXCEPTION).text if subnodes(node) else context.frame.caught};"


def with_resources(context: JavaContext, node: Node, body: Sequence[Node]) -> str:
    """`node` is a `using` statement or declaration, and `body` the statements that it covers."""
    if has(node, "await"):
        raise UnsupportedError("`await using` has no translation")
    before, resources = list[str](), list[str]()
    with context.scope():
        if declaration := child(node, "variable_declaration"):
            declared = [
                local_variable(context, declaration, each, is_split=False)
                for each in children(declaration, "variable_declarator")
            ]
        else:
            code, name = context.expression(subnodes(node)[0]), context.new_name("resource")
            declared = [(code.type, [f"var {name} = {code.text};"])]
        for kind, (line,) in declared:
            is_closed = is_foreign(kind) or any(each.name == "IDisposable" for each in context.ancestors(kind))
            (resources if is_closed else before).append(line)
            for each in body if kind.name != "IEnumerator" else ():
                _check_no_yield(each)
        lines = context.statements(body)
    head = f"try ({' '.join(resources)[:-1]})" if resources else ""
    return (
        context.block("", [*map(finished, before), finished(context.block(head, lines)) if head else "\n".join(lines)])
        if before
        else context.block(head, lines)
    )


def using_statement(context: JavaContext, node: Node) -> str:
    body = field(node, "body")
    return with_resources(context, node, with_unread(body) if body.type == "block" else [body])
