"""Code as numbers, for finding and comparing copies."""

import re
import zlib
from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from sapflow.languages import Language

Hashes = NDArray[np.uint32]

# The two lowest bits of a token's hash hold its class.
SYNTAX, VARIABLE, NAME, LITERAL = range(4)
CLASS_BITS = 3

_TOKEN = re.compile(
    # Strings that may span lines: raw in Rust, verbatim in C#, in triple quotes and in backticks.
    r'''r#"(?s:.*?)"#|r"(?!"")[^"]*+"(?!\w)|@"(?:[^"]|"")*+"|"""(?s:.*?)"""|`(?:[^`\\]|\\(?s:.))*+`|'''
    r"""'{3}(?s:.*?)'{3}|[^\W\d][\w$]*|\$\w+|\d[\w.]*|"(?:[^"\\\n]|\\(?s:.))*+"|'(?:[^'\\\n]|\\.)*+'|"""
    r"#[ \t]*+(?:if|el|endif|pragma|region|endregion)[^\n\r]*+|->|::|[-+*/%=!<>&|^]=|&&|\|\||\+\+|--|\S|\n"
)
_RUN_TOKENS = 5
# Two pieces of code share a key if they share a run of `KEY_TOKENS + _KEY_SPACING - 1` tokens.
KEY_TOKENS, _KEY_SPACING = 8, 4


def split_tokens(code: str) -> list[str]:
    """Line ends are tokens too. A regular expression is many times faster than the tree, and near enough."""
    tokens: list[str] = _TOKEN.findall(code)
    if tokens.count("\n") == code.count("\n"):
        return tokens
    # Indentation and line ends inside a string are layout too.
    return [each for token in tokens for each in (*filter(None, [" ".join(token.split())]), *"\n" * token.count("\n"))]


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


def token_hashes(language: Language, own_name: str, tokens: list[str]) -> tuple[Hashes, NDArray[np.uint32]]:
    """Each token's hash, and for each line end the number of tokens before it.

    Types, members and what is called are names. The function's own name counts as a variable.
    """
    hashes = np.fromiter(map(_hasher(language), tokens), np.uint32, len(tokens))
    is_line_end = hashes == _LINE_END
    line_ends = np.flatnonzero(is_line_end)
    hashes = hashes[~is_line_end]
    is_name = np.zeros(len(hashes), np.bool_)
    is_name[:-1] = hashes[1:] == _OPENING
    for operator in language.member_operators:
        is_name[1:] |= hashes[:-1] == token_hash(operator)
    hashes[is_name & (hashes & CLASS_BITS == VARIABLE)] += NAME - VARIABLE
    hashes[hashes == token_hash(own_name, NAME)] -= NAME - VARIABLE
    return hashes, (line_ends - np.arange(len(line_ends))).astype(np.uint32)


def _without(hashes: Hashes, *classes: int) -> Hashes:
    for each in classes:
        hashes = np.where(hashes & CLASS_BITS == each, np.uint32(each), hashes)
    return hashes


def blinded(hashes: Hashes) -> Hashes:
    """What renaming variables leaves unchanged."""
    return _without(hashes, VARIABLE)


def skeleton(hashes: Hashes) -> Hashes:
    """What changing literals too leaves unchanged."""
    return _without(hashes, VARIABLE, LITERAL)


def shape(hashes: Hashes) -> Hashes:
    """The syntax alone."""
    classes = hashes & CLASS_BITS
    return np.where(classes == SYNTAX, hashes, np.where(classes == LITERAL, np.uint32(LITERAL), np.uint32(VARIABLE)))


def shingles(hashes: Hashes, length: int = _RUN_TOKENS) -> Hashes:
    """A hash of each short run of tokens."""
    count = max(0, len(hashes) - length + 1)
    runs = np.zeros(count, np.uint32)
    for offset in range(length):
        runs = (runs ^ runs >> 15) * np.uint32(0x9E3779B1) + hashes[offset : offset + count]
    return runs


def keys(hashes: Hashes) -> Hashes:
    """The least of each few runs' hashes, which a copied passage has wherever it stands, and last a twin key.

    Twins differ in nothing but their variables.
    """
    runs = shingles(skeleton(hashes), KEY_TOKENS) * np.uint32(0x85EBCA6B)
    for _ in range(_KEY_SPACING - 1):
        runs = np.minimum(runs[:-1], runs[1:])
    return np.concatenate(
        (runs[:1], runs[1:][runs[1:] != runs[:-1]], [np.uint32(zlib.crc32(blinded(hashes).tobytes()))])
    )
