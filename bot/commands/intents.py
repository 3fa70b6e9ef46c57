"""Score how well a text's meaning fits each of a few sets of examples."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from .words import stem

Floats = NDArray[np.float32]

# Chosen on the validation files of CLINC150 and BANKING77.
_WORD_WEIGHT = 0.15
_SHARPNESS = 2
_RIDGE = 0.2


class Intents:
    """Kernel ridge regression over embeddings and shared words.

    It has a closed form, so fitting it after an edit takes milliseconds. A score is near 1
    for one of the examples, and near 0 for a text like none of them.
    """

    def __init__(
        self, examples: Mapping[str, Sequence[str]], embed: Callable[[str], Floats]
    ) -> None:
        self.names = list(examples)
        self._embed = embed
        texts = [text for name in self.names for text in examples[name]]
        self._owners = np.repeat(range(len(self.names)), [len(examples[n]) for n in self.names])
        self._vectors = np.array([embed(text) for text in texts])

        rows_of = defaultdict(list)
        for row, text in enumerate(texts):
            for term in _terms(text):
                rows_of[term].append(row)
        self._rows_of = {term: np.array(rows) for term, rows in rows_of.items()}
        self._lengths = np.full(len(texts), 1e-9)
        for term, rows in self._rows_of.items():
            self._lengths[rows] += self._rarity(term) ** 2
        self._lengths **= 0.5

        overlaps = np.array([self._overlap(text) for text in texts])
        kernel = _kernel(self._vectors @ self._vectors.T, overlaps) + _RIDGE * np.eye(len(texts))
        targets = np.eye(len(self.names))[self._owners]
        self._weights = np.linalg.solve(kernel, targets).astype(np.float32)

    def scores(self, text: str) -> tuple[Floats, Floats]:
        """Give, for each of `names`, the score and the cosine of its nearest example."""
        cosines = self._vectors @ self._embed(text)
        nearest = np.zeros(len(self.names), np.float32)
        np.maximum.at(nearest, self._owners, cosines)
        return _kernel(cosines, self._overlap(text)) @ self._weights, nearest

    def _rarity(self, term: str) -> float:
        return float(np.log((1 + len(self._owners)) / (1 + len(self._rows_of[term]))) + 1)

    def _overlap(self, text: str) -> Floats:
        """Give the TF-IDF cosine with each example."""
        shared, length = np.zeros(len(self._owners)), 1e-9
        for term in _terms(text) & self._rows_of.keys():
            weight = self._rarity(term) ** 2
            shared[self._rows_of[term]] += weight
            length += weight
        return np.asarray(shared / self._lengths / length**0.5, np.float32)


def _terms(text: str) -> set[str]:
    return {stem(word) for word in re.findall(r"\w+", text.casefold())}


def _kernel(cosines: Floats, overlaps: Floats) -> Floats:
    similarity = (1 - _WORD_WEIGHT) * cosines + _WORD_WEIGHT * overlaps
    return np.asarray(np.exp(_SHARPNESS * (similarity - 1)), np.float32)
