"""Find a command's arguments in a message that follows none of its phrases."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from . import politeness
from .choices import SWITCH, Choice
from .declare import Parameter
from .kinds import Duration, Kind, Mention, Moment, Number
from .lists import Several
from .names import is_verb_position, name_candidates
from .profile import Profile
from .senses import VERBS, senses_of, switches
from .vocabulary import NOT_NAMES, PREPOSITIONS, QUESTION_OPENERS
from .words import ARTICLES, Word, as_typed, stem

# A time may hold a duration, and a duration a number, so the wider kinds are read first.
_READING_ORDER = [Moment, Duration, Mention, Choice, Number]
_BEFORE_TEXT = frozenset(
    ["saying", "says", "that", "about", "titled", "called", "because", "reason", "re", "reading"]
)
_BEFORE_ANY_TEXT = ("me", "us", "them", "all", "and", "know", "a", "an", "new", "please")
_SEPARATORS = frozenset([":", "-", "--", "\u2013", "\u2014", "\n"])


class Span(NamedTuple):
    start: int
    end: int
    value: Any
    weight: float


@dataclass
class Extraction:
    """`used` holds the positions of the words that became `args`."""

    args: dict[str, Any] = field(default_factory=dict)
    used: set[int] = field(default_factory=set)
    # How clearly the values were marked out, and how many found no parameter.
    support: float = 0
    spare_values: int = 0

    def take(self, parameter: Parameter, span: Span) -> None:
        self.args[parameter.name] = span.value
        self.used.update(range(span.start, span.end))

    def is_free(self, span: Span) -> bool:
        return self.used.isdisjoint(range(span.start, span.end))


class Extractor:
    """Reads one message, for any number of commands."""

    def __init__(self, words: Sequence[Word], now: datetime) -> None:
        self._words = words
        self._stems = [stem(word.key) for word in words]
        self._now = now
        self._spans: dict[int, list[Span]] = {}
        # For each word that stands where a request's verb would: its stem, and its senses.
        keys = [word.key for word in words]
        self.verbs = {
            self._stems[position]: senses_of(keys[position:])
            for position, word in enumerate(words)
            if word.sort == "word"
            and word.key not in NOT_NAMES
            and is_verb_position(words, position)
        }
        core = politeness.core(words)
        self.is_question = not self.verbs or any(w.key in QUESTION_OPENERS for w in core[:1])
        self.senses = set().union(*self.verbs.values())

    def extract(self, profile: Profile) -> Extraction:
        found = Extraction()
        parameters = list(profile.command.parameters.values())
        text = next((p for p in parameters if p.kind.takes_everything), None)
        if text and (span := self._marked_text(profile, text)):
            found.take(text, span)
            found.support += span.weight

        switch = next((p for p in parameters if p.kind is SWITCH and p.required), None)
        if switch and (is_on := switches(self.senses)) is not None:
            found.args[switch.name] = is_on

        for kind_type in _READING_ORDER:
            alike = [p for p in parameters if isinstance(_item(p.kind), kind_type)]
            options = [(p, span) for p in alike for span in self._values(p.kind)]
            self._assign(profile, options, found)
            spare = {
                s[:2]
                for p, s in options
                if found.is_free(s) and p.kind is not SWITCH and s.weight >= 1
            }
            found.spare_values += len(spare)
        named = [p for p in parameters if not p.kind.is_recognisable and p is not text]
        options = [
            (p, Span(*candidate))
            for p in named
            for candidate in name_candidates(self._words, found.used, profile, p, self._now)
        ]
        self._assign(profile, options, found)

        if text and text.name not in found.args and (span := self._remaining_text(profile, found)):
            found.take(text, span)
        for position, word in enumerate(self._words):
            is_value = word.sort in ("user", "channel", "link") or re.search(r"\d", word.key)
            found.spare_values += bool(is_value) and position not in found.used
        return found

    def _assign(
        self, profile: Profile, options: list[tuple[Parameter, Span]], found: Extraction
    ) -> None:
        """Give out values, the clearest first. Ties go by the order of the parameters."""
        scored = [(span.weight + self._cue(profile, p, span), p, span) for p, span in options]
        order = list(profile.command.parameters)
        scored.sort(key=lambda each: (-each[0], order.index(each[1].name), each[2].start))
        for score, parameter, span in scored:
            least = 0 if parameter.required else 1 if parameter.kind.is_recognisable else 2.5
            if parameter.name not in found.args and found.is_free(span) and score >= least:
                found.take(parameter, span)
                is_choice = isinstance(_item(parameter.kind), Choice)
                found.support += min(score, 2) / 2 + is_choice * min(span.weight, 1) / 2

    def _cue(self, profile: Profile, parameter: Parameter, span: Span) -> float:
        """Weigh the words on either side of a value, as a sign of which parameter it is for."""
        start = span.start
        while start and self._words[start - 1].key in ARTICLES:
            start -= 1
        before = self._stems[start - 1] if start else ""
        after = self._stems[span.end] if span.end < len(self._words) else ""
        name, others = parameter.name, profile.command.parameters.keys() - {parameter.name}
        cue = 1.5 * (before in profile.before[name]) + 0.5 * (after in profile.after[name])
        cue += 2 * bool({before, after} & profile.labels[name] - NOT_NAMES)
        if before not in profile.before[name]:
            cue -= any(before in profile.before[other] for other in others)
            cue -= 1.5 * (before == "from")  # "From 3 to 5" starts with the old value.
        # "In an hour" says when, not for how long.
        return cue - 9 * (
            before == "in" and isinstance(parameter.kind, Duration) and "in" not in profile.literals
        )

    def _values(self, kind: Kind) -> list[Span]:
        if id(kind) not in self._spans:
            spans = list(self._longest_spans(_item(kind)))
            self._spans[id(kind)] = (
                _joined(spans, self._words) if isinstance(kind, Several) else spans
            )
        return self._spans[id(kind)]

    def _longest_spans(self, kind: Kind) -> Iterator[Span]:
        start = 0
        while start < len(self._words):
            limit = start
            while limit < min(len(self._words), start + kind.most_words):
                if not kind.may_hold(self._words[limit]):
                    break
                limit += 1
            for end in range(limit, start, -1):
                if reading := kind.read(self._words[start:end], self._now):
                    is_doubtful = self._words[start].key in ("on", "no", "yes", "one", "now")
                    is_last = end == len(self._words) or self._words[end].sort == "mark"
                    weight = (
                        0.5
                        if is_doubtful and end - start == 1 and not is_last
                        else 1 + reading.exact
                    )
                    yield Span(start, end, reading.value, weight)
                    start = end - 1
                    break
            start += 1

    def _marked_text(self, profile: Profile, parameter: Parameter) -> Span | None:
        """Find text that is set off by quotes, a colon, or a word such as "saying"."""
        words = self._words
        for position, word in enumerate(words):
            if word.sort == "quoted" and " " in word.text:
                return Span(position, position + 1, word.text, 1)
        asked_at = self._asked_at(profile)
        cues = _BEFORE_TEXT | profile.before[parameter.name] - profile.anchors - PREPOSITIONS
        for markers in (_SEPARATORS, cues, {","}):
            for position in range(asked_at + (1 if markers is _SEPARATORS else 2), len(words) - 1):
                if words[position].key in markers and (span := self._text_from(position + 1)):
                    return span._replace(weight=0.5 if markers == {","} else 1)
        return None

    def _remaining_text(self, profile: Profile, found: Extraction) -> Span | None:
        words = self._words
        start = max(found.used, default=-1) + 1
        if not found.used:
            # In "raise a repair job for the door", the text follows the preposition.
            start = self._asked_at(profile)
            opening = [word.key for word in words[start : start + 6]]
            if opening[1:2] in (["a"], ["an"]) and "for" in opening:
                start += opening.index("for")
        while start < len(words) and (
            words[start].sort == "mark"
            or words[start].key in PREPOSITIONS
            or words[start].key in _BEFORE_ANY_TEXT
            or self._is_asking(profile, start)
            or self._stems[start] in profile.related - NOT_NAMES
        ):
            start += 1
        return self._text_from(start)

    def _asked_at(self, profile: Profile) -> int:
        count = len(self._words)
        return next((i for i in range(count) if self._is_asking(profile, i)), count)

    def _is_asking(self, profile: Profile, position: int) -> bool:
        key = self._words[position].key
        return self._stems[position] in profile.anchors or key in VERBS

    def _text_from(self, start: int) -> Span | None:
        rest = self._words[start:]
        while rest and (rest[0].sort == "mark" or rest[0].key == "that") and rest[0].key:
            rest = rest[1:]
        # In "the class was lovely", what follows the command's word is no text to pass on.
        if not politeness.core(rest) or rest[0].key in ("is", "was", "has", "are", "were"):
            return None
        return Span(start, len(self._words), as_typed(rest), 0)


def _item(kind: Kind) -> Kind:
    return kind.item if isinstance(kind, Several) else kind


def _joined(spans: list[Span], words: Sequence[Word]) -> list[Span]:
    """Merge neighbouring values into lists."""
    lists: list[Span] = []
    for span in spans:
        last = lists[-1] if lists else None
        between = words[last.end : span.start] if last else []
        if last and all(word.key in (",", "and", "&", "plus", "also") for word in between):
            lists[-1] = Span(last.start, span.end, [*last.value, span.value], last.weight + 0.1)
        else:
            lists.append(span._replace(value=[span.value]))
    return lists
