"""Words as numbers, for search."""

import re
import threading
import zlib
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

import numpy as np
import Stemmer

from sapflow.syntax.fingerprints import Hashes
from sapflow.syntax.words import split_words

_STEMMER, _STEMMER_LOCK = Stemmer.Stemmer("english"), threading.Lock()
_STYLE = str.maketrans("", "", "_-$#")


def stem(word: str) -> str:
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word.lower()))


@lru_cache(maxsize=50_000)
def terms_of(token: str) -> tuple[int, ...]:
    words = split_words(token)
    # A whole identifier is a term too, so that searching for one finds it first.
    whole = ["".join(words).lower()] if len(words) > 1 and token.isidentifier() else []
    return tuple(zlib.crc32(stem(term).encode()) for term in (*words, *whole))


def term_hashes(tokens: Iterable[str]) -> Hashes:
    return np.fromiter(chain.from_iterable(map(terms_of, tokens)), np.uint32)


def symbol_term(name: str) -> int:
    """Held only by what defines `name`, in any naming style."""
    return zlib.crc32(f"={(name.translate(_STYLE) or name).lower()}".encode())


def prose_tokens(prose: str) -> list[str]:
    return re.findall(r"\w+", prose)
