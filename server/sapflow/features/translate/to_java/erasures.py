"""Java can test only for a generic type's class. That is enough if no other instantiation can reach the test."""

from sapflow.features.translate.rules.project import Project
from sapflow.features.translate.rules.types import UNKNOWN, Type
from sapflow.features.translate.to_java.kinds import variables_in


class Erasures:
    def __init__(self, project: Project, known: frozenset[Type] | None = None) -> None:
        """`known` is what `hidden` came to hold for all files. Without it, a test is taken on trust and noted."""
        self._project, self._known = project, known
        # The generic types that are stored as `object`, or as anything else without their type arguments.
        self.hidden: set[Type] = set()
        self.has_trusted = False

    def note(self, actual: Type, wanted: Type) -> None:
        if actual.arguments and not actual.is_array and not wanted.arguments and not wanted.is_variable:
            self.hidden.add(actual)

    def is_sure(self, kind: Type) -> bool:
        if variables_in(kind):
            return False
        self.has_trusted = self._known is None
        return not any(self._is_confused(kind, each) for each in self._known or ())

    def _is_confused(self, kind: Type, other: Type) -> bool:
        pairs = ((self._project.view_as(other, kind.name), kind), (self._project.view_as(kind, other.name), other))
        return other == UNKNOWN or any(view and view.arguments != each.arguments for view, each in pairs)
