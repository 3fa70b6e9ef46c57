"""Arguments that are lists."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from typing import Any

from .kinds import Kind, Reading
from .senses import VERBS
from .vocabulary import LIKELY_NAMES
from .words import Word, without_article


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
