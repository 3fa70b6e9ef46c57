"""Choose the command, if any, that a message asks for."""

import re
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile

from waypost.classifier import Prediction

from ..markup import own_words
from .declare import Command, Parameter
from .intents import Floats
from .kinds import Duration, Moment, Name
from .paraphrases import Candidate, Paraphrases
from .phrases import PhraseIndex, PhraseMatch
from .request import Call
from .vocabulary import LIKELY_NAMES
from .words import Word, split

# Past this many words, the rest of a message can only be a Text argument.
MOST_WORDS = 120
# A label that is less likely than this is ruled out.
_POSSIBLE = 0.1
# Log-odds: enough to offer a command, and too small a lead to choose between two.
_FITS, _CLOSE = -1.3, 0.5
# The cosines at which a command is worth naming as a near one, and worth considering.
_NEAR = 0.35
_RELATED = 0.3


@dataclass(frozen=True)
class Found:
    """The `calls` that a message asks for: one, two that are close, or none but some `nearest`.

    `declined` means that it spoke of a command without asking for it now.
    """

    calls: tuple[Call, ...] = ()
    nearest: tuple[Command, ...] = ()
    declined: bool = False


def _phrase_suits_label(match: PhraseMatch, chance: dict[str, float]) -> bool:
    if match.call.args or match.call.invalid:
        is_unread_question = not match.call.args and chance["question"] > 1 - _POSSIBLE
        return chance["statement"] < 1 - _POSSIBLE and not is_unread_question
    return True  # A lone command word ("deploy") has too little grammar for its label to count.


def _suits_label(candidate: Candidate, chance: dict[str, float]) -> bool:
    if chance["command"] + candidate.profile.only_reads * chance["question"] >= _POSSIBLE:
        return True
    is_clear = candidate.fit > -0.5 and not candidate.features["missing"]
    return is_clear and candidate.is_fragment


class Matcher:
    """Matches a fixed set of commands. Editing the handlers makes a new one."""

    def __init__(self, commands: Iterable[Command], classify: Callable[[str], Prediction]) -> None:
        self.commands = {command.name: command for command in commands}
        self._classify = classify
        self._phrases = PhraseIndex(self.commands.values())
        self._paraphrases: Paraphrases | None = None
        self._learning = threading.Lock()

    def learn(self, embed: Callable[[str], Floats]) -> None:
        """Get ready for paraphrases. Without this, only phrases match."""
        with self._learning:
            if self.commands and not self._paraphrases:
                self._paraphrases = Paraphrases(self.commands.values(), embed)

    def declared(self, text: str, prediction: Prediction, now: datetime) -> tuple[Call, ...]:
        """Give the calls for a phrase that was said in full, whatever the label."""
        matches = self._phrases.match(split(text, most=MOST_WORDS), now)
        return tuple(
            match.call
            for match in matches
            if match.parse.cost[:2] == (0, 0) and not self._may_be_report(match, text, prediction)
        )

    def understand(self, text: str, prediction: Prediction, now: datetime) -> Found:
        """Find what is meant by a message that says no phrase in full."""
        chance = prediction.probabilities
        near_phrases = [
            # A phrase that only lacks a value runs once it has been given.
            replace(match.call, exact=match.call.exact and match.parse.faults > 0)
            for match in self._phrases.match(split(text, most=MOST_WORDS), now)
            if _phrase_suits_label(match, chance)
        ]
        candidates = self._candidates(split(own_words(text), most=MOST_WORDS), now)
        fitting = [c for c in candidates[:2] if c.fit >= max(_FITS, candidates[0].fit - _CLOSE)]
        asked = list(takewhile(lambda c: c.is_request and _suits_label(c, chance), fitting))
        calls = self._choose(near_phrases, [candidate.call for candidate in asked])
        by_meaning = sorted(candidates, key=lambda c: (c not in fitting, -c.features["nearest"]))
        nearest = tuple(c.profile.command for c in by_meaning[:3] if c.features["nearest"] >= _NEAR)
        return Found(tuple(calls[:2]), nearest, declined=bool(fitting) and not calls)

    def _choose(self, near_phrases: list[Call], paraphrases: list[Call]) -> list[Call]:
        whole_phrases = list(filter(self._is_whole, near_phrases))
        whole = [
            call
            for call in filter(self._is_whole, paraphrases)
            if not any(self._passes_over(call, phrase) for phrase in near_phrases)
        ]
        if not whole_phrases:
            return whole or near_phrases or paraphrases[:1]
        is_rival = whole and whole[0].command not in {call.command for call in whole_phrases}
        return [*whole_phrases, whole[0]] if is_rival else whole_phrases

    def _passes_over(self, paraphrase: Call, phrase: Call) -> bool:
        """Tell whether a paraphrase drops a phrase's unreadable value, or part of a time."""
        parameters = self.commands[phrase.command].parameters
        return paraphrase.command == phrase.command and any(
            name not in paraphrase.args or isinstance(parameters[name].kind, Moment | Duration)
            for name in phrase.invalid or ()
        )

    def _is_whole(self, call: Call) -> bool:
        return self.commands[call.command].wanted(call.args, call.invalid) is None

    def _candidates(self, words: Sequence[Word], now: datetime) -> list[Candidate]:
        has_prose = any(word.sort == "word" for word in words)
        found = self._paraphrases.candidates(words, now) if self._paraphrases and has_prose else []
        # A command with no arguments to find would otherwise fit any stray question.
        return [
            c
            for c in found
            if c.call.args or c.features["anchors"] or c.features["nearest"] >= _RELATED
        ]

    def _may_be_report(self, match: PhraseMatch, text: str, prediction: Prediction) -> bool:
        """Notice "restart stalled", where the rest of a sentence stands in the place of names."""
        literals = match.phrase.literals
        names = match.phrase.parts[len(literals) :]
        if not names or re.search('["`]', text):
            return False
        if not all(isinstance(name, Parameter) and isinstance(name.kind, Name) for name in names):
            return False
        value = next(iter(match.call.args.values()))
        if not (isinstance(value, str) and value.isalpha() and value.islower()):
            return False
        if re.search(r"\w\w[^e]ed$", value) and value not in LIKELY_NAMES:
            return True
        if prediction.probabilities["statement"] < 1 - _POSSIBLE:
            return False
        # Only a label that the names have changed counts against a declared phrase.
        return self._classify(" ".join([*literals, *len(names) * ["api"]])).label != "statement"
