"""The class of the object that a method is called on, where a declaration or a constructor says so."""

import re
from typing import NamedTuple

from sapflow.syntax.analysis import Analysis
from sapflow.syntax.effects import Call
from sapflow.syntax.outline import starting_in
from sapflow.syntax.source import Source
from sapflow.syntax.text import Span

_ON_SELF = re.compile(r"(?:(\$?\w+)(?:\.|->))?([$#]?\w+)")
_TYPE = re.compile(r"[:\s&*?]*(?:(?:const|mut|struct)\s+)?([A-Za-z_]\w*)(?:<.*>)?[\s&*?]*")
_CONSTRUCTED = re.compile(r"(?:new\s+|&)?([A-Z]\w*)(?:<[^()]*>)?(?:\.new|::new)?(?:\(.*\)|\{.*\})", re.DOTALL)
_WRAPPERS = ("variable_declarator", "pointer_declarator", "reference_declarator", "init_declarator", "expression_list")


class ReceiverClass(NamedTuple):
    name: str
    # False if the object may be of a subclass.
    is_exact: bool


def _class_at(source: Source, name: Span) -> ReceiverClass | None:
    node = source.node_at(name)
    while node and (node := node.parent):
        value = node.child_by_field_name("value") or node.child_by_field_name("right")
        if node.type == "variable_declarator" and not value:
            value = node.named_children[-1]
        is_whole = value and not value.type.startswith(("method_invocation", "invocation")) and "for" not in node.type
        # `Cart(a).total(b)` ends in a parenthesis too.
        text = source.text.string(Span(*value.byte_range)) if value and is_whole else ""
        if (made := _CONSTRUCTED.fullmatch(text)) and not re.search(r"[)}]\s*(?:\.|->|[-+|&?])", text):
            return ReceiverClass(made[1], is_exact=True)
        if declared := node.child_by_field_name("type"):
            found = _TYPE.fullmatch(source.text.string(Span(*declared.byte_range)))
            has_brackets = "[" in source.text.string(Span(name.end, name.end + 1))
            return ReceiverClass(found[1], is_exact=False) if found and not has_brackets else None
        if node.type not in (*_WRAPPERS, "attribute", "member_expression"):
            break
    return None


def _field_definitions(source: Source, offset: int, name: str) -> list[Span]:
    """In the class around `offset`."""
    outline = source.outline
    owner = next((each.span for each in reversed(outline.types) if each.span.start <= offset < each.span.end), None)
    members, attributes = (
        [span for span in starting_in(spans, owner or Span(0, 0)) if source.text.string(span) == name]
        for spans in (outline.members, outline.attributes)
    )
    return [span for span in members if not source.functions_around(span.start)] or attributes


def receiver_class(source: Source, analysis: Analysis, call: Call) -> ReceiverClass | None:
    """None unless every definition of the variable or field agrees."""
    if not (parts := _ON_SELF.fullmatch(call.receiver)) or (parts[1] and parts[1] not in analysis.self_names):
        return None
    origin = analysis.function.span.start
    used = analysis.occurrences_in(call.span._replace(end=call.callee.start))[:1]
    if not parts[1] and used and analysis.flow[used[0]].is_local:
        spans = [analysis.span(each) for each in analysis.flow[used[0]].definitions]
        names = [Span(origin + start, origin + end) for start, end in spans]
    elif parts[1] or source.language.implicit_receiver:
        names = _field_definitions(source, origin, parts[2])
    else:
        return None
    classes = {_class_at(source, each) for each in names}
    return classes.pop() if len(classes) == 1 else None
