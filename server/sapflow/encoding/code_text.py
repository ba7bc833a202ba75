"""Code as pieces of text, with nothing lost, for a translator that writes its output letter for letter."""

import re

from tokenizers import Tokenizer

from sapflow.encoding.graph import GraphInput, GraphSpec, encode_graph
from sapflow.encoding.pieces import Ids
from sapflow.syntax.flow import Flow
from sapflow.syntax.leaves import leaves
from sapflow.syntax.outline import Function

_SPACE, _CAPITAL = "\u2423", "\u2191"
_ATOM = re.compile(r"(?P<space> ?)(?:(?P<word>[A-Z]?[a-z]+)|(?P<other>[A-Z]+(?![a-z])|.))")


def case_marked(code: str) -> str:
    """`Foo getName` gives `↑ foo ␣ get name`, so a word is the same piece wherever it stands and can be copied.

    A line break, with the indentation around it, becomes one space.
    """
    parts, follows_word = [], False
    for atom in _ATOM.finditer(re.sub(r"\s*[^\S ]\s*", " ", code)):
        is_marked = atom["word"] and atom["word"][0].isupper() and (atom["space"] or not follows_word)
        text = atom["word"].lower() if atom["word"] else atom["other"].replace(" ", _SPACE)
        parts += [_SPACE * len(atom["space"]) + _CAPITAL * bool(is_marked), text]
        follows_word = bool(atom["word"])
    return " ".join(filter(None, parts))


def _unmarked(marked: str) -> str:
    parts, is_capital = [], False
    for atom in marked.split():
        is_word = atom.isascii() and atom.islower()
        parts.append(atom.capitalize() if is_word and is_capital else atom.replace(_SPACE, " ").replace(_CAPITAL, ""))
        is_capital = is_word or atom.endswith(_CAPITAL)
    return "".join(parts)


class CodeText:
    def __init__(self, tokenizer: Tokenizer, spec: GraphSpec) -> None:
        """The tokenizer is RoBERTa's byte-level one, or one of word pieces that was trained on `case_marked` code."""
        self._tokenizer, self._spec = tokenizer, spec
        self._marks_case = tokenizer.token_to_id(_SPACE) is not None

    def encode(self, code: str) -> Ids:
        return tuple(
            self._tokenizer.encode(case_marked(code) if self._marks_case else code, add_special_tokens=False).ids
        )

    def decode(self, ids: Ids) -> str:
        if not self._marks_case:
            return str(self._tokenizer.decode(list(ids)))
        return _unmarked(" ".join(self._tokenizer.id_to_token(each) or "" for each in ids).replace(" ##", ""))

    def encode_function(self, function: Function, flow: Flow) -> GraphInput | None:
        """None if it does not fit whole. As in the paper, RoBERTa sees a space before every leaf but the first."""
        tokens = []
        for leaf in leaves(function):
            is_spaced = leaf.start and (not self._marks_case or function.code[leaf.start - 1 : leaf.start].isspace())
            tokens.append((leaf.start, self.encode(" " * bool(is_spaced) + leaf.text)))
        encoded = encode_graph(self._spec, (), tokens, flow)
        return encoded if len(encoded.ids) == sum(len(ids) for _, ids in tokens) + 2 else None
