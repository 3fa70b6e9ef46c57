"""Guess which words of a free-form request are a name, such as a service or a room."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import groupby
from typing import Any

from .declare import Parameter
from .lists import Several
from .profile import Profile
from .senses import VERBS
from .vocabulary import FILLERS, NOT_NAMES, PREPOSITIONS
from .words import ARTICLES, Word, stem

_IDENTIFIER = re.compile(r"\d|\w[-_./@]\w|[a-z][A-Z]|^[A-Z]{2,}$")
_BEFORE_A_VERB = frozenset(
    ["you", "u", "ya", "please", "pls", "plz", "kindly", "let's", "lets", "we", "i", "just", "mind"]
)
_JOINERS = (",", "and", "&")


def name_candidates(
    words: Sequence[Word], used: set[int], profile: Profile, parameter: Parameter, now: datetime
) -> Iterator[tuple[int, int, Any, float]]:
    """Give (start, end, value, weight) for each stretch of words that could be the value."""
    runs = list(_runs(words, used, profile))
    if isinstance(parameter.kind, Several):
        runs = _listed(runs, words)
    for start, end in runs:
        if reading := parameter.kind.read(words[start:end], now):
            value = reading.value
            if isinstance(value, str) and words[start].sort == "word":
                value = re.sub(r"['\u2019]s$", "", value)
            yield start, end, value, _weight(words, start, end, profile)


def is_identifier(word: Word) -> bool:
    return word.sort in ("quoted", "link") or (
        word.sort == "word" and bool(_IDENTIFIER.search(word.text)) and word.key not in NOT_NAMES
    )


def _runs(words: Sequence[Word], used: set[int], profile: Profile) -> Iterator[tuple[int, int]]:
    def style(position: int) -> str | None:
        word = words[position]
        if position in used or word.sort not in ("word", "quoted", "link"):
            return None
        if is_identifier(word) and word.key not in profile.literals:
            return f"identifier {position}"
        if word.key in NOT_NAMES or not word.key[:1].isalnum() or stem(word.key) in profile.anchors:
            return None
        if word.text.istitle() and not _opens_clause(words, position):
            return "title"
        is_verb = word.key in VERBS and is_verb_position(words, position)
        is_label = any(stem(word.key) in label for label in profile.labels.values())
        return None if is_verb or is_label or word.key in FILLERS else "plain"

    for found, group in groupby(range(len(words)), style):
        if found:
            positions = list(group)
            start, end = positions[0], positions[-1] + 1
            if found == "plain" and end - start > 1:
                # Of "bounce billing" or "billing pods", only one word is the name.
                start += is_verb_position(words, start)
                while end - start > 1 and stem(words[end - 1].key) in profile.related:
                    end -= 1
                while end - start > 1 and stem(words[start].key) in profile.related:
                    start += 1
            yield start, end


def _listed(runs: list[tuple[int, int]], words: Sequence[Word]) -> list[tuple[int, int]]:
    lists: list[tuple[int, int]] = []
    for start, end in runs:
        between = words[lists[-1][1] : start] if lists else None
        is_alike = lists and is_identifier(words[start]) == is_identifier(words[lists[-1][0]])
        if (
            between is not None
            and is_alike
            and all(w.key in _JOINERS or w.key in ARTICLES for w in between)
        ):
            lists[-1] = (lists[-1][0], end)
        else:
            lists.append((start, end))
    return lists


def _opens_clause(words: Sequence[Word], position: int) -> bool:
    return position == 0 or words[position - 1].sort in ("mark", "emoji")


def is_verb_position(words: Sequence[Word], position: int) -> bool:
    if _opens_clause(words, position):
        return True
    before = [word.key for word in words[max(0, position - 2) : position]]
    is_infinitive = before[-1] == "to" and before[0] in (
        "need",
        "want",
        "like",
        "you",
        "able",
        "time",
    )
    return is_infinitive or before[-1] in _BEFORE_A_VERB or before[-1] in ("and", "so", "go", "hey")


def _weight(words: Sequence[Word], start: int, end: int, profile: Profile) -> float:
    first = words[start]
    before = words[start - 1].key if start else ""
    after = words[end].key if end < len(words) else ""
    if is_identifier(first):
        return 1 if first.text.isdigit() else 3
    weight = 1.0 + 1.5 * (first.text.istitle() and not _opens_clause(words, start))
    weight += 0.5 * (before in ARTICLES or before in PREPOSITIONS or before in ("called", "named"))
    weight += before in VERBS or stem(before) in profile.anchors or stem(after) in profile.anchors
    weight += first.key.endswith("'s") or after == "needs"
    # What the reason for a request is about ("the queue is full") is a name only at a pinch.
    weight -= 0.5 * (after in ("is", "are", "was", "has"))
    weight -= 1.5 * (
        is_verb_position(words, start) and (after in ARTICLES or after in PREPOSITIONS)
    )
    weight -= 1.0 * bool(re.search(r"(?:[^e]ed|ly)$", first.key))
    weight -= 1.0 * (before in ("is", "are", "it's", "was", "i'm", "we're", "keeps", "be"))
    weight -= 0.8 * all(stem(word.key) in profile.related for word in words[start:end])
    return weight - 0.8 * (first.key in VERBS)
