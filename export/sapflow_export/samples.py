"""Real functions of different lengths, encoded for a checkpoint, to trace it and to check its export."""

import random
from collections.abc import Sequence

from sapflow.encoding.code_text import CodeText
from sapflow.encoding.graph import Arrays, encode_function, encode_graph, graph_arrays
from sapflow.encoding.paths import encode_paths, path_arrays
from sapflow.encoding.pieces import Pieces
from sapflow.encoding.placeholders import assign_placeholders, classify, encode_method, token_ids
from sapflow.encoding.repair.inputs import WindowEncoder, span_token, window_arrays
from sapflow.encoding.repair.method import Method
from sapflow.encoding.repair.surroundings import NOWHERE
from sapflow.languages import languages
from sapflow.syntax.flow import data_flow
from sapflow.syntax.leaves import leaves
from sapflow.syntax.source import Source
from sapflow.syntax.text import Text
from sapflow_training.checkpoints import Checkpoint

_JAVA = """class Samples {
    int size(int count) { return count; }
    int larger(int left, int right) { if (left > right) { return left; } return right; }
    int sum(int[] values, int count) {
        int total = 0;
        for (int i = 0; i < count; i++) { total += values[i]; }
        return total;
    }
    int longest(int start) { STATEMENTS return start; }
}""".replace("STATEMENTS", " ".join(f"int total{n} = start * count({n});" for n in range(150)))
_LONG_DOC = "Adds up the values in a list. " * 30
_LONGEST = 3


def sample_count(checkpoint: Checkpoint) -> int:
    """A decoder is checked on code that it could write."""
    return _LONGEST + (checkpoint.task == "encoder")


def start_token(checkpoint: Checkpoint) -> int:
    spec = checkpoint.inputs
    if checkpoint.task != "repair":
        return int(next(iter(spec.language_tags.values())))
    return span_token(checkpoint.tokenizer.get_vocab_size(), 8, 9) if spec.clue_rows else int(spec.graph.pieces.start)


def sample_arrays(checkpoint: Checkpoint, indices: Sequence[int]) -> Arrays:
    every = Source(languages()["java"], Text.of(_JAVA)).functions
    functions, spec = [every[index] for index in indices], checkpoint.inputs
    if checkpoint.task == "summariser":
        pieces = Pieces(checkpoint.tokenizer, spec.pieces)
        return path_arrays(spec, [encode_paths(spec, pieces, each, each.owners) for each in functions])
    if checkpoint.task == "encoder":
        pieces = Pieces(checkpoint.tokenizer, spec.pieces)
        # The last sample's doc and code fill every slot that the model has.
        docs = (_LONG_DOC * (index == _LONGEST) for index in indices)
        encoded = (
            encode_function(spec, pieces, *each)
            for each in zip(functions, map(data_flow, functions), docs, strict=True)
        )
        return graph_arrays(spec, list(encoded))
    if checkpoint.task == "repair" and spec.clue_rows:
        encoder = WindowEncoder(spec, checkpoint.tokenizer.get_vocab())
        return window_arrays(spec, [encoder.windows(Method(each, {}), NOWHERE, [0])[0] for each in functions])
    if checkpoint.task == "repair" or not spec.placeholders:
        text = CodeText(checkpoint.tokenizer, spec.graph)
        # A sample that is too long is cut short here, where a translation would be refused.
        spelled = ([(leaf.start, text.encode(leaf.text)) for leaf in leaves(each)] for each in functions)
        flows = zip(spelled, map(data_flow, functions), strict=True)
        return graph_arrays(spec.graph, [encode_graph(spec.graph, (), *each) for each in flows])
    vocabulary, inputs = checkpoint.tokenizer.get_vocab(), []
    for function in functions:
        flow = data_flow(function)
        tokens = [token for token in classify(function, flow, ()) if token.kind or token.key in vocabulary]
        ids = token_ids(tokens, assign_placeholders(spec, tokens, random.Random(0)) or {}, vocabulary) or []
        inputs.append(encode_method(spec, "java", tokens, ids, flow))
    return graph_arrays(spec.graph, list(filter(None, inputs)))
