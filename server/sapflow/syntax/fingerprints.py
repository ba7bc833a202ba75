"""A function's tokens as numbers, for finding and comparing copies, and its words as numbers, for search."""

import re
import threading
import zlib
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain

import numpy as np
import Stemmer
from numpy.typing import NDArray

from sapflow.languages import Language
from sapflow.syntax.outline import Function
from sapflow.syntax.words import split_words

Hashes = NDArray[np.uint32]

# The two lowest bits of a token's hash hold its class.
SYNTAX, VARIABLE, NAME, LITERAL = range(4)
CLASS_BITS = 3

_TOKEN = re.compile(
    r"""[^\W\d][\w$]*|\$\w+|\d[\w.]*|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|->|::|[-+*/%=!<>&|^]=|&&|\|\||\+\+|--|\S"""
)
_SHINGLE_TOKENS = 5
_BANDS = 32
_MIXERS = np.random.default_rng(0).integers(1, 2**31, (2 * _BANDS, 1), np.uint32) * 2 + 1
_STEMMER, _STEMMER_LOCK = Stemmer.Stemmer("english"), threading.Lock()


def split_tokens(function: Function) -> list[str]:
    """A regular expression is many times faster than walking the tree, and near enough for these uses."""
    return _TOKEN.findall(function.code.decode())


def _hash(token: str, token_class: int) -> int:
    return zlib.crc32(token.encode()) & ~CLASS_BITS | token_class


@cache
def _hasher(language: Language) -> Callable[[str], int]:
    @lru_cache(maxsize=50_000)
    def hash_token(token: str) -> int:
        first = token[0]
        if first.isdigit() or (first in "\"'" and len(token) > 1):
            return _hash(token, LITERAL)
        if token in language.keywords or not (first.isalpha() or first in "_$"):
            return _hash(token, SYNTAX)
        return _hash(token, NAME if first.isupper() and len(token) > 1 else VARIABLE)

    return hash_token


def token_hashes(function: Function, tokens: list[str]) -> Hashes:
    """Types, members and what is called are names. The function's own name counts as a variable."""
    hashes = np.fromiter(map(_hasher(function.language), tokens), np.uint32, len(tokens))
    is_name = np.zeros(len(hashes), np.bool_)
    is_name[:-1] = hashes[1:] == _hash("(", SYNTAX)
    for operator in function.language.member_operators:
        is_name[1:] |= hashes[:-1] == _hash(operator, SYNTAX)
    hashes[is_name & (hashes & CLASS_BITS == VARIABLE)] += NAME - VARIABLE
    hashes[hashes == _hash(function.name, NAME)] -= NAME - VARIABLE
    return hashes


def blinded(hashes: Hashes) -> Hashes:
    """What renaming variables leaves unchanged."""
    return np.where(hashes & CLASS_BITS == VARIABLE, np.uint32(VARIABLE), hashes)


def shape(hashes: Hashes) -> Hashes:
    """The syntax alone."""
    classes = hashes & CLASS_BITS
    return np.where(classes == SYNTAX, hashes, np.where(classes == LITERAL, np.uint32(LITERAL), np.uint32(VARIABLE)))


def shingles(hashes: Hashes) -> Hashes:
    """A hash of each short run of tokens."""
    count = max(0, len(hashes) - _SHINGLE_TOKENS + 1)
    runs = np.zeros(count, np.uint32)
    for offset in range(_SHINGLE_TOKENS):
        runs = (runs ^ runs >> 15) * np.uint32(0x9E3779B1) + hashes[offset : offset + count]
    return runs


def bands(hashes: Hashes) -> Hashes:
    """MinHash keys that similar functions very likely share, and a last one for the same shape."""
    minima = (shingles(blinded(hashes)) * _MIXERS).min(1)
    keys = minima[::2] * _MIXERS[::2, 0] + minima[1::2]
    return np.append(keys, np.uint32(zlib.crc32(shape(hashes).tobytes())))


def stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word.lower()))


@lru_cache(maxsize=50_000)
def _terms_of(token: str) -> tuple[int, ...]:
    words = split_words(token)
    # A whole identifier is a term too, so that searching for one finds it first.
    whole = [token.lower()] if len(words) > 1 and token.isidentifier() else []
    return tuple(zlib.crc32(term.encode()) for term in (*map(stem, words), *whole))


def term_hashes(tokens: list[str]) -> Hashes:
    return np.fromiter(chain.from_iterable(map(_terms_of, tokens)), np.uint32)


def prose_tokens(prose: str) -> list[str]:
    return re.findall(r"\w+", prose)
