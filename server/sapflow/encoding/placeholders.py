"""The translator's lossless tokens. Names and literals become placeholders, so they can only be copied."""

import random
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from sapflow.encoding.graph import GraphInput, GraphSpec, encode_graph
from sapflow.syntax.flow import Flow
from sapflow.syntax.leaves import Leaf, leaves
from sapflow.syntax.outline import Function

_NAME_NODES = ("identifier", "type_identifier", "implicit_parameter")
_CSHARP_ALIASES = ("String", "Object")
# Methods of the root class, whose names the library fixes even where the user declares them.
_OVERRIDES = ("hashCode", "GetHashCode", "toString", "ToString", "getClass", "GetType")
_TEXT_NODES = ("string_literal", "verbatim_string_literal", "raw_string_literal", "string_content")


class TranslationSpec(Struct, frozen=True, kw_only=True):
    graph: GraphSpec
    # How many placeholders each class has. Empty for a model that reads and writes text.
    placeholders: dict[str, int]
    language_tags: dict[str, int]
    # For each language, the standard-library names that the model sees and may rewrite.
    library: dict[str, tuple[str, ...]]


class Token(NamedTuple):
    leaf: Leaf
    # "variable", "method", "type", "string", "character" or "number"; empty for syntax and library names.
    kind: str
    # Equal in both languages for tokens that mean the same thing.
    key: str


def placeholder(kind: str, number: int) -> str:
    return f"<{kind}{number}>"


def classify(function: Function, flow: Flow, library: Container[str]) -> list[Token]:
    """`library` holds the names that the model may rewrite. The function's own names are never among them."""
    all_leaves = leaves(function)
    local_offsets = {each.start for each in flow if each.is_local}
    tokens = []
    for index, leaf in enumerate(all_leaves):
        text, kind = leaf.text, ""
        if function.language.name == "csharp" and text in _CSHARP_ALIASES and leaf.start not in local_offsets:
            text = text.lower()
        elif leaf.kind in _NAME_NODES:
            before = all_leaves[index - 1].text if index else ""
            is_called = [each.text for each in all_leaves[index + 1 : index + 2]] == ["("]
            if leaf.start in local_offsets:
                kind = "variable"
            elif leaf.start == function.own_name.start:
                is_constructor = function.node.type == "constructor_declaration"
                kind = "type" if is_constructor else "" if text in _OVERRIDES and text in library else "method"
            elif is_called and before not in (".", "new") and text not in _OVERRIDES:
                kind = "method"
            elif text not in library or (before != "." and text[0].islower() and not is_called):
                is_method = is_called and before != "new"
                kind = "method" if is_method else "type" if text[0].isupper() else "variable"
        elif leaf.kind in _TEXT_NODES:
            kind = "string"
        elif leaf.kind == "character_literal":
            kind = "character"
        elif text[0].isdigit() or (text[0] == "." and text[1:2].isdigit()):
            kind = "number"
        # `@base` and `final_` are how the other language's names avoid this one's keywords.
        if kind and text.strip("@_") in function.language.keywords:
            text = text.removeprefix("@").removesuffix("_")
        tokens.append(Token(leaf, kind, text[0].lower() + text[1:] if kind == "method" else text))
    return tokens


def copied_in_order(tokens: Sequence[Token]) -> list[Token]:
    """A translation has these in the same order. Types may move or repeat, as when `new List<>` is spelled out."""
    return [token for token in tokens if token.kind not in ("", "type")]


def assign_placeholders(
    spec: TranslationSpec, tokens: Sequence[Token], order: random.Random
) -> dict[tuple[str, str], str] | None:
    """A placeholder for each (kind, key), drawn at random so that all are trained alike. None if too few."""
    assigned = {}
    for kind, available in spec.placeholders.items():
        keys = list(dict.fromkeys(token.key for token in tokens if token.kind == kind))
        if len(keys) > available:
            return None
        for key, number in zip(keys, order.sample(range(available), len(keys)), strict=True):
            assigned[kind, key] = placeholder(kind, number)
    return assigned


def token_ids(
    tokens: Sequence[Token], assigned: Mapping[tuple[str, str], str], vocabulary: Mapping[str, int]
) -> list[int] | None:
    """None if a token has no exact spelling in the vocabulary."""
    words = [assigned.get((token.kind, token.key), "") if token.kind else token.key for token in tokens]
    return [vocabulary[word] for word in words] if all(word in vocabulary for word in words) else None


def encode_method(
    spec: TranslationSpec, language: str, tokens: Sequence[Token], ids: Sequence[int], flow: Flow
) -> GraphInput | None:
    """None if the method does not fit whole."""
    spelled = ((token.leaf.start, (each,)) for token, each in zip(tokens, ids, strict=True))
    encoded = encode_graph(spec.graph, (spec.language_tags[language],), spelled, flow)
    return encoded if len(encoded.ids) == len(ids) + 4 else None
