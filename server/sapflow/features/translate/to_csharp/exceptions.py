"""`try`, its resources, and `catch` clauses."""

from tree_sitter import Node

from sapflow.features.translate.rules import marks
from sapflow.features.translate.rules.code import UnsupportedError
from sapflow.features.translate.rules.nodes import child, children, field, text_of
from sapflow.features.translate.rules.types import Type
from sapflow.features.translate.to_csharp.catching import ANY_ERROR
from sapflow.features.translate.to_csharp.flow import leaves
from sapflow.features.translate.to_csharp.spelling import from_trait
from sapflow.features.translate.to_csharp.state import State
from sapflow.features.translate.to_csharp.syntax import name_of, words_in


def headed(state: State, head: str, body: Node) -> str:
    return f"{head}\n{state.statement(body)}"


def _pattern(state: State, kind: Type) -> str | None:
    """For what a clause catches, where C#'s type alone does not say it."""
    if kind.name == "Exception" and state.mentions(r"\b(?:new|extends)\s+(?:Assertion)?Error\b"):
        return f"not {marks.helper('Error')}"
    return from_trait(state, kind, "caught")


def _catch(state: State, node: Node, is_covered: bool) -> str:
    """`is_covered` says that an earlier clause may take in this one's C# type, which only a filter makes legal."""
    parameter, body = children(node)[0], field(node, "body")
    kinds = [state.reader.written(each) for each in children(child(parameter, "catch_type"))]
    kind = kinds[0]
    for each in kinds[1:]:
        kind = state.common_type(kind, each)
    kind = kind if state.hierarchy.extends(kind, "Throwable") or len(kinds) == 1 else Type("Exception")
    patterns = [_pattern(state, each) for each in kinds]
    with state.scope():
        name = state.declare(name_of(parameter), kind)
        if len(kinds) == 1 and not patterns[0] and not is_covered:
            return headed(
                state, f"catch ({state.spelled(kind)}{f' {name}' * (name_of(parameter) in words_in(body))})", body
            )
        test = " or ".join(pattern or state.spelled(each) for pattern, each in zip(patterns, kinds, strict=True))
        caught = state.spelled(kind) if ":" in kind.name else marks.imported("System", "Exception")
        return headed(
            state,
            f"catch ({caught} {name}) when ({name} is {test})",
            body,
        )


def _resource(state: State, node: Node) -> tuple[str, str]:
    """Its name, and its declaration unless it has one already."""
    if not (value := node.child_by_field_name("value")):
        return state.expression(children(node)[0]).text, ""
    written = field(node, "type")
    kind = state.expression(value).type if text_of(written) == "var" else state.reader.stored(written)
    code, name = state.value(value, kind), state.declare(name_of(node), kind)
    return name, f"{state.spelled(kind) if kind.is_complete else 'var'} {name} = {code.text}"


def _with_resources(state: State, resources: list[Node], body: Node) -> str:
    if not resources:
        return state.statement(body)
    name, declaration = _resource(state, resources[0])
    inner = _with_resources(state, resources[1:], body)
    if not state.mentions(r"getSuppressed|void\s+close\s*\(\)[^{;]*\{[^}]*\bthrow\b"):
        return f"using ({declaration or name})\n{inner}"
    # `using` would let an exception from closing replace the one from the body.
    failure, caught = state.new_name("failure"), state.new_name("thrown")
    exception = marks.imported("System", "Exception")
    lines = [
        f"{declaration};" if declaration else "",
        f"{exception} {failure} = null;",
        f"try\n{inner}",
        state.block(f"catch ({exception} {caught})", [f"{failure} = {caught};", "throw;"]),
        state.block("finally", [f"{marks.helper('Close')}({name}, {failure});"]),
    ]
    return state.block("", lines)


def try_statement(state: State, node: Node) -> str:
    clauses, last = children(node, "catch_clause"), child(child(node, "finally_clause"), "block")
    if last and leaves(last):
        raise UnsupportedError("C# does not let control jump out of a `finally` block")
    resources = children(node.child_by_field_name("resources"))
    with state.scope():
        body = _with_resources(state, resources, field(node, "body"))
    if not clauses and not last:
        return body
    parts, is_covered = [state.block("try", [body]) if body.startswith("using") else f"try\n{body}"], False
    for clause in clauses:
        parts.append(marks.placed(clause, _catch(state, clause, is_covered)))
        is_covered |= (
            bool(ANY_ERROR.search(text_of(children(clause)[0]))) and "when (" not in parts[-1].partition("\n")[0]
        )
    return "\n".join([*parts, *([headed(state, "finally", last)] if last else [])])
