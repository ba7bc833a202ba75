"""The input of the paper's repair model: the abstracted method as text, with its variable nodes."""

from collections.abc import Sequence

from sapflow.encoding.code_text import CodeText
from sapflow.encoding.graph import GraphInput, GraphSpec, encode_graph
from sapflow.encoding.repair.method import Method
from sapflow.syntax.flow import data_flow


def encode_whole(spec: GraphSpec, text: CodeText, method: Method, words: Sequence[str]) -> GraphInput:
    """`words` has one for each token. What does not fit is cut off."""
    spelled = (
        (token.start, text.encode(" " * bool(token.first) + word))
        for token, word in zip(method.tokens, words, strict=True)
    )
    return encode_graph(spec, (), spelled, data_flow(method.function))
