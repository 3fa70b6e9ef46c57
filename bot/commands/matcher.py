"""Choose the command, if any, that a message asks for."""

import re
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from waypost.classifier import Prediction

from ..markup import own_words
from .declare import Command, Parameter
from .intents import Floats
from .paraphrases import Candidate, Paraphrases
from .phrases import PhraseIndex, PhraseMatch
from .request import Call
from .words import Word, split

# Past this many words, the rest of a message can only be a Text argument.
MOST_WORDS = 120
# A label that is less likely than this is ruled out.
_POSSIBLE = 0.1
# Log-odds: enough to offer a command, enough to name it as near, and too small a lead to choose.
_FITS, _NEAR, _CLOSE = -1.0, -3.5, 0.5


@dataclass(frozen=True)
class Found:
    """The `calls` that a message asks for: one, two that are close, or none but some `nearest`.

    `declined` means that it spoke of a command without asking for it now.
    """

    calls: tuple[Call, ...] = ()
    nearest: tuple[Command, ...] = ()
    declined: bool = False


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
        words = split(text, most=MOST_WORDS)
        chance = prediction.probabilities
        near_phrases = [
            replace(match.call, exact=match.call.exact and match.parse.faults > 0)
            for match in self._phrases.match(words, now)
            # A lone command word ("deploy") has too little grammar for its label to count.
            if chance["statement"] < 1 - _POSSIBLE or not (match.call.args or match.call.invalid)
            if chance["question"] < 1 - _POSSIBLE or not match.parse.faults or match.call.args
        ]
        candidates = self._candidates(split(own_words(text), most=MOST_WORDS), now)
        fitting = [c for c in candidates if c.fit >= max(_FITS, candidates[0].fit - _CLOSE)]
        asked = [
            candidate
            for candidate in fitting[:2]
            if candidate.is_request
            and chance["command"] + candidate.profile.only_reads * chance["question"] >= _POSSIBLE
        ]
        if fitting and (not asked or asked[0] is not fitting[0]):
            asked = []
        complete = [c.call for c in asked if not c.features["missing"]]
        calls = self._choose(near_phrases, complete) or [c.call for c in asked[:1]]
        nearest = tuple(c.profile.command for c in candidates[:3] if c.fit >= _NEAR)
        return Found(tuple(calls[:2]), nearest, declined=bool(fitting) and not calls)

    def _choose(self, near_phrases: list[Call], paraphrases: list[Call]) -> list[Call]:
        whole = [c for c in near_phrases if not self.commands[c.command].wanted(c.args, c.invalid)]
        if not whole:
            return paraphrases or near_phrases
        if paraphrases and paraphrases[0].command not in {call.command for call in whole}:
            return [paraphrases[0], *whole]
        return whole

    def _candidates(self, words: Sequence[Word], now: datetime) -> list[Candidate]:
        has_prose = any(word.sort == "word" for word in words)
        return self._paraphrases.candidates(words, now) if self._paraphrases and has_prose else []

    def _may_be_report(self, match: PhraseMatch, text: str, prediction: Prediction) -> bool:
        """Notice "restart stalled", where a verb stands in the place of the last name."""
        last = match.phrase.parts[-1]
        if (
            not isinstance(last, Parameter)
            or last.kind.is_recognisable
            or last.kind.takes_everything
        ):
            return False
        value = match.call.args[last.name]
        is_bare_word = isinstance(value, str) and value.isalpha() and not re.search('["`]', text)
        if not is_bare_word or len(match.phrase.parts) > len(match.phrase.literals) + 1:
            return False
        if re.search(r"[^e]ed$", value):
            return True
        if prediction.probabilities["statement"] < 1 - _POSSIBLE:
            return False
        # Only a label that this one word has changed counts against a declared phrase.
        return self._classify(f"{' '.join(match.phrase.literals)} api").label != "statement"
