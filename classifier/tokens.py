"""spaCy's English tokenizer, applied to one word at a time."""

import re
import threading
from typing import Any, NamedTuple

from .markup import MARKS

# spaCy's time is quadratic in a run of punctuation, so a longer word keeps only its two ends.
_LONGEST_WORD = 28
# spaCy keeps every word that it has seen. Starting afresh now and then keeps memory flat, and
# is far cheaper than its memory zones.
_MOST_LEXEMES = 30_000
_SIMPLE = re.compile(r"([A-Za-z]{1,27}[a-z])([,.?!]?)")
_REPEATED = re.compile(r"(.)\1{3,}")
# Bold, italic and struck text read like plain text. Lone surrogates cannot be encoded.
_DROPPED = re.compile(r"^[*_~]+(?=\w)|(?<=[^\s*_~])[*_~]+(?=\W*$)|[\ud800-\udfff]")
_STRAIGHTENED = str.maketrans("\u2018\u2019\u00b4\u201c\u201d\uff1f", "'''\"\"?")


class Token(NamedTuple):
    text: str
    norm: str


class Tokenizer:
    """Splits a word, as `markup.split_words` gives it, into tokens. Safe across threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._spacy = _english_tokenizer()
        self._exceptions = frozenset(self._spacy.rules)

    def __call__(self, word: str) -> list[Token]:
        if word in MARKS:
            return [Token(word, word)]
        # Asking spaCy costs ten times as much, for words whose tokens are plain to see.
        if (simple := _SIMPLE.fullmatch(word)) and self._exceptions.isdisjoint((word, simple[1])):
            return [Token(text, text.lower()) for text in simple.groups() if text]
        word = _DROPPED.sub("", _REPEATED.sub(r"\1\1\1", word).translate(_STRAIGHTENED))
        if len(word) > _LONGEST_WORD:
            word = word[: _LONGEST_WORD // 2] + word[-_LONGEST_WORD // 2 :]
        with self._lock:
            if len(self._spacy.vocab) > _MOST_LEXEMES:
                self._spacy = _english_tokenizer()
            return [Token(token.text, token.norm_) for token in self._spacy(word)]


def _english_tokenizer() -> Any:
    # Importing spaCy takes most of a second, which only those who tokenize should pay.
    import spacy
    from spacy.attrs import NORM
    from spacy.vocab import Vocab

    # Of the attributes that spaCy computes for every new word, only the norm is needed.
    return spacy.blank("en", vocab=Vocab(lex_attr_getters={NORM: str.lower})).tokenizer
