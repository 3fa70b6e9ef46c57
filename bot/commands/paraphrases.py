"""Find the command that a request means when it follows no declared phrase."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from . import mood, politeness
from .declare import Command
from .extraction import Extraction, Extractor
from .intents import Floats, Intents
from .names import is_identifier
from .profile import Profile
from .request import Call
from .senses import switches
from .vocabulary import FILLERS, NOT_NAMES
from .words import Word, stem

_CANDIDATES = 5

_STAND_INS = {"user": "alex", "channel": "the channel", "broadcast": "everyone", "emoji": ""}
# With nothing else to compare them to, a bot's only few commands would seem to fit any message.
_UNRELATED = [
    "do it for me",
    "make me a sandwich",
    "sing a song",
    "what is the capital of peru",
    "walk the dog",
    "translate this into french",
    "how are you",
    "that was a nice weekend",
    "paint the fence green",
    "give it to alex",
    "what do you think about it",
    "5 of them",
    "fix it",
    "tell me a joke",
    "thanks a lot",
    "take the thing away",
]
# Fitted by `benchmarks/commands/fit.py`, on the tuning sets only.
WEIGHTS = {
    "same_switch": 1.34,
    "asks_to_read": 1.83,
    "bias": -3.19,
    "score": 12.49,
    "nearest": -1.46,
    "anchors": -0.46,
    "coverage": 1.3,
    "support": 1.24,
    "missing": -4.28,
    "spare_values": -2.23,
    "unexplained": -0.34,
    "same_sense": 1.29,
    "other_sense": -0.97,
    "opposite": -4.7,
    "deletes": -6.29,
    "own_verb": 0.07,
    "rival_words": -1.54,
}


@dataclass(frozen=True)
class Candidate:
    """`fit` is the log-odds that the message is about this command."""

    profile: Profile
    call: Call
    features: dict[str, float]
    words: Sequence[Word]
    used: set[int]

    @property
    def fit(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.features.items())

    @property
    def is_request(self) -> bool:
        return mood.is_request(self.words, self.used, self.profile)

    @property
    def is_fragment(self) -> bool:
        return mood.is_fragment(self.words, self.used)


class Paraphrases:
    def __init__(self, commands: Iterable[Command], embed: Callable[[str], Floats]) -> None:
        self._profiles = [Profile(command) for command in commands]
        examples = {profile.command.name: profile.examples() for profile in self._profiles}
        self._intents = Intents(examples | {"": _UNRELATED}, embed)

    def candidates(self, words: Sequence[Word], now: datetime) -> list[Candidate]:
        """Give the few commands that the words could mean, the best first."""
        text = " ".join(map(_masked, politeness.core(words)))
        scores, nearest = self._intents.scores(text)
        rows = (-scores - nearest)[:-1].argsort()[:_CANDIDATES]
        stems = {stem(word.key) for word in words if word.sort == "word"}
        heard = stems & set().union(*(self._profiles[row].anchors for row in rows))
        extractor = Extractor(words, now)
        found = []
        for row in rows:
            profile = self._profiles[row]
            extraction = extractor.extract(profile)
            features = {"bias": 1, "score": float(scores[row]), "nearest": float(nearest[row])}
            features |= _word_features(words, extraction, profile, heard)
            features |= _verb_features(extractor, profile)
            call = Call(profile.command.name, extraction.args)
            found.append(Candidate(profile, call, features, words, extraction.used))
        return sorted(found, key=lambda candidate: -candidate.fit)


def _masked(word: Word) -> str:
    """Hide a value, whose own meaning ("stripe-ingest") says nothing about the command."""
    if word.sort in _STAND_INS:
        return _STAND_INS[word.sort]
    if word.text[:1].isdigit():
        return "5"
    return "it" if is_identifier(word) and not word.text.isupper() else word.text


def _verb_features(extractor: Extractor, profile: Profile) -> dict[str, float]:
    is_shared = bool(extractor.senses & profile.senses)
    asked, does = switches(extractor.senses), switches(profile.senses)
    does_both = {"on", "off"} <= profile.senses
    return {
        "same_sense": is_shared,
        "other_sense": bool(extractor.senses) and not is_shared,
        "opposite": None not in (asked, does) and asked != does and not does_both,
        "same_switch": asked is not None and asked == does and not does_both,
        "asks_to_read": extractor.is_question and profile.only_reads,
        "deletes": "delete" in extractor.senses and not is_shared,
        "own_verb": bool(profile.verbs & extractor.verbs.keys()),
    }


def _word_features(
    words: Sequence[Word], extraction: Extraction, profile: Profile, heard: set[str]
) -> dict[str, float]:
    """`heard` holds the message's stems that name any of the candidates."""
    rest = [w.key for i, w in enumerate(words) if w.sort == "word" and i not in extraction.used]
    content = [stem(key) for key in rest if key not in NOT_NAMES and key not in FILLERS]
    anchors = profile.anchors.intersection(content)
    said = set(map(stem, rest))
    parameters = profile.command.parameters.values()
    return {
        "anchors": min(len(anchors), 2),
        "coverage": max(
            sum(stem(word) in said for word in phrase.literals) / len(phrase.literals)
            for phrase in profile.command.phrases
        ),
        "support": extraction.support,
        "missing": sum(p.required and p.name not in extraction.args for p in parameters),
        "spare_values": min(extraction.spare_values, 2),
        "unexplained": min(sum(word not in profile.related for word in content), 4),
        "rival_words": min(len(heard - profile.related), 2),
    }
