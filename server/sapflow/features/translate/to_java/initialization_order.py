"""C# runs a class's field initializers before its base's constructor, and Java after it. Finds where that shows."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from sapflow.features.translate.rules.declared import CONSTRUCTOR
from sapflow.features.translate.rules.nodes import text_of
from sapflow.features.translate.to_java.kinds import PRIMITIVES
from sapflow.features.translate.to_java.model import UserMember, UserType
from sapflow.features.translate.to_java.shapes import state_of
from sapflow.features.translate.to_java.syntax import body_of
from sapflow.features.translate.to_java.type_names import TypeNames

# The method that the topmost class calls before anything else, and that the classes below set their fields in.
HOOK = "runFieldInitializers"
_OWN_NAME = re.compile(r"(?:\b(?:this|base)\.|(?<![\w.]))(\w+)")
_CALLED = re.compile(r"(\w+)(?:<[^()]*>)?\(")


def _constructor_texts(declared: UserType) -> Iterator[str]:
    nodes = (each.node for each in declared.members.get(CONSTRUCTOR, ()) if each.node not in declared.nodes)
    return (text_of(body) for each in nodes if each and (body := body_of(each)))


def _initializer_texts(declared: UserType) -> Iterator[str]:
    return (text_of(each.initializer) for each in state_of(declared) if each.initializer)


class InitializationOrder:
    """What code reaches is judged by name alone, which errs on the safe side."""

    def __init__(self, types: TypeNames, declared: Iterable[UserType]) -> None:
        self._types, self._declared = types, list(declared)
        self.is_seen_early = cache(self._is_seen_early)
        self.early_fields = cache(self._early_fields)

    def _bases(self, declared: UserType) -> list[UserType]:
        above = map(self._types.user_type, self._types.project.ancestors(declared.type)[1:])
        return [each for each in above if each and each.kind != "interface"]

    @cached_property
    def _overrides(self) -> frozenset[str]:
        return frozenset(
            each.name for owner in self._declared for each in owner.in_order if "override" in each.modifiers
        )

    def _is_seen_early(self, declared: UserType) -> bool:
        """Whether a base constructor may call an override, or hand out `this`."""
        bases = self._bases(declared)
        members = [each for base in bases for each in base.in_order if not each.is_static and each.name != CONSTRUCTOR]
        pending = [text for base in bases for text in _constructor_texts(base)]
        while pending:
            names = set(_OWN_NAME.findall(pending.pop()))
            reached = [each for each in members if each.name in names]
            if "this" in names or any(each.is_virtual and each.name in self._overrides for each in reached):
                return True
            members = [each for each in members if each.name not in names]
            pending += [text_of(each.declaration) for each in reached if not each.is_stored]
        return False

    @cached_property
    def _own_code(self) -> frozenset[str]:
        methods = (each.name for owner in self._declared for each in owner.in_order if each.role == "method")
        return frozenset((*methods, *(each.simple_name for each in self._declared if any(_constructor_texts(each)))))

    def _has_effects(self, text: str) -> bool:
        return bool(re.search(r"\+\+|--|\bConsole\.", text)) or not self._own_code.isdisjoint(_CALLED.findall(text))

    def _are_effects_reordered(self, declared: UserType) -> bool:
        above = (
            each for base in self._bases(declared) for each in (*_constructor_texts(base), *_initializer_texts(base))
        )
        return any(map(self._has_effects, above)) and any(map(self._has_effects, _initializer_texts(declared)))

    def can_hook(self, declared: UserType) -> bool:
        """The hook has no access to a primary constructor's parameters, and is written in one part."""
        return not declared.primary and len(declared.parts) == 1

    def _early_fields(self, declared: UserType) -> list[UserMember]:
        """Those that the hook sets. Java would also be late with the default of a struct."""
        if not (self.can_hook(declared) and (self.is_seen_early(declared) or self._are_effects_reordered(declared))):
            return []
        return [
            each
            for each in state_of(declared)
            if each.initializer or (each.type.name not in PRIMITIVES and self._types.is_value_type(each.type))
        ]

    @cached_property
    def hook_callers(self) -> frozenset[UserType]:
        return frozenset(self._bases(each)[-1] for each in self._declared if self.early_fields(each))
