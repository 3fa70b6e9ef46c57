"""Turn text into the network's input: four rows of one embedding table for each token."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from .markup import split_words
from .tokens import Token, Tokenizer

Rows = NDArray[np.int32]

# The table holds hashed shapes, prefixes and suffixes, then the unknown word, then the vocabulary.
# Saved models depend on this layout: a change needs a new `saved.FORMAT`.
_SHAPES, _AFFIXES = 256, 2048
UNKNOWN_WORD = _SHAPES + 2 * _AFFIXES
FIRST_WORD = UNKNOWN_WORD + 1
ROWS_PER_TOKEN = 4

_TOKEN = struct.Struct(f"={ROWS_PER_TOKEN}i")
_REMEMBERED_WORDS = 50_000


class Encoder:
    def __init__(self, vocabulary: Sequence[str]) -> None:
        from spacy.lang.lex_attrs import word_shape

        self._shape = word_shape
        self._tokenize = Tokenizer()
        self._row_of = {word: row for row, word in enumerate(vocabulary, FIRST_WORD)}
        self._encode_word = lru_cache(_REMEMBERED_WORDS)(self._encode_new_word)
        self._encode_token = lru_cache(_REMEMBERED_WORDS // 5)(self._encode_new_token)

    def tokens(self, text: str) -> list[Token]:
        return [token for word in split_words(text) for token in self._tokenize(word)]

    def encode(self, text: str) -> Rows:
        """Give one text's rows, shaped (1, tokens, ROWS_PER_TOKEN)."""
        return _unpack(self._pack(text), 1)

    def batches(self, texts: Iterable[str], tokens: int) -> Iterator[tuple[list[int], Rows]]:
        """Give (positions in `texts`, rows), in batches of about `tokens` tokens.

        Texts in a batch have the same length. Nothing is padded, so no result can depend
        on padding or on its batch-mates.
        """
        packed = [self._pack(text) for text in texts]
        by_size = defaultdict(list)
        for position, rows in enumerate(packed):
            by_size[len(rows)].append(position)
        for size, positions in by_size.items():
            step = max(1, tokens * _TOKEN.size // size)
            for start in range(0, len(positions), step):
                batch = positions[start : start + step]
                yield batch, _unpack(b"".join([packed[i] for i in batch]), len(batch))

    def _pack(self, text: str) -> bytes:
        return b"".join(map(self._encode_word, split_words(text)))

    def _encode_new_word(self, word: str) -> bytes:
        return b"".join(map(self._encode_token, self._tokenize(word)))

    def _encode_new_token(self, token: Token) -> bytes:
        text, norm = token
        # spaCy's function is slow, and gives this for most words.
        shape = "xxxx"[: len(text)] if text.isalpha() and text.islower() else self._shape(text)
        return _TOKEN.pack(
            self._row_of.get(norm, UNKNOWN_WORD),
            crc32(shape.encode()) % _SHAPES,
            crc32(norm[:3].encode()) % _AFFIXES + _SHAPES,
            crc32(text[-3:].lower().encode()) % _AFFIXES + _SHAPES + _AFFIXES,
        )


def _unpack(packed: bytes, texts: int) -> Rows:
    return np.frombuffer(packed, np.int32).reshape(texts, -1, ROWS_PER_TOKEN)
