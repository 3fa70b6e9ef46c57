"""Fit one phrase to a message's words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from .declare import Parameter, Phrase
from .kinds import Duration, Kind, Moment, Name, Reading
from .senses import VERBS
from .vocabulary import LIKELY_NAMES, NOT_NAMES, OTHER_TIMES, PREPOSITIONS
from .words import ARTICLES, BARE_ARTICLES, Word, as_typed, stem, without_article

_MOST_INVALID_WORDS = 4


@dataclass(frozen=True)
class Parse:
    """How a phrase fits the words. `faults` counts what is missing or unreadable."""

    values: dict[str, Reading] = field(default_factory=dict)
    invalid: dict[str, str] = field(default_factory=dict)
    faults: int = 0
    guesses: int = 0
    literals: int = 0

    @property
    def cost(self) -> tuple[int, int, int]:
        return self.faults, self.guesses, -self.literals


class Parser:
    """Finds the cheapest way to fit a phrase to the words, up to one of their possible `ends`."""

    def __init__(
        self, phrase: Phrase, words: Sequence[Word], ends: frozenset[int], now: datetime
    ) -> None:
        self._phrase = phrase
        self._parts = phrase.parts
        self._words = words
        self._ends = ends
        self._now = now
        self._best: dict[tuple[int, int], Parse | None] = {}

    def best(self, part: int, position: int) -> Parse | None:
        if (part, position) not in self._best:
            options = self._options(part, position)
            self._best[part, position] = min(options, key=lambda parse: parse.cost, default=None)
        return self._best[part, position]

    def _options(self, part: int, position: int) -> Iterator[Parse]:
        if position in self._ends:
            if part == len(self._parts):
                yield Parse()
            elif _can_be_asked_for(self._parts[part:]):
                yield Parse(faults=1)
        if part == len(self._parts) or position == len(self._words):
            return
        expected, key = self._parts[part], self._words[position].key
        # "Deploy api, to staging" is the phrase, but "deploy, api" may be a list of things.
        is_pause = key in (":", "\n", "-") or (
            key == "," and (isinstance(expected, str) or "," in self._phrase.text)
        )
        if isinstance(expected, Parameter) and expected.kind.takes_everything:
            reading = position < min(self._ends) and expected.kind.read(
                self._words[position:], self._now
            )
            if reading:
                yield Parse({expected.name: reading}, guesses=not reading.exact)
        elif part and is_pause and (rest := self.best(part, position + 1)):
            yield rest
        elif isinstance(expected, Parameter):
            yield from self._with_value(part, position, expected)
        else:
            yield from self._with_literal(part, position, expected)

    def _with_literal(self, part: int, position: int, expected: str) -> Iterator[Parse]:
        word = self._words[position]
        is_singular = (
            position
            and self._words[position - 1].key in ("1", "one")
            and f"{word.key}s" == expected
        )
        is_said = word.sort != "quoted" and (word.key == expected or is_singular)
        if is_said and (rest := self.best(part + 1, position + 1)):
            yield replace(rest, literals=rest.literals + (expected not in ARTICLES))
        # An "a" or a "the" more or fewer changes nothing, but a "my" or a "that" might.
        if part and word.key in ARTICLES and (rest := self.best(part, position + 1)):
            yield replace(rest, guesses=rest.guesses + (word.key not in BARE_ARTICLES))
        if expected in ARTICLES and (rest := self.best(part + 1, position)):
            yield replace(rest, guesses=rest.guesses + (expected not in BARE_ARTICLES))

    def _with_value(self, part: int, position: int, parameter: Parameter) -> Iterator[Parse]:
        kind = parameter.kind
        for end in range(position + 1, min(len(self._words), position + kind.most_words + 1) + 1):
            rest = self.best(part + 1, end)
            if rest is None:
                continue
            span = self._words[position:end]
            if reading := _read(parameter, span, self._now):
                is_guess = not reading.exact or (
                    isinstance(kind, Name) and self._is_loose(part, span)
                )
                values = {parameter.name: reading, **rest.values}
                yield replace(rest, values=values, guesses=rest.guesses + is_guess)
            elif not isinstance(kind, Name) and _could_be_a_value(span, kind):
                invalid = {parameter.name: as_typed(span), **rest.invalid}
                yield replace(rest, invalid=invalid, faults=rest.faults + 1)

    def _is_loose(self, part: int, name: Sequence[Word]) -> bool:
        """Tell whether the phrase does too little to mark a name out."""
        if name[-1].sort != "word":
            return False
        if part == 0:  # For "{service} status": "show status", "love the status".
            return name[-1].key in VERBS - LIKELY_NAMES or self._opens_sentence(name[-1])
        following = self._parts[part + 1 : part + 2]  # For "tell {who} {what}": "the night shift".
        return len(name) > 1 and any(
            isinstance(each, Parameter) and not each.kind.is_recognisable for each in following
        )

    def _opens_sentence(self, word: Word) -> bool:
        following = self._words[self._words.index(word) + 1]
        return following.key in ARTICLES or following.key == ","


def _read(parameter: Parameter, words: Sequence[Word], now: datetime) -> Reading | None:
    """Read a value. Of "the billing service" it is "billing", and "the service" gives none."""
    reading = parameter.kind.read(words, now)
    label = stem(parameter.name.rpartition("_")[2])
    bare = [word for word in words if word.sort != "word" or stem(word.key) != label]
    if len(bare) == len(words) or (reading and reading.exact and parameter.kind.is_recognisable):
        return reading
    if all(word.key in ARTICLES for word in bare):
        # With no article, "restart server" may still name one that is called that.
        return None if bare else reading and Reading(reading.value, exact=False)
    shorter = bare in (list(words[1:]), list(words[:-1])) and parameter.kind.read(bare, now)
    return Reading(shorter.value, exact=False) if shorter else reading


def _can_be_asked_for(parts: Sequence[str | Parameter]) -> bool:
    """Tell whether a message that stops before `parts` lacks only values."""
    needs_value = any(isinstance(part, Parameter) and part.required for part in parts)
    return needs_value and all(part in PREPOSITIONS for part in parts if isinstance(part, str))


def _could_be_a_value(words: Sequence[Word], kind: Kind) -> bool:
    """Tell a value that is merely wrong from the rest of a sentence."""
    if len(words) > _MOST_INVALID_WORDS or any(word.sort in ("mark", "emoji") for word in words):
        return False
    if isinstance(kind, Moment | Duration):
        return (
            any(map(kind.may_hold, words))
            and all(kind.may_hold(word) or word.key not in NOT_NAMES for word in words)
            and (
                isinstance(kind, Moment)
                or not {word.key for word in words} & (OTHER_TIMES | PREPOSITIONS)
            )
        )
    return all(word.key not in NOT_NAMES for word in without_article(words))
