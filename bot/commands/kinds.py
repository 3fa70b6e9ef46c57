"""The types that an argument can have: how each is read, shown, and handed to a handler."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin

from ..markup import code
from .moments import moment
from .quantities import duration, number
from .types import Channel, Text, User
from .vocabulary import NOT_NAMES
from .words import Word, as_typed, keys, without_article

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
        words = without_article(words)
        if len(words) == 1 and words[0].sort in ("quoted", "link"):
            return Reading(words[0].text)
        if len(words) == 1 and words[0].sort in ("user", "channel"):
            return Reading(as_typed(words), exact=False)
        if any(
            w.sort != "word" or w.key in NOT_NAMES or not re.search(r"\w", w.key) for w in words
        ):
            return None
        name = as_typed(words)
        if emphasised := re.fullmatch(r"([*_~])([^*_~].*)\1", name):
            return None if emphasised[1] == "~" else Reading(emphasised[2], exact=False)
        return Reading(name, exact=len(words) == 1)


class RestOfMessage(Kind):
    description = "some text"
    most_words = 10**6
    takes_everything = True
    is_recognisable = False

    def read(self, words: Sequence[Word], now: datetime) -> Reading | None:
        has_content = any(word.sort != "mark" for word in words)
        return Reading(as_typed(words)) if has_content else None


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
            if word.sort == "quoted" or word.key not in (",", "and", "&", "+"):
                groups[-1].append(word)
            elif groups[-1] or len(groups) == 1:
                groups.append([])
        readings: list[Reading | None] = []
        for group in groups:
            if not group:
                return None
            whole = self.item.read(group, now) if len(group) <= self.item.most_words else None
            if len(group) > 1 and not (whole and whole.exact):
                # Spaces clearly separate mentions and choices. Between names they are a guess.
                apart = [self.item.read([word], now) for word in without_article(group)]
                if all(apart) and (not whole or len(groups) == 1):
                    readings += [
                        r and Reading(r.value, r.exact and self.is_recognisable) for r in apart
                    ]
                    continue
            if whole is None:
                return None
            readings.append(whole)
        return Reading([r.value for r in readings if r], all(r and r.exact for r in readings))

    def show(self, value: Any) -> str:
        return ", ".join(map(self.item.show, value))

    def revive(self, value: Any, time_zone: tzinfo) -> Any:
        return [self.item.revive(each, time_zone) for each in value]


SUPPORTED = "str, Text, int, float, bool, Literal, Enum, timedelta, datetime, User, Channel, list"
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
