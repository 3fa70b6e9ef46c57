"""The types that an argument can have: how each is read, shown, and handed to a handler."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, tzinfo
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, NewType, Union, get_args, get_origin

from ..markup import code
from .moments import moment
from .quantities import duration, number
from .senses import VERBS
from .types import Channel, Text, User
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
    if word.key[0].isdigit():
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


class Choice(Kind):
    """One of a fixed set. `spellings` maps what can be typed to what a handler gets."""

    def __init__(self, spellings: dict[str, Any], shown: Sequence[str]) -> None:
        self.shown = shown
        self.stand_in = shown[0]
        self.description = " or ".join(
            filter(None, [", ".join(map(code, shown[:-1])), code(shown[-1])])
        )
        self._as_spelled = {spelling: _json_form(value) for spelling, value in spellings.items()}
        self._values = {_plainly(spelling): value for spelling, value in self._as_spelled.items()}
        self._members = {_json_form(value): value for value in spellings.values()}
        self.most_words = 1 + max(len(spelling.split()) for spelling in self._values)

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        if any(word.sort not in ("word", "quoted", "link") for word in words):
            return None
        for candidate in (words, without_article(words)):
            as_spelled = " ".join(word.text for word in candidate)
            if as_spelled in self._as_spelled:
                return Reading(self._as_spelled[as_spelled])
            typed = _plainly(as_spelled)
            if typed in self._values:
                return Reading(self._values[typed])
        close = {
            value for spelling, value in self._values.items() if _is_short_for(typed, spelling)
        }
        return Reading(close.pop(), exact=False) if len(close) == 1 else None

    def revive(self, value: Any, time_zone: tzinfo) -> Any:
        return self._members[value]


def _json_form(choice: Any) -> Any:
    if isinstance(choice, Enum):
        return choice.value if isinstance(choice.value, str) else choice.name
    return choice


def _plainly(spelling: str) -> str:
    return re.sub(r"(?<=\w)[-_]", " ", spelling.casefold())


def _is_short_for(typed: str, spelling: str) -> bool:
    """Know "prod", "stg" and "stage", and "west" for "us-west"."""
    if typed in NOT_NAMES or len(typed) < 2 or typed.isdigit():
        return False
    if f" {typed} " in f" {spelling} " or typed.replace(" ", "") == spelling.replace(" ", ""):
        return True
    if len(typed) < 3 or typed[-1].isdigit():
        return False
    letters = iter(spelling)
    is_skeleton = typed[0] == spelling[:1] and not set(typed[1:]) & set("aeiouy")
    return (
        spelling.startswith(typed)
        or typed in (f"{spelling}s", f"{spelling.removesuffix('ing')}e")
        or (is_skeleton and all(letter in letters for letter in typed))
    )


@dataclass
class Several(Kind):
    item: Kind
    most_words = 100

    def __post_init__(self) -> None:
        self.description = f"a list with commas, each {self.item.description}"
        self.stand_in = self.item.stand_in
        self.is_recognisable = self.item.is_recognisable

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        groups: list[list[Word]] = [[]]
        for word in words:
            if word.sort == "quoted" or word.key not in (",", "and", "&", "+", ";", "\n"):
                groups[-1].append(word)
            elif groups[-1] or len(groups) == 1:
                groups.append([])
        readings = [self._read_group(group, now, is_alone=len(groups) == 1) for group in groups]
        if not all(readings):
            return None
        # "Drain web1 and reboot" may be two requests, and "one hundred and two" one number.
        last = groups[-1][0]
        is_verb = (
            not self.is_recognisable and last.sort == "word" and last.key in VERBS - LIKELY_NAMES
        )
        is_doubtful = len(groups) > 1 and (is_verb or self.item.read(words, now) is not None)
        is_doubtful |= any(word.key in (";", "\n") for word in words) and not self.is_recognisable
        items = [item for reading in readings if reading for item in reading.value]
        return Reading(items, all(r and r.exact for r in readings) and not is_doubtful)

    def _read_group(self, words: list[Word], now: datetime, *, is_alone: bool) -> Reading | None:
        if not words:
            return None
        whole = self.item.read(words, now) if len(words) <= self.item.most_words else None
        if len(words) == 1 and words[0].sort == "word" and "," in words[0].key:
            parts = [
                replace(words[0], text=text, key=text.casefold())
                for text in words[0].text.split(",")
            ]
            is_clear = whole is None or not self.is_recognisable  # "101,102" may be one number.
        elif len(words) > 1 and not (whole and (whole.exact or not is_alone)):
            # Spaces clearly separate mentions and choices. Between names they are a guess.
            parts, is_clear = list(without_article(words)), self.is_recognisable
        else:
            parts, is_clear = [], False
        apart = [reading for part in parts if (reading := self.item.read([part], now))]
        if parts and len(apart) == len(parts):
            return Reading([r.value for r in apart], is_clear and all(r.exact for r in apart))
        return whole and Reading([whole.value], whole.exact)

    def show(self, value: Any) -> str:
        return ", ".join(map(self.item.show, value))

    def revive(self, value: Any, time_zone: tzinfo) -> Any:
        return [self.item.revive(each, time_zone) for each in value]


SUPPORTED = (
    "str, Text, int, float, bool, Literal, Enum, timedelta, datetime, User, Channel or list[str]"
)
_ON_OR_OFF = dict.fromkeys(["on", "yes", "true", "enable", "enabled"], True) | dict.fromkeys(
    ["off", "no", "false", "disable", "disabled"], False
)
SWITCH = Choice(_ON_OR_OFF, ["on", "off"])
_SIMPLE: dict[Any, Kind] = {
    str: Name(),
    Text: RestOfMessage(),
    int: Number(whole=True),
    float: Number(whole=False),
    bool: SWITCH,
    timedelta: Duration(),
    datetime: Moment(),
    User: Mention(User),
    Channel: Mention(Channel),
}


def kind_of(annotation: Any) -> Kind | None:
    """Give the kind for a parameter's annotation, or None if it is not supported."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return kind_of(inner[0])
    if isinstance(annotation, NewType):
        return kind_of(annotation.__supertype__)
    if origin in (Union, UnionType):
        present = [each for each in inner if each is not NoneType]
        return kind_of(present[0]) if len(present) == 1 else None
    if origin is list and inner:
        item = kind_of(inner[0])
        return (
            None
            if item is None or item.takes_everything or isinstance(item, Several)
            else Several(item)
        )
    if origin is Literal:
        spellings = {str(_json_form(each)): each for each in inner}
        return Choice(spellings, list(spellings))
    if isinstance(annotation, type) and issubclass(annotation, Enum) and len(annotation):
        spellings = {each.name.lower(): each for each in annotation}
        spellings |= {
            str(each.value): each for each in annotation if isinstance(each.value, str | int)
        }
        return Choice(spellings, [_json_form(each).lower() for each in annotation])
    return _SIMPLE.get(annotation) if isinstance(annotation, type) else None
