"""Arguments that are one of a fixed set: Literal, Enum and bool."""

import re
from collections.abc import Sequence
from datetime import datetime, tzinfo
from enum import Enum
from typing import Any

from ..markup import code
from .kinds import Kind, Reading
from .vocabulary import NOT_NAMES
from .words import Word, without_article


class Choice(Kind):
    """One of a fixed set. `spellings` maps what can be typed to what a handler gets."""

    def __init__(self, spellings: dict[str, Any], shown: Sequence[str]) -> None:
        self.shown = shown
        self.stand_in = shown[0]
        self.description = " or ".join(
            filter(None, [", ".join(map(code, shown[:-1])), code(shown[-1])])
        )
        self._as_spelled = {spelling: json_form(value) for spelling, value in spellings.items()}
        self._values = {_plainly(spelling): value for spelling, value in self._as_spelled.items()}
        self._members = {json_form(value): value for value in spellings.values()}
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
        typed = typed.removesuffix("'s")
        close = {
            value for spelling, value in self._values.items() if _is_short_for(typed, spelling)
        }
        return Reading(close.pop(), exact=False) if len(close) == 1 else None

    def revive(self, value: Any, time_zone: tzinfo) -> Any:
        return self._members[value]


def json_form(choice: Any) -> Any:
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


_ON_OR_OFF = dict.fromkeys(["on", "yes", "true", "enable", "enabled"], True) | dict.fromkeys(
    ["off", "no", "false", "disable", "disabled"], False
)
SWITCH = Choice(_ON_OR_OFF, ["on", "off"])
