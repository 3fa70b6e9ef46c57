"""Find the command that a request means when it follows no declared phrase."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from . import politeness
from .declare import Command
from .extraction import Extraction, Extractor
from .intents import Floats, Intents
from .mood import is_request
from .profile import Profile
from .request import Call
from .vocabulary import FILLERS, NOT_NAMES
from .words import Word, stem

_CANDIDATES = 5
_STAND_INS = {"user": "alex", "channel": "the channel", "broadcast": "everyone", "emoji": ""}
# Fitted by `benchmarks/commands/fit.py`, on the tuning sets only.
WEIGHTS = {
    "bias": -4.0,
    "score": 4.0,
    "nearest": 5.0,
    "anchors": 1.5,
    "coverage": 1.0,
    "support": 0.5,
    "missing": -2.0,
    "spare_values": -0.7,
    "unexplained": -0.2,
    "foreign_verb": -0.5,
    "rival_words": -0.5,
}


@dataclass(frozen=True)
class Candidate:
    """`fit` is the log-odds that the message is about this command."""

    profile: Profile
    call: Call
    features: dict[str, float]
    is_request: bool

    @property
    def fit(self) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.features.items())


class Paraphrases:
    def __init__(self, commands: Iterable[Command], embed: Callable[[str], Floats]) -> None:
        self._profiles = [Profile(command) for command in commands]
        self._intents = Intents({p.command.name: p.examples() for p in self._profiles}, embed)

    def candidates(self, words: Sequence[Word], now: datetime) -> list[Candidate]:
        """Give the few commands that the words could mean, the best first."""
        text = " ".join(_STAND_INS.get(word.sort, word.text) for word in politeness.core(words))
        scores, nearest = self._intents.scores(text)
        rows = (-scores - nearest).argsort()[:_CANDIDATES]
        stems = {stem(word.key) for word in words if word.sort == "word"}
        heard = stems & set().union(*(self._profiles[row].anchors for row in rows))
        extractor = Extractor(words, now)
        found = []
        for row in rows:
            profile = self._profiles[row]
            extraction = extractor.extract(profile)
            features = {"bias": 1, "score": float(scores[row]), "nearest": float(nearest[row])}
            features |= _word_features(words, extraction, profile, heard)
            call = Call(profile.command.name, extraction.args)
            found.append(
                Candidate(profile, call, features, is_request(words, extraction.used, profile))
            )
        return sorted(found, key=lambda candidate: -candidate.fit)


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
        "foreign_verb": bool(content) and content[0] not in profile.related,
        "rival_words": min(len(heard - profile.related), 2),
    }
