"""Rank passages for a question, and judge whether the best one answers it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .embedder import Embedder
from .readers import Passage

# Below this cosine a passage is about something else.
_RELATED = 0.35
# The best passage is sure when its cosine plus its lead over the runner-up reaches this.
_SURE = 0.7


@dataclass(frozen=True)
class Match:
    """A passage found for a question. Only the best match can be `sure`."""

    passage: Passage
    score: float
    sure: bool


class KnowledgeBase:
    """Passages and their vectors, in memory."""

    def __init__(self, passages: Sequence[Passage], embedder: Embedder) -> None:
        # A copy of a passage would be its own runner-up, and leave it no lead.
        self.passages = list({(p.headings[-1:], p.text): p for p in passages}.values())
        self._embedder = embedder
        self._whole = embedder.embed_many("\n".join([*p.headings, p.text]) for p in self.passages)
        self._headings = embedder.embed_many((p.text, *p.headings)[-1] for p in self.passages)

    def search(self, question: str, *, limit: int = 3) -> list[Match]:
        """Give up to `limit` related passages, the best first."""
        if not self.passages:
            return []
        vector = self._embedder.embed(question)
        whole = self._whole @ vector
        # A heading that fits adds evidence, but a vague one must not hide its section.
        scores = np.maximum(whole, (whole + self._headings @ vector) / 2)
        ranked = np.argsort(-scores)
        best = self.passages[ranked[0]]
        rivals = (row for row in ranked if not _same_answer(self.passages[row], best))
        runner_up = max(_RELATED, next((float(scores[row]) for row in rivals), 0))
        sure = 2 * float(scores[ranked[0]]) - runner_up >= _SURE
        return [
            Match(self.passages[row], float(scores[row]), sure and place == 0)
            for place, row in enumerate(ranked[:limit])
            if scores[row] >= _RELATED
        ]


def _same_answer(one: Passage, other: Passage) -> bool:
    return one.text == other.text or (one.file, one.headings) == (other.file, other.headings)
