"""Text to vocabulary ids."""

from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct
from tokenizers import Tokenizer

from sapflow.syntax.words import spaced, split_words

Ids = tuple[int, ...]

_MAX_TOKEN_CHARACTERS = 400


class PieceSpec(Struct, frozen=True, kw_only=True):
    start: int
    end: int
    padding: int
    unknown: int
    # True: code is read as the words of its identifiers and strings, without punctuation.
    words_only: bool


class Pieces:
    def __init__(self, tokenizer: Tokenizer, spec: PieceSpec) -> None:
        self.tokenizer = tokenizer
        self.spec = spec
        # Code repeats its tokens so much that this cache does most of the work.
        self.of_token: Callable[[str], Ids] = lru_cache(maxsize=50_000)(self._of_token)

    def of_prose(self, prose: str) -> Ids:
        return self._encode(spaced(prose) if self.spec.words_only else prose)

    def words(self, ids: Ids) -> list[str]:
        """Joins word pieces back into words."""
        return (
            " ".join(self.tokenizer.id_to_token(each) or "" for each in ids)
            .replace(" ##", "")
            .removeprefix("##")
            .split()
        )

    def _of_token(self, token: str) -> Ids:
        token = token[:_MAX_TOKEN_CHARACTERS]
        return self._encode(" ".join(split_words(token)) if self.spec.words_only else token)

    def _encode(self, text: str) -> Ids:
        return tuple(self.tokenizer.encode(text, add_special_tokens=False).ids)
