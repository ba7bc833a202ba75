"""Renders a member of Java's library from its table."""

import re
from dataclasses import replace

from tree_sitter import Node

from sapflow.features.translate.rules.calls import Call
from sapflow.features.translate.rules.code import Code, UnsupportedError
from sapflow.features.translate.rules.declared import Member
from sapflow.features.translate.rules.templates import rendered
from sapflow.features.translate.rules.types import Bindings, Type, variable
from sapflow.features.translate.to_csharp.catching import INDEX_ERRORS, may_be_caught
from sapflow.features.translate.to_csharp.conversions import cast_through_object, is_known_as, null_checked
from sapflow.features.translate.to_csharp.java_types import BOX_OF, OBJECT, STRING, is_nullable
from sapflow.features.translate.to_csharp.spelling import is_exact
from sapflow.features.translate.to_csharp.state import State

# Type arguments that are written only if C# might infer one of those with a `?` differently.
_OPTIONAL_ARGUMENTS = re.compile(r"<((?:\$\w+, )*\?\$\w+(?:, \??\$\w+)*)>")


def _with_needed_arguments(state: State, template: str, bindings: Bindings) -> str:
    def kept(found: re.Match[str]) -> str:
        doubtful = [bindings[f"'{name}"] for name in re.findall(r"\?\$(\w+)", found[1])]
        is_needed = all(each.is_complete for each in doubtful) and not all(is_exact(state, each) for each in doubtful)
        return found[0].replace("?", "") if is_needed else ""

    return _OPTIONAL_ARGUMENTS.sub(kept, template)


def _receiver(state: State, call: Call) -> Code | None:
    """As the type whose table has the member."""
    receiver, owner = call.receiver, call.member.owner
    if receiver is None or receiver.is_type or call.member.is_static:
        return None
    if receiver.text == "base" and "declared" not in call.member.forms:
        receiver = receiver._replace(text="this")
    view = owner.type.substituted(call.bindings)
    if receiver.type.is_variable:
        is_reachable = view == OBJECT or "loose" in owner.traits or is_known_as(state, receiver.type, view)
        return receiver if is_reachable else cast_through_object(state, receiver, view)
    return receiver if receiver.type.name == owner.name else state.converted(receiver, view)


def _without_ignored(call: Call) -> Call:
    """The form `ignores` names an argument, such as a capacity, that may be dropped whatever it is."""
    ignored = call.member.forms.get("ignores", ())
    passed = [
        each._replace(code=each.code._replace(is_pure=True)) if str(each.place + 1) in ignored else each
        for each in call.passed
    ]
    return call._replace(passed=passed, receiver=None if "this" in ignored else call.receiver)


def _tolerates_null(receiver: Code, member: Member) -> bool:
    """Whether its translation may accept a null receiver. An empty Optional is null, and must be accepted."""
    is_instance = not (receiver.is_type or member.is_static or receiver.type.name.startswith("Optional"))
    is_direct = all(each.startswith("$this.") for each in member.forms.get("value", ()))
    return is_instance and not is_direct and member.name in ("toString", "hashCode", "equals", "concat", "trim")


def library_code(state: State, call: Call, use: str = "value", node: Node | None = None) -> Code:
    boxes = {variable(each.name).name: state.reader.as_argument(each) for each in BOX_OF.values()}
    bindings, forms = {**boxes, **call.bindings}, call.member.forms
    if "checked" in forms and node and may_be_caught(state, INDEX_ERRORS, node):
        use = "checked"
    if call.receiver and call.receiver.text == "base" and "base" in forms:
        use = "base"
    if node and call.receiver and _tolerates_null(call.receiver, call.member):
        call = call._replace(receiver=null_checked(state, call.receiver))
    forms = {
        name: [_with_needed_arguments(state, each, bindings) for each in templates] for name, templates in forms.items()
    }
    call = call._replace(member=replace(call.member, forms=forms), bindings=bindings, receiver=_receiver(state, call))
    code = rendered(state, _without_ignored(call), use if use in forms else "value")
    code = code._replace(type=state.reader.settled(code.type))
    if code.type.name == "Optional" and code.type.arguments[0].name == "Optional":
        raise UnsupportedError("an Optional inside an Optional has no translation")
    if "constant" in forms:
        return code._replace(constant=int(forms["constant"][0]))
    _note(state, call, code)
    return (
        code._replace(is_pure=True)
        if "pure" in forms and all(each.is_pure for each in filter(None, (call.receiver, *call.arguments)))
        else code
    )


def _note(state: State, call: Call, code: Code) -> None:
    """Keeps what lets the code around it read more simply."""
    forms = call.member.forms
    if call.member.type == STRING or (call.member.name == "collect" and code.type == STRING):
        state.never_null.add(code.text)
    if "listed" in forms and call.is_loose:
        state.listed[code.text] = call.arguments
    # Where the items themselves may be null, being there does not make one a number.
    if "present" in forms and is_nullable(code.type) and not any(map(is_nullable, call.type.arguments)):
        try:
            state.when_present[code.text] = rendered(state, call, "present").text
        except UnsupportedError:
            return


def with_self(call: Call, kind: Type) -> Call:
    """`$Self` is the type that a constructor makes."""
    return call._replace(bindings={**call.bindings, variable("Self").name: kind})
