"""The types that an argument can have: how each is read, shown, and handed to a handler."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import Any, NamedTuple

from ..markup import code
from .moments import moment
from .quantities import duration, number
from .types import Channel, User
from .vocabulary import DOUBTFUL_NAMES, LIKELY_NAMES, NOT_NAMES
from .words import ARTICLES, BARE_ARTICLES, Word, as_typed, keys, without_article

# How the words of numbers, durations and times begin.
_QUANTITY_WORD = re.compile(
    r"""\W?x?\d
      | (?:an?|and|at|in|on|of|the|this|next|last|from|after|ago|now|point|[ap]\.?m|utc|[,hms])$
      | zero|one|tw[oe]|thr|th[io]|fo[ur]|fi[vf]|six|seven|eigh|nine|ten|eleven|hundred|million
      | dozen|half|quarter|couple|sec|min|h(?:ou)?r|day|w(?:ee)?k|o'clock|noon|mid|morning
      | afternoon|evening|night|to[dmn]|tmrw|yesterday|mon|tue|wed|thu|fri|sat|sun
      | jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec""",
    re.VERBOSE,
)
_ENDS_PHRASE = re.compile(r"[,;:!?.\n\u2013\u2014-]")
_PREDICATE = re.compile(
    r"(?:is|was|are|were|isn't|wasn't|has|seems|looks|failed|didn't|doesn't)\b"
    r"(?! (?:the|a|an|it|there|this|that|my|our|you|we|i|anyone)$)"
)


class Reading(NamedTuple):
    """A value in its JSON form. It is `exact` when reading it took no guess."""

    value: Any
    exact: bool = True


class Kind:
    description = ""
    most_words = 1
    # What stands for such a value when a message's meaning is compared with a phrase's.
    stand_in = ""
    # Whether a value can be told from the words around it by its own form.
    is_recognisable = True
    takes_everything = False

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        raise NotImplementedError

    def may_hold(self, word: Word) -> bool:
        """Rule out, cheaply, a word that no value of this kind contains."""
        return word.sort != "mark"

    def show(self, value: Any) -> str:
        return code(str(value))

    def revive(self, value: Any, time_zone: tzinfo) -> Any:
        return value


class Name(Kind):
    description = "a name (in quotes if it has several words)"
    most_words = 5
    is_recognisable = False

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        # "My account" and "that branch" point at something without naming it.
        points = len(words) > 1 and words[0].key in ARTICLES - BARE_ARTICLES
        words = without_article(words)
        if len(words) == 1 and words[0].sort in ("quoted", "link"):
            return Reading(words[0].text)
        if len(words) == 1 and words[0].sort in ("user", "channel"):
            return Reading(as_typed(words), exact=False)
        if not all(map(_could_be_name, words)):
            return None
        name = words[0].text if len(words) == 1 else as_typed(words)
        if emphasised := re.fullmatch(r"([*_~])([^*_~].*)\1", name):
            return None if emphasised[1] == "~" else Reading(emphasised[2], exact=False)
        return Reading(
            name, exact=len(words) == 1 and not points and not _is_doubtful(words[0], now)
        )


def _could_be_name(word: Word) -> bool:
    is_word = word.sort == "word" and any(map(str.isalnum, word.key))
    return is_word and (word.key not in NOT_NAMES or word.text in ("Will", "May", "IT", "US"))


def _is_doubtful(word: Word, now: datetime) -> bool:
    if word.key in DOUBTFUL_NAMES or word.key in NOT_NAMES or word.key.startswith("-"):
        return True
    if word.key[0].isdigit() and word.text == word.key:
        return bool(duration(word.key) or moment(word.key, now))
    is_adverb = word.text.islower() and word.key.isalpha() and word.key.endswith("ly")
    return (is_adverb and word.key not in LIKELY_NAMES) or word.key.startswith("next-")


class RestOfMessage(Kind):
    description = "some text"
    most_words = 10**6
    takes_everything = True
    is_recognisable = False

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        start = next(
            (i for i, word in enumerate(words) if not _ENDS_PHRASE.fullmatch(word.key)), None
        )
        if start is None or all(word.sort == "mark" and word.key for word in words):
            return None
        # "Open ticket? No thanks" is no request, and "search is broken" is no search.
        is_remark = any(word.key == "?" for word in words[:start])
        is_remark |= start == 0 and bool(_PREDICATE.match(keys(words[:2])))
        return Reading(as_typed(words[start:]), exact=not is_remark)


class _Quantity(Kind):
    def may_hold(self, word: Word) -> bool:
        return bool(_QUANTITY_WORD.match(word.key))


@dataclass
class Number(_Quantity):
    whole: bool
    most_words = 6
    stand_in = "5"

    def __post_init__(self) -> None:
        self.description = "a whole number" if self.whole else "a number"

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        text = keys(words)
        bare = text.strip("#$\u20ac\u00a3%x")
        value = number(text)
        # In "40GB" and "4th" the number is clear, but whether it is in the right unit is not.
        with_unit = re.fullmatch(r"([\d.,]+)[a-z\u00b0]{1,4}", bare)
        if value is None and bare[:1].isdigit():
            value = number(with_unit[1] if with_unit else bare)
        if value is None or (self.whole and not isinstance(value, int)):
            return None
        # "20%" could be meant as 20 or as 0.2, and "2x" as a factor.
        return Reading(
            value if self.whole else float(value), exact=not re.search(r"\d[%a-z\u00b0]|x\d", text)
        )


class Duration(_Quantity):
    description = "a duration, such as `30 minutes`"
    most_words = 7
    stand_in = "2 hours"

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        text = keys(words)
        seconds = duration(
            re.sub(r"^(the )?next ", "", re.sub(r"^the next (?=hour|day)", "a ", text))
        )
        return None if seconds is None else Reading(seconds, exact="couple" not in text)

    def show(self, value: Any) -> str:
        parts = []
        for unit, size in {"d": 86400, "h": 3600, "min": 60}.items():
            count, value = divmod(value, size)
            parts += [f"{count:g} {unit}"] if count else []
        return code(" ".join([*parts, f"{value:g} s"] if value or not parts else parts))

    def revive(self, value: Any, time_zone: tzinfo) -> Any:
        return timedelta(seconds=value)


class Moment(_Quantity):
    description = "a time, such as `tomorrow at 9am` or `2030-03-14 16:00`"
    most_words = 8
    stand_in = "tomorrow at 3pm"

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        found = moment(keys(words), now)
        return found and Reading(found[0].isoformat(timespec="seconds"), found[1])

    def show(self, value: Any) -> str:
        return code(datetime.fromisoformat(value).strftime("%a %d %b %Y, %H:%M (%Z)"))

    def revive(self, value: Any, time_zone: tzinfo) -> Any:
        return datetime.fromisoformat(value).astimezone(time_zone)


@dataclass
class Mention(Kind):
    id_type: type[User] | type[Channel]

    def __post_init__(self) -> None:
        self.sort = self.id_type.__name__.lower()
        self.description = "an @-mention" if self.id_type is User else "a #channel link"
        self.stand_in = "alex" if self.id_type is User else "the channel"

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        return Reading(words[0].text) if [word.sort for word in words] == [self.sort] else None

    def show(self, value: Any) -> str:
        return self.id_type(value).mention

    def revive(self, value: Any, time_zone: tzinfo) -> Any:
        return self.id_type(value)
