"""Match a message, from its first word to its last, against declared phrases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache

from . import politeness
from .declare import Command, Parameter, Phrase
from .kinds import Name, Reading
from .request import Call
from .vocabulary import NOT_NAMES, PREPOSITIONS, QUESTION_OPENERS
from .words import ARTICLES, BARE_ARTICLES, Word, as_typed, stem

_MOST_INVALID_WORDS = 3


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


@dataclass(frozen=True)
class PhraseMatch:
    call: Call
    phrase: Phrase
    parse: Parse


def is_question(phrase: Phrase) -> bool:
    return phrase.parts[0] in QUESTION_OPENERS or phrase.text.endswith("?")


class PhraseIndex:
    def __init__(self, commands: Iterable[Command]) -> None:
        self._by_first_word: dict[str | None, list[tuple[Command, Phrase]]] = defaultdict(list)
        for command in commands:
            for phrase in command.phrases:
                first = phrase.parts[0]
                self._by_first_word[first if isinstance(first, str) else None].append(
                    (command, phrase)
                )

    def match(self, words: Sequence[Word], now: datetime) -> list[PhraseMatch]:
        """Give the matches that fit best: one for each command, and usually just one."""
        found = sorted(self._matches(words, now), key=lambda match: match.parse.cost)
        best = [match for match in found if match.parse.cost == found[0].parse.cost]
        return list({match.call.command: match for match in best}.values())

    def _matches(self, words: Sequence[Word], now: datetime) -> Iterator[PhraseMatch]:
        ends = frozenset(politeness.ends(words))
        present = {word.key for word in words}
        for start in politeness.starts(words):
            if words[start].sort == "mark":
                continue
            candidates = self._by_first_word.get(words[start].key, [])
            for command, phrase in (*candidates, *self._by_first_word.get(None, [])):
                if not present.issuperset(_essential(phrase)):
                    continue
                parse = _best_parse(phrase, words, start, ends, now)
                if parse is None or (parse.faults and not _is_worth_asking(parse, phrase)):
                    continue
                if _is_only_wondering(phrase, words, start):
                    parse = replace(parse, guesses=parse.guesses + 1)
                args = {name: reading.value for name, reading in parse.values.items()}
                call = Call(command.name, args, parse.guesses == 0, parse.invalid or None)
                yield PhraseMatch(call, phrase, parse)


def _essential(phrase: Phrase) -> list[str]:
    return [word for word in phrase.literals if word not in PREPOSITIONS and word not in ARTICLES]


def _is_worth_asking(parse: Parse, phrase: Phrase) -> bool:
    """A lone verb with something unreadable after it is most likely about something else."""
    readable = sum(reading.exact for reading in parse.values.values())
    has_support = parse.literals + readable > len(parse.invalid)
    return has_support and (isinstance(phrase.parts[0], str) or parse.literals > 1)


def _is_only_wondering(phrase: Phrase, words: Sequence[Word], start: int) -> bool:
    """Know that "deploy api to staging?" floats an idea, and "can you deploy…?" asks."""
    last = phrase.parts[-1]
    if is_question(phrase) or (isinstance(last, Parameter) and last.kind.takes_everything):
        return False
    return any(word.key == "?" for word in words[start:]) and not politeness.asks(words)


def _best_parse(
    phrase: Phrase, words: Sequence[Word], start: int, ends: frozenset[int], now: datetime
) -> Parse | None:
    parts = phrase.parts

    @cache
    def best(part: int, position: int) -> Parse | None:
        return min(options(part, position), key=lambda parse: parse.cost, default=None)

    def options(part: int, position: int) -> Iterator[Parse]:
        if position in ends:
            if part == len(parts):
                yield Parse()
            elif _can_be_asked_for(parts[part:]):
                yield Parse(faults=1)
        if part == len(parts) or position == len(words):
            return
        expected, word = parts[part], words[position]
        if part and word.key in (",", ":", "\n", "-") and (rest := best(part, position + 1)):
            # "deploy api, to staging" is the phrase, but "deploy, api" may be a list of things.
            is_expected = word.key != "," or isinstance(expected, str) or "," in phrase.text
            if is_expected or (isinstance(expected, Parameter) and expected.kind.takes_everything):
                yield rest
                return
        if isinstance(expected, Parameter):
            yield from with_value(part, position, expected)
            return
        if (
            word.sort != "quoted"
            and word.key == expected
            and (rest := best(part + 1, position + 1))
        ):
            yield replace(rest, literals=rest.literals + 1)
        # An "a" or a "the" more or fewer changes nothing, but a "my" or a "that" might.
        if part and word.key in ARTICLES and (rest := best(part, position + 1)):
            yield replace(rest, guesses=rest.guesses + (word.key not in BARE_ARTICLES))
        if expected in ARTICLES and (rest := best(part + 1, position)):
            yield replace(rest, guesses=rest.guesses + (expected not in BARE_ARTICLES))

    def with_value(part: int, position: int, parameter: Parameter) -> Iterator[Parse]:
        kind = parameter.kind
        if kind.takes_everything:
            if position < min(ends) and (reading := kind.read(words[position:], now)):
                yield Parse({parameter.name: reading})
            return
        for end in range(position + 1, min(len(words), position + kind.most_words + 1) + 1):
            rest = best(part + 1, end)
            if rest is None:
                continue
            span = words[position:end]
            if reading := _read(parameter, span, now):
                values = {parameter.name: reading, **rest.values}
                yield replace(rest, values=values, guesses=rest.guesses + (not reading.exact))
            elif not isinstance(kind, Name) and _could_be_a_value(span):
                invalid = {parameter.name: as_typed(span), **rest.invalid}
                yield replace(rest, invalid=invalid, faults=rest.faults + 1)

    return best(0, start)


def _read(parameter: Parameter, words: Sequence[Word], now: datetime) -> Reading | None:
    """Read a value. In "the billing service", the service is "billing"."""
    reading = parameter.kind.read(words, now)
    if len(words) > 1 and not (reading and reading.exact):
        label = stem(parameter.name.rpartition("_")[2])
        bare = [word for word in words if word.sort != "word" or stem(word.key) != label]
        is_at_an_end = bare in (list(words[1:]), list(words[:-1]))
        if is_at_an_end and (shorter := parameter.kind.read(bare, now)):
            return Reading(shorter.value, exact=False)
    return reading


def _can_be_asked_for(parts: Sequence[str | Parameter]) -> bool:
    """Tell whether a message that stops before `parts` lacks only values."""
    needs_value = any(isinstance(part, Parameter) and part.required for part in parts)
    return needs_value and all(part in PREPOSITIONS for part in parts if isinstance(part, str))


def _could_be_a_value(words: Sequence[Word]) -> bool:
    return len(words) <= _MOST_INVALID_WORDS and all(
        word.sort not in ("mark", "emoji") and word.key not in NOT_NAMES for word in words
    )
