"""Switches. Java 17 has them only for constants, so one with patterns becomes a chain of conditions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING, NamedTuple

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import Code, Precedence, binary, conditional
from sapflow.features.translate.rules.nodes import child, children, descendants, enclosing, field, text_of
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_java.choices import chosen, failure, is_throw, unified
from sapflow.features.translate.to_java.kinds import BOOL, PRIMITIVES, STRING, TRUE, Present, all_of, called
from sapflow.features.translate.to_java.literals import number_literal, string_literal
from sapflow.features.translate.to_java.numeric import unboxed
from sapflow.features.translate.to_java.patterns import Subject, matches, named_type, subject_of
from sapflow.features.translate.to_java.steps import finished, sequenced
from sapflow.features.translate.to_java.syntax import FUNCTIONS, has, last, subnodes

if TYPE_CHECKING:
    from sapflow.features.translate.to_java.context import JavaContext


_BREAKABLE = frozenset("do_statement for_statement foreach_statement switch_statement while_statement".split())
_SWITCHABLE = frozenset(("int", "char", "string"))


class _Case(NamedTuple):
    # A pattern, None for `default`, and its `when`.
    labels: list[tuple[Node | None, Node | None]]
    nodes: list[Node]
    node: Node

    @property
    def is_default(self) -> bool:
        return any(not guard and (not pattern or text_of(pattern) == "_") for pattern, guard in self.labels)


def _label(node: Node) -> tuple[Node | None, Node | None]:
    guard = child(node, "when_clause")
    return None if has(node, "default") else subnodes(node)[0], guard and last(guard)


def _sections(node: Node) -> list[_Case]:
    """With `default` last."""
    cases, labels = [], []
    for section in children(field(node, "body"), "switch_section"):
        labels.append(_label(section))
        if statements := [each for each in subnodes(section) if each.type.endswith(("_statement", "block"))]:
            is_wrapped = (
                len(statements) <= 2
                and statements[0].type == "block"
                and statements[-1].type in ("block", "break_statement")
            )
            cases.append(
                _Case(labels, [*subnodes(statements[0]), *statements[1:]] if is_wrapped else statements, section)
            )
            labels = []
    return sorted(cases, key=lambda each: each.is_default)


def _alternatives(pattern: Node) -> list[Node]:
    if pattern.type in ("or_pattern", "parenthesized_pattern"):
        return [each for part in subnodes(pattern) for each in _alternatives(part)]
    return [pattern]


def _constant_label(context: JavaContext, pattern: Node, kind: Type) -> str | None:
    if pattern.type != "constant_pattern" or named_type(context, last(pattern)):
        return None
    code = context.expression(last(pattern), kind)
    if context.types.category(kind) == "enum":
        return marks.plain(code.text).rpartition(".")[2] if code.type == kind and code.text[-1] != "]" else None
    if code.constant is None or code.constant == "null":
        return None
    if code.text in context.java_locals or code.type != kind:
        return (
            string_literal(code.constant) if isinstance(code.constant, str) else number_literal(code.constant, kind)
        ).text
    return code.text


def _java_labels(context: JavaContext, kind: Type, cases: Sequence[_Case]) -> list[str] | None:
    """None unless Java's own switch will do."""
    declared = context.types.user_type(kind)
    is_enum = context.types.category(kind) == "enum" and (
        context.shapes.is_java_enum(declared) if declared else not context.types.trait(kind, "open")
    )
    if not (is_enum or kind.name in _SWITCHABLE) or any(guard for case in cases for _, guard in case.labels):
        return None
    heads = []
    for case in cases:
        patterns = [
            each for pattern, _ in case.labels if pattern and not case.is_default for each in _alternatives(pattern)
        ]
        if None in (labels := [_constant_label(context, each, kind) for each in patterns]):
            return None
        heads.append("default" if case.is_default else f"case {', '.join(filter(None, labels))}")
    return heads


def _selector(code: Code) -> str:
    """Java throws on a null string, where C# takes the default."""
    return (
        f"switch (String.valueOf({code.text}))"
        if code.type == STRING and not isinstance(code, Present)
        else f"switch ({code.text})"
    )


def _test(context: JavaContext, subject: Subject, case: _Case) -> Code:
    tests = [
        all_of([matches(context, subject, pattern) if pattern else TRUE, context.value(guard, BOOL) if guard else TRUE])
        for pattern, guard in case.labels
    ]
    return TRUE if case.is_default else reduce(lambda left, right: binary(left, "||", right, BOOL), tests)


def _own_statements(case: _Case, cases: Sequence[_Case], seen: Sequence[_Case] = ()) -> list[Node]:
    """Without the closing `break`. A closing `goto case` gives way to the statements that it goes to."""
    *nodes, final = case.nodes or [case.node]
    if final.type == "goto_statement" and has(final, "case", "default") and case not in seen:
        wanted = text_of(last(final)) if has(final, "case") else None
        for other in cases:
            if any((pattern and text_of(pattern)) == wanted for pattern, _ in other.labels):
                return [*nodes, *_own_statements(other, cases, [*seen, case])]
    return nodes if final.type == "break_statement" else case.nodes


def breaks_of(node: Node) -> Iterator[Node]:
    """The `break`s that leave this loop or switch."""
    return (each for each in descendants(node, _BREAKABLE | FUNCTIONS) if each.type == "break_statement")


def break_statement(context: JavaContext, node: Node) -> str:
    target = enclosing(node, _BREAKABLE)
    return f"break {context.labels[target]};" if target and target in context.labels else "break;"


def switch_statement(context: JavaContext, node: Node) -> str:
    cases, value = _sections(node), field(node, "value")
    code = context.expression(value)
    if (heads := _java_labels(context, code.type, cases)) is not None:
        arms = (
            context.block(f"{head} ->", context.statements(_own_statements(case, cases)))
            for head, case in zip(heads, cases, strict=True)
        )
        return context.block(
            _selector(code), (marks.placed(case.node, arm) for case, arm in zip(cases, arms, strict=True))
        )
    if any(each not in (case.nodes[-1] for case in cases if case.nodes) for each in breaks_of(node)):
        context.labels[node] = context.new_name("matching")
    steps: list[str] = []
    subject, branches = subject_of(context, value, steps), []
    for case in cases:
        with context.scope():
            test = _test(context, subject, case)
            is_last = test.text == TRUE.text
            block = context.block(
                "" if is_last else f"if ({test.text})", context.statements(_own_statements(case, cases))
            )
        branches.append(marks.placed(case.node, block))
        if is_last:
            break
    chain = " else ".join(branches)
    chain = context.block(f"{context.labels[node]}:", [chain]) if node in context.labels else chain
    return sequenced(steps, Code(chain)).text


def _unmatched() -> Code:
    return called(f"new {marks.helper('SwitchExpressionException')}", [])


def _native_expression(
    context: JavaContext, code: Code, cases: Sequence[_Case], heads: list[str], expected: Type
) -> Code:
    values = [case.nodes[0] for case in cases if not is_throw(case.nodes[0])]
    codes, kind = unified(context, [partial(_scoped, context, each) for each in values], expected)
    codes, arms = list(map(unboxed, codes)) if kind.name in PRIMITIVES else codes, []
    for head, case in zip(heads, cases, strict=True):
        if is_throw(case.nodes[0]):
            line = context.effect(case.nodes[0])
        else:
            line = finished(f"yield {codes[values.index(case.nodes[0])].text};")
        is_short = line.startswith(("yield ", "throw "))
        arms.append(
            marks.placed(
                case.node,
                f"{head} -> {line.removeprefix('yield ')}" if is_short else context.block(f"{head} ->", [line]),
            )
        )
    declared = context.types.user_type(code.type)
    is_exhaustive = declared and len(declared.in_order) == sum(len(each.split(",")) for each in heads)
    if "default" not in heads and not is_exhaustive:
        arms.append(f"default -> throw {_unmatched().text};")
    return chosen(Code(context.block(_selector(code), arms), kind, Precedence.SWITCH), codes)


def _scoped(context: JavaContext, node: Node, expected: Type) -> Code:
    with context.scope():
        return context.expression(node, expected)


def switch_expression(context: JavaContext, node: Node, expected: Type) -> Code:
    cases = [_Case([_label(each)], [last(each)], each) for each in children(node, "switch_expression_arm")]
    code = context.expression(subnodes(node)[0])
    if (heads := _java_labels(context, code.type, cases)) is not None:
        return _native_expression(context, code, cases, heads, expected)
    steps: list[str] = []
    subject, tests = subject_of(context, subnodes(node)[0], steps), dict[Node, Code]()

    def arm(case: _Case, hint: Type) -> Code:
        with context.scope():
            tests[case.node] = _test(context, subject, case)
            return context.expression(case.nodes[0], hint)

    codes, kind = unified(context, [partial(arm, each) for each in cases], expected)
    pairs = list(zip((tests[each.node] for each in cases), codes, strict=True))
    result = pairs.pop()[1] if pairs and pairs[-1][0].text == TRUE.text else failure(context, _unmatched(), kind)
    for test, value in reversed(pairs):
        result = conditional(test, value, result, kind)
    return sequenced(steps, chosen(result, codes))
