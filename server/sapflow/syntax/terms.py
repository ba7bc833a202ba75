"""Words as numbers, for search."""

import re
import threading
import zlib
from array import array
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import Stemmer

from sapflow.syntax.fingerprints import Hashes
from sapflow.syntax.words import split_words

_STEMMER, _STEMMER_LOCK = Stemmer.Stemmer("english"), threading.Lock()
_WORD = re.compile(r"\w+")
_STYLE = str.maketrans("", "", "_-$#")


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word.lower()))


@lru_cache(maxsize=50_000)
def _terms_of(token: str) -> bytes:
    words = split_words(token)
    # A whole identifier is a term too, so that searching for one finds it first.
    whole = ["".join(words).lower()] if len(words) > 1 and token.isidentifier() else []
    return array("I", [zlib.crc32(stem(term).encode()) for term in words + whole]).tobytes()


def term_bytes(tokens: Iterable[str]) -> bytes:
    """An array of uint32."""
    return b"".join(map(_terms_of, tokens))


def term_hashes(tokens: Iterable[str]) -> Hashes:
    return np.frombuffer(term_bytes(tokens), np.uint32)


@lru_cache(maxsize=10_000)
def symbol_term(name: str) -> int:
    """Held only by what defines `name`, in any naming style."""
    return zlib.crc32(f"={(name.translate(_STYLE) or name).lower()}".encode())


def prose_tokens(prose: str) -> list[str]:
    return _WORD.findall(prose)
