"""A method as the model sees it. Modifiers, annotations and `throws` are left to rules."""

from sapflow.syntax.leaves import walk
from sapflow.syntax.outline import Function
from sapflow.syntax.snippets import parse_function

_ANYWHERE = ("modifiers", "annotation", "marker_annotation", "attribute_list", "throws")


def bare_method(function: Function) -> Function | None:
    """Comments and layout stay. None if the method has a syntax error."""
    kept, position = [], 0
    for node, depth, _ in walk(function):
        start, end = (offset - function.span.start for offset in node.byte_range)
        if start >= position and (node.type in _ANYWHERE or (node.type == "modifier" and depth == 1)):
            kept.append(function.source[position:start])
            position = len(function.source) - len(function.source[end:].lstrip())
    code = b"".join([*kept, function.source[position:]]).decode()
    return parse_function(function.language, code)
