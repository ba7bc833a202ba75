"""Switch statements and expressions."""

from collections.abc import Callable
from functools import partial

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, Precedence, UnsupportedError
from sapflow.features.translate.rules.context import indented
from sapflow.features.translate.rules.nodes import child, children, field, text_of
from sapflow.features.translate.rules.types import FUNCTION, UNKNOWN, Type
from sapflow.features.translate.to_csharp.conversions import exactly, null_checked, unboxed
from sapflow.features.translate.to_csharp.flow import all_complete, case_statements, has_default
from sapflow.features.translate.to_csharp.java_types import STRING
from sapflow.features.translate.to_csharp.operators import branch_codes, branch_type, unified
from sapflow.features.translate.to_csharp.spelling import static_holder
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import unwrapped

_DEFAULT = "default"


def _selector(state: State, node: Node) -> tuple[Code, Callable[[Node], str]]:
    """What is switched on, and how a label reads. An enum that has become a class goes by its constants' names."""
    code = unboxed(state, state.expression(unwrapped(field(node, "condition"))))
    code = null_checked(state, code) if code.type == STRING else code
    declared = state.project.declared(code.type)
    if declared and declared.kind == "enum":
        holder = state.spelled(code.type) if declared.is_library else static_holder(state, declared)
        if state.reader.is_native_enum(code.type):
            return code, lambda label: f"{holder}.{state.naming.escaped(text_of(label))}"
        return Code(
            f"{code.operand}.ConstantName"
        ), lambda label: f"nameof({holder}.{state.naming.escaped(text_of(label))})"
    if not declared and ":" in code.type.name:
        return code, lambda label: f"{state.spelled(code.type)}.{text_of(label)}"
    return code, lambda label: exactly(state, state.expression(label), code.type).within(Precedence.SHIFT)


def _labels(case: Node, spell: Callable[[Node], str]) -> list[str]:
    labels = children(case, "switch_label")
    if any(children(each, "pattern", "guard", "null_literal") for each in labels):
        raise UnsupportedError("patterns in a switch are newer than Java 17")
    return [text for each in labels for text in list(map(spell, children(each))) or [_DEFAULT]]


def _clause(label: str) -> str:
    return label if label == _DEFAULT else f"case {label}"


def _unmatched() -> str:
    return f"throw new {marks.imported('System', 'InvalidOperationException')}()"


def _case_lines(state: State, case: Node, following: str | None, gives_value: bool) -> list[str]:
    statements = case_statements(case)
    if (
        gives_value
        and case.type == "switch_rule"
        and statements[0].type == "expression_statement"
        and state.place.on_yield
    ):
        return state.place.on_yield(children(statements[0])[0])
    ending = f"goto {_clause(following)};" if following and case.type != "switch_rule" else "break;"
    endings = [ending] * all_complete(statements)
    if len(statements) == 1 and statements[0].type == "block":
        with state.scope():
            return [
                marks.placed(statements[0], state.block("", [*map(state.statement, children(statements[0])), *endings]))
            ]
    return [*map(state.statement, statements), *endings]


def switch_statement(state: State, node: Node, gives_value: bool = False) -> str:
    selector, spell = _selector(state, node)
    cases = children(field(node, "body"))
    labels, lines = [_labels(each, spell) for each in cases], []
    with state.scope():
        for case, own, after in zip(cases, labels, [*labels[1:], []], strict=False):
            is_shared = after and not case_statements(case)
            body = [] if is_shared else _case_lines(state, case, after[0] if after else None, gives_value)
            is_block = len(body) == 1 and marks.plain(body[0]).startswith("{")
            text = [*(f"{_clause(each)}:" for each in own), *(body if is_block else map(indented, filter(None, body)))]
            lines.append(marks.placed(case, "\n".join(text)))
    if gives_value and not has_default(node):
        lines.append(f"{_DEFAULT}:\n{indented(_unmatched())};")
    return f"switch ({selector.text})\n{marks.placed(field(node, 'body'), state.block('', lines))}"


def needs_statements(node: Node) -> bool:
    """Whether it is a switch whose cases do more than C#'s switch expression can."""
    cases = children(field(node, "body")) if node.type == "switch_expression" else []
    return any(each.type != "switch_rule" or child(each, "block") for each in cases)


def switch_into(state: State, node: Node, deliver: Callable[[Node], str], returns: bool) -> str:
    """A switch expression as a statement, in which `deliver` returns or stores each value."""
    end = state.unused_name(f"switchEnd{node.start_point.row + 1}")

    def on_yield(value: Node) -> list[str]:
        above = value.parent
        while (
            above
            and above != node
            and not above.type.endswith(("for_statement", "while_statement", "do_statement", "switch_expression"))
        ):
            above = above.parent
        return [deliver(value), *([] if returns else ["break;" if above == node else f"goto {end};"])]

    with state.at(on_yield=on_yield):
        text = switch_statement(state, node, gives_value=True)
    return f"{text}\n{end}: ;" if f"goto {end};" in text else text


def _as_function(state: State, node: Node, expected: Type) -> Code:
    """Statements inside an expression run in a lambda that is called at once."""
    values: list[Code] = []

    def deliver(kind: Type, value: Node) -> str:
        values.append(state.expression(value, kind))
        return f"return {state.converted(values[-1], kind).text};"

    switch_into(state, node, partial(deliver, UNKNOWN), returns=True)
    kind = branch_type(state, values, expected)
    body = state.block("() =>", [switch_into(state, node, partial(deliver, kind), returns=True)])
    return Code(f"new {state.spelled(Type(FUNCTION, (kind,)))}({body})()", kind)


def switch_expression(state: State, node: Node, expected: Type) -> Code:
    if needs_statements(node):
        return _as_function(state, node, expected)
    selector, spell = _selector(state, node)
    cases = sorted(children(field(node, "body")), key=lambda each: _DEFAULT in _labels(each, spell))
    values = [children(case_statements(each)[0])[0] for each in cases]
    results = dict(zip(cases, branch_codes(state, values, expected), strict=True))
    giving = [each for each in cases if not child(each, "throw_statement")]
    kind = branch_type(state, [results[each] for each in giving], expected)
    results |= dict(zip(giving, unified(state, [results[each] for each in giving], kind), strict=True))
    arms = []
    for case in cases:
        labels = _labels(case, spell)
        result = results[case].within(Precedence.CONDITIONAL) if case in giving else f"throw {results[case].text}"
        arms.append(marks.placed(case, f"{'_' if _DEFAULT in labels else ' or '.join(labels)} => {result},"))
    arms += [] if has_default(node) else [f"_ => {_unmatched()},"]
    return Code(state.block(f"{selector.within(Precedence.UNARY)} switch", arms), kind, Precedence.SWITCH)
