"""What a command's declaration says about the ways that people will ask for it."""

import re
from collections import defaultdict
from itertools import pairwise

from .choices import SWITCH, Choice
from .declare import Command, Parameter
from .phrases import is_question
from .senses import senses_of
from .vocabulary import NOT_NAMES, QUESTION_OPENERS, READING_VERBS
from .words import ARTICLES, stem


class Profile:
    def __init__(self, command: Command) -> None:
        self.command = command
        name = command.name.lower().split("_")
        summary = re.findall(r"[\w']+", command.summary.casefold())
        self.literals = {word for phrase in command.phrases for word in phrase.literals}
        # The stems that say "this command", and the wider set that is about it.
        self.anchors = {stem(word) for word in [*self.literals, *name] if word not in NOT_NAMES}
        # "Lift the freeze" speaks of unfreezing.
        self.anchors |= {anchor[2:] for anchor in self.anchors if anchor.startswith("un")}
        self.labels = {p: {stem(word) for word in p.split("_")} for p in command.parameters}
        self.related = self.anchors.union(map(stem, summary), *self.labels.values())
        openers = {*command.phrases[0].parts[:1], name[0], *summary[:1]}
        self.only_reads = (
            any(map(is_question, command.phrases))
            or bool(
                openers & READING_VERBS
                or any(p.parts[0] in ("list", "show") for p in command.phrases)
            )
            or bool(QUESTION_OPENERS.intersection(summary[1:2]))  # "Say who is on call."
        )

        self.wording = " ".join(phrase.text.casefold() for phrase in command.phrases)
        openings = [p.literals for p in command.phrases if isinstance(p.parts[0], str)]
        self.verbs = {stem(opening[0]) for opening in openings}
        self.senses = set().union(*map(senses_of, [*openings, name, summary]))
        if self.only_reads:
            self.senses.add("show")
        if any(p.kind is SWITCH for p in command.parameters.values()):
            self.senses |= {"on", "off", "set"}

        self.before: dict[str, set[str]] = defaultdict(set)
        self.after: dict[str, set[str]] = defaultdict(set)
        for phrase in command.phrases:
            for left, right in pairwise(part for part in phrase.parts if part not in ARTICLES):
                if isinstance(left, str) and isinstance(right, Parameter):
                    self.before[right.name].add(stem(left))
                if isinstance(left, Parameter) and isinstance(right, str):
                    self.after[left.name].add(stem(right))

    def examples(self) -> list[str]:
        """Give texts that mean this command, with stand-ins for its values."""
        filled = [
            " ".join(p if isinstance(p, str) else _stand_in(p, turn) for p in phrase.parts)
            for turn, phrase in enumerate(self.command.phrases)
        ]
        texts = [*filled, self.command.name.replace("_", " "), self.command.summary]
        return [text for text in dict.fromkeys(texts) if text]


def _stand_in(parameter: Parameter, turn: int) -> str:
    if isinstance(parameter.kind, Choice):
        return parameter.kind.shown[turn % len(parameter.kind.shown)]
    return parameter.kind.stand_in or f"the {parameter.name.replace('_', ' ')}"
