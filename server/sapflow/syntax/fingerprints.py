"""Code as numbers, for finding and comparing copies."""

import re
import string
import zlib
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapflow.languages import Language

Hashes = NDArray[np.uint32]

# The two lowest bits of a token's hash hold its class.
SYNTAX, VARIABLE, NAME, LITERAL = range(4)
CLASS_BITS = 3

_TOKEN = re.compile(
    # The commonest tokens come first, for speed.
    r"[^\S\n]*+([(),.;{}\n]|[a-qs-zA-Z_][\w$]*|"
    # Strings that may span lines: raw in Rust, verbatim in C#, in triple quotes and in backticks.
    r'''r#"(?s:.*?)"#|r"(?!"")[^"]*+"(?!\w)|@"(?:[^"]|"")*+"|"""(?s:.*?)"""|`(?:[^`\\]|\\(?s:.))*+`|'''
    r"""'{3}(?s:.*?)'{3}|[^\W\d][\w$]*|\$\w+|\d[\w.]*|"(?:[^"\\\n]|\\(?s:.))*+"|'(?:[^'\\\n]|\\.)*+'|"""
    r"#[ \t]*+(?:if|el|endif|pragma|region|endregion)[^\n\r]*+|->|::|[-+*/%=!<>&|^]=|&&|\|\||\+\+|--|\S|\Z)"
)
_WORD_BYTES = f"{string.ascii_letters}{string.digits}_".encode()
_ONLY_WORDS = bytes(each if each in _WORD_BYTES else ord(" ") for each in range(256))
_RUN_TOKENS = 5
# Two pieces of code share a key if they share a run of `KEY_TOKENS + _KEY_SPACING - 1` tokens.
KEY_TOKENS, _KEY_SPACING = 8, 4
_WEIGHTS = np.array([zlib.crc32(b"%d" % 7**each) | 1 for each in range(KEY_TOKENS)], np.uint32)
_SHAPES = np.array([SYNTAX, VARIABLE, VARIABLE, LITERAL], np.uint32)


def split_tokens(code: str) -> list[str]:
    """Line ends are tokens too. A regular expression is many times faster than the tree, and near enough."""
    tokens: list[str] = _TOKEN.findall(code)
    # The end of the text matches too, or each blank before it would start a search of its own.
    while tokens and not tokens[-1]:
        tokens.pop()
    if tokens.count("\n") == code.count("\n"):
        return tokens
    # Indentation and line ends inside a string are layout too.
    return [each for token in tokens for each in (*filter(None, [" ".join(token.split())]), *"\n" * token.count("\n"))]


def most_tokens(code: bytes) -> int:
    """A quick bound on what `split_tokens` gives, line ends aside: each word, and each other byte but the blanks."""
    return len(code.translate(_ONLY_WORDS).split()) + len(code.translate(None, _WORD_BYTES + b" \t\r\n"))


def token_hash(token: str, token_class: int = SYNTAX) -> int:
    return zlib.crc32(token.encode()) & ~CLASS_BITS | token_class


_LINE_END, _OPENING = token_hash("\n"), token_hash("(")
INDEXING = token_hash("[")


@cache
def _hasher(language: Language) -> Callable[[str], int]:
    @lru_cache(maxsize=50_000)
    def hash_token(token: str) -> int:
        first = token[0]
        if first.isdigit() or (token[-1] in "\"'`#" and len(token) > 1):
            return token_hash(token, LITERAL)
        if token in language.keywords or not (first.isalpha() or first in "_$"):
            return token_hash(token)
        return token_hash(token, NAME if first.isupper() and len(token) > 1 else VARIABLE)

    return hash_token


class Fingerprint(NamedTuple):
    """Arrays of uint32."""

    tokens: bytes
    # For each line end, the number of tokens before it.
    line_ends: bytes
    # The least of each few runs' hashes, which a copied passage has wherever it stands.
    keys: bytes
    # Equal for twins, which differ in nothing but their variables.
    twin_key: int


def fingerprints(language: Language, pieces: Sequence[tuple[str, list[str]]]) -> list[Fingerprint]:
    """Each piece is a name and at least a key's worth of tokens. They are worked on together, end to end.

    Types, members and what is called are names. A function's own name counts as a variable.
    """
    edges = np.cumsum([0, *(len(tokens) for _, tokens in pieces)])
    every = np.fromiter(map(_hasher(language), chain.from_iterable(each[1] for each in pieces)), np.uint32, edges[-1])
    is_line_end = every == _LINE_END
    hashes, line_ends = every[~is_line_end], is_line_end.nonzero()[0]
    line_edges = line_ends.searchsorted(edges)
    edges -= line_edges
    line_ends -= np.arange(len(line_ends)) + edges[:-1].repeat(line_edges[1:] - line_edges[:-1])

    is_name = np.zeros(len(hashes), np.bool_)
    is_name[:-1] = hashes[1:] == _OPENING
    is_name[edges[1:] - 1] = False
    for operator in language.member_operators:
        is_name[1:] |= hashes[:-1] == token_hash(operator)
    hashes[is_name & (hashes & CLASS_BITS == VARIABLE)] += NAME - VARIABLE
    own_names = np.array([token_hash(name, NAME) for name, _ in pieces], np.uint32)
    hashes[hashes == own_names.repeat(edges[1:] - edges[:-1])] -= NAME - VARIABLE

    least = shingles(skeleton(hashes), KEY_TOKENS)
    for _ in range(_KEY_SPACING - 1):
        least = np.minimum(least[:-1], least[1:])
    is_new = np.ones(len(least), np.bool_)
    is_new[1:] = least[1:] != least[:-1]
    is_new[edges[:-1]] = True
    places = is_new.nonzero()[0]
    key_edges = places.searchsorted((edges[:-1], edges[1:] - (KEY_TOKENS + _KEY_SPACING - 2)))

    tokens, ends, keys = hashes.tobytes(), line_ends.astype(np.uint32).tobytes(), least[places].tobytes()
    twins = blinded(hashes).tobytes()
    cuts = 4 * np.array((edges[:-1], edges[1:], line_edges[:-1], line_edges[1:], *key_edges)).T
    return [
        Fingerprint(tokens[start:stop], ends[first:last], keys[first_key:last_key], zlib.crc32(twins[start:stop]))
        for start, stop, first, last, first_key, last_key in cuts.tolist()
    ]


def blinded(hashes: Hashes) -> Hashes:
    """What renaming variables leaves unchanged."""
    return np.where(hashes & CLASS_BITS == VARIABLE, np.uint32(VARIABLE), hashes)


def skeleton(hashes: Hashes) -> Hashes:
    """What changing literals too leaves unchanged. Those two classes are the odd ones."""
    return np.where(hashes & 1, hashes & CLASS_BITS, hashes)


def shape(hashes: Hashes) -> Hashes:
    """The syntax alone."""
    classes = hashes & CLASS_BITS
    return np.where(classes, _SHAPES[classes], hashes)


def shingles(hashes: Hashes, length: int = _RUN_TOKENS) -> Hashes:
    """A hash of each short run of tokens."""
    return np.correlate(hashes, _WEIGHTS[:length]) if len(hashes) >= length else hashes[:0]
