"""Match a message, from its first word to its last, against declared phrases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from . import politeness
from .declare import Command, Parameter, Phrase
from .kinds import Moment
from .parsing import Parse, Parser
from .request import Call
from .vocabulary import PREPOSITIONS, QUESTION_OPENERS
from .words import ARTICLES, Word


@dataclass(frozen=True)
class PhraseMatch:
    call: Call
    phrase: Phrase
    parse: Parse


def is_question(phrase: Phrase) -> bool:
    return phrase.parts[0] in QUESTION_OPENERS or phrase.text.endswith("?")


class PhraseIndex:
    def __init__(self, commands: Iterable[Command]) -> None:
        self._by_first_word: dict[str | None, list[tuple[Command, Phrase]]] = defaultdict(list)
        for command in commands:
            for phrase in command.phrases:
                first = phrase.parts[0]
                self._by_first_word[first if isinstance(first, str) else None].append(
                    (command, phrase)
                )

    def match(self, words: Sequence[Word], now: datetime) -> list[PhraseMatch]:
        """Give the matches that fit best: one for each command, and usually just one."""
        found = sorted(self._matches(words, now), key=lambda match: match.parse.cost)
        if not found:
            return []
        # "Delete user" is the start of "delete user {name}", rather than a file named "user".
        longer = [
            m for m in found if not m.parse.invalid and m.parse.literals > found[0].parse.literals
        ]
        found = longer or found
        best = [match for match in found if match.parse.cost == found[0].parse.cost]
        return list({match.call.command: match for match in best}.values())

    def _matches(self, words: Sequence[Word], now: datetime) -> Iterator[PhraseMatch]:
        ends = frozenset(politeness.ends(words))
        present = {word.key.removesuffix("s") for word in words}
        for start in politeness.starts(words):
            if words[start].sort == "mark":
                continue
            candidates = self._by_first_word.get(words[start].key, [])
            for command, phrase in (*candidates, *self._by_first_word.get(None, [])):
                if not present.issuperset(_essential(phrase)):
                    continue
                parse = Parser(phrase, words, ends, now).best(0, start)
                if parse is None or (parse.faults and not _is_worth_asking(parse, phrase)):
                    continue
                if _is_only_wondering(phrase, words, start) or _ends_before_it_starts(
                    phrase, parse
                ):
                    parse = replace(parse, guesses=parse.guesses + 1)
                args = {name: reading.value for name, reading in parse.values.items()}
                call = Call(command.name, args, parse.guesses == 0, parse.invalid or None)
                yield PhraseMatch(call, phrase, parse)


def _essential(phrase: Phrase) -> list[str]:
    words = (w for w in phrase.literals if w not in PREPOSITIONS and w not in ARTICLES)
    return [word.removesuffix("s") for word in words]


def _is_worth_asking(parse: Parse, phrase: Phrase) -> bool:
    """A lone verb with something unreadable after it is most likely about something else."""
    readable = sum(reading.exact for reading in parse.values.values())
    has_support = parse.literals + readable > len(parse.invalid)
    return has_support and (isinstance(phrase.parts[0], str) or parse.literals > 1)


def _is_only_wondering(phrase: Phrase, words: Sequence[Word], start: int) -> bool:
    """Know that "deploy api to staging?" floats an idea, and "can you deploy…?" asks."""
    last = phrase.parts[-1]
    if is_question(phrase) or (isinstance(last, Parameter) and last.kind.takes_everything):
        return False
    return any(word.key == "?" for word in words[start:]) and not politeness.asks(words)


def _ends_before_it_starts(phrase: Phrase, parse: Parse) -> bool:
    """Notice "from tomorrow 9am to 5pm", whose end would be read as today."""
    times = [
        datetime.fromisoformat(parse.values[part.name].value)
        for part in phrase.parts
        if isinstance(part, Parameter)
        and isinstance(part.kind, Moment)
        and part.name in parse.values
    ]
    return times != sorted(times)
