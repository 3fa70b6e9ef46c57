"""Copies of messages with words swapped for others of the same part of speech.

A small network otherwise learns messages by their nouns, and not by their build.
"""

import random
from collections import Counter, defaultdict
from itertools import accumulate
from typing import Any

from .data import Row

_TAGS = {"NN", "NNS", "NNP", "JJ", "VB", "VBD", "VBG", "VBN", "VBZ"}
# The commonest words carry the label ("tell", "need", "wondering"), and so do these.
_COMMONEST = 250
_KEPT = "ask wonder curious explain describ remind clarif confirm advi request appreciat idea clue"
_KEPT += " question unsure know thank hope interest thought opinion suggest recommend requir defin"


class Swaps:
    def __init__(self, rows: list[Row], nlp: Any) -> None:
        docs = list(nlp.pipe((row.text for row in rows), batch_size=256))
        counts = Counter(token.lower_ for doc in docs for token in doc)
        common, kept = {word for word, _ in counts.most_common(_COMMONEST)}, tuple(_KEPT.split())
        by_tag: dict[str, Counter[str]] = defaultdict(Counter)
        self._slots: dict[str, list[tuple[int, int, str]]] = {}
        for row, doc in zip(rows, docs, strict=True):
            slots = self._slots[row.text] = []
            for token in doc:
                is_word = token.is_alpha and row.text[token.idx - 1 : token.idx] in ("", " ", "\n")
                is_free = token.lower_ not in common and not token.lower_.startswith(kept)
                # The tagger often mistakes an opening word, which is the one that matters most.
                is_mistaken = token.i == 0 and (token.tag_ == "VB") != (row.label == "command")
                if is_word and is_free and token.tag_ in _TAGS and not is_mistaken:
                    slots.append((token.idx, token.idx + len(token), token.tag_))
                    by_tag[token.tag_][token.lower_] += 1
        self._words = {}
        for tag, tagged in by_tag.items():
            words = [word for word, count in tagged.items() if count >= 0.25 * counts[word]]
            self._words[tag] = words, list(accumulate(tagged[word] ** 0.3 for word in words))

    def swapped(self, text: str, share: float) -> str:
        for start, end, tag in reversed(self._slots.get(text, [])):
            if random.random() < share:
                words, weights = self._words[tag]
                (word,) = random.choices(words, cum_weights=weights)
                text = text[:start] + (word.title() if text[start].isupper() else word) + text[end:]
        return text
