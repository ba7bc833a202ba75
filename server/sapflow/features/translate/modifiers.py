"""A declaration's modifiers in the other language, whose defaults for access and overriding differ."""

from typing import NamedTuple

from tree_sitter import Node

from sapflow.features.translate.methods import UntranslatedError

_ACCESS = ("public", "protected", "private")
_ROOT_METHODS = ("toString", "equals", "hashCode")
# They say nothing that changes what the code does.
_HARMLESS = (
    "@Override",
    "@Nullable",
    "@NonNull",
    "@NotNull",
    "@Nonnull",
    "@SuppressWarnings",
    "@FunctionalInterface",
    "@SafeVarargs",
    "@Deprecated",
)
_KEPT = (*_ACCESS, "static", "abstract", "volatile")
_TO_JAVA = {
    "sealed": "final",
    "readonly": "final",
    "const": "static final",
    "internal": "",
    "virtual": "",
    "override": "",
    "partial": "",
}


class Surroundings(NamedTuple):
    """What the enclosing type says about its members."""

    is_interface: bool = False
    is_final: bool = False
    is_nested: bool = False
    has_superclass: bool = False
    # The methods of the superclasses that stand in the same file.
    inherited: frozenset[str] = frozenset()


def words_of(declaration: Node) -> list[str]:
    """Modifiers, annotations and attributes, without arguments or comments."""
    listed = [
        each for child in declaration.children for each in (child.children if child.type == "modifiers" else [child])
    ]
    kinds = ("modifier", "annotation", "marker_annotation", "attribute_list")
    found = (
        each
        for each in listed
        if each.type in kinds or (each.parent and each.parent.type == "modifiers" and not each.is_named)
    )
    return [(each.text or b"").decode().partition("(")[0] for each in found]


def to_csharp(declaration: Node, name: str, around: Surroundings) -> list[str]:
    words, kind = words_of(declaration), declaration.type
    _refuse_others(words, (*_KEPT, *_HARMLESS, "final", "default"))
    result = [word for word in _KEPT if word in words]
    if not around.is_interface and not any(word in _ACCESS for word in words):
        result.insert(0, "internal")
    if kind == "field_declaration" and "final" in words:
        result.append("readonly")
    elif kind == "class_declaration":
        result = [word for word in result if word != "static"] + ["sealed"] * ("final" in words)
    elif kind == "method_declaration" and not around.is_interface and not {"static", "private"} & set(words):
        if name in _ROOT_METHODS or name in around.inherited or ("@Override" in words and around.has_superclass):
            result.append("override")
        elif not (around.is_final or {"final", "abstract"} & set(words)):
            result.append("virtual")
    return (
        result
        if kind.startswith(("class", "method", "field", "constructor"))
        else [word for word in result if word in (*_ACCESS, "internal")]
    )


def to_java(declaration: Node, name: str, around: Surroundings) -> list[str]:
    words, kind = words_of(declaration), declaration.type
    _refuse_others(words, (*_KEPT, *_TO_JAVA))
    if kind == "constructor_declaration" and "static" in words:
        raise UntranslatedError("there is no rule for a static constructor")
    if kind == "method_declaration" and name in around.inherited and "override" not in words:
        raise UntranslatedError("it may hide an inherited method, which Java would override")
    result = [_TO_JAVA.get(word, word) for word in words]
    if around.is_nested and not around.is_interface and not any(word in (*_ACCESS, "internal") for word in words):
        result.insert(0, "private")
    if kind == "class_declaration":
        # In Java, `static` on a class means that it has no outer instance, which C# classes never have.
        result = ["final" if word == "static" else word for word in result] + ["static"] * around.is_nested
    elif kind == "method_declaration" and around.is_interface and declaration.child_by_field_name("body"):
        result += ["default"] * ("static" not in words)
    return ["@Override"] * ("override" in words) + [word for word in result if word]


def _refuse_others(words: list[str], known: tuple[str, ...]) -> None:
    if unknown := next((word for word in words if word not in known), None):
        raise UntranslatedError(f"there is no rule for `{unknown}`")
