"""Decide what to do with a message. Nothing here has an effect."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from waypost.classifier import Prediction

from .access import Access
from .answering import look_up, reports_problem
from .commands import wording
from .commands.declare import Command
from .commands.dialogue import FRESH_SECONDS, SETTLED, Dialogue, is_short_answer
from .commands.matcher import Found, Matcher
from .commands.request import HELP, Request
from .decision import Decision, Step
from .library import Library
from .message import Message

# Below this confidence, the other route gets its turn.
_SURE_LABEL = 0.9
_HELP = re.compile(
    r"(please )?(|help( me)?|((list|show)( your| the)? )?commands|what can (you|i) do)"
    r"( please)?[?!.]*",
    re.IGNORECASE,
)
_NOTED = Step(action="log", say="Noted.")


@dataclass(frozen=True)
class Router:
    matcher: Matcher
    library: Library
    access: Access
    clock: Callable[[], float]

    def decide(
        self, message: Message, prediction: Prediction, request: Request | None = None
    ) -> Decision:
        """`request` is the one that the message may be answering. May raise StillLoading."""
        step = self._step(message, prediction, request)
        if not self.access.may_keep(message):
            step = replace(step, keep_text=False)
        return Decision(prediction, step)

    def help(self, user: str, channel: str | None) -> str:
        """Say what a person may run in a channel or, given None, somewhere."""
        return self.access.refuses_person(user) or wording.help_text(
            self._runnable(self.matcher.commands.values(), user, channel)
        )

    def _step(self, message: Message, prediction: Prediction, request: Request | None) -> Step:
        if not (message.addressed or request):
            return self._overheard(message, prediction)
        if refusal := self.access.refuses_place(message):
            return replace(self._turn_away(message, prediction, refusal), say_once=message.shared)
        if refusal := self.access.refuses_person(message.user):
            return self._turn_away(message, prediction, refusal)

        time_zone = self.access.directory.person(message.user).time_zone
        now = datetime.fromtimestamp(self.clock(), time_zone)
        dialogue = Dialogue(self.matcher.commands, self.access, message, now)
        if message.pressed_on is not None:
            return (request and dialogue.answer(request)) or SETTLED
        text = message.words_to_bot
        is_awaited = request is not None and dialogue.is_waiting(request)
        # What mentions only other people is said to them, unless the bot asked for a person.
        is_for_bot = message.addressed or (is_awaited and "<@" not in text)

        calls = self.matcher.declared(text, prediction, now) if is_for_bot else ()
        wants_help = is_for_bot and _HELP.fullmatch(text)
        # A yes or a no goes to the open question, even if "cancel" is also a command.
        may_answer = is_short_answer(text) or not (calls or wants_help)
        if request and may_answer and (step := dialogue.answer(request)):
            return step
        if calls:
            return dialogue.begin(calls)
        if wants_help:
            return Step(action="run", say=self.help(message.user, message.channel), calls=(HELP,))
        if not is_for_bot:
            return self._overheard(message, prediction)
        step = self._addressed(message, prediction, dialogue)
        if request and is_awaited and step.action in ("abstain", "suggest", "log"):
            return dialogue.repeat(request)
        return step

    def _turn_away(self, message: Message, prediction: Prediction, refusal: str) -> Step:
        if not message.addressed:
            return Step(action="deny")
        # Which command was refused goes on the audit record.
        now = datetime.fromtimestamp(self.clock(), UTC)
        calls = self.matcher.declared(message.words_to_bot, prediction, now)
        return Step(action="deny", say=refusal, calls=calls)

    def _addressed(self, message: Message, prediction: Prediction, dialogue: Dialogue) -> Step:
        label, is_sure = prediction.label, prediction.confidence >= _SURE_LABEL
        if embed := self.library.embedder():
            self.matcher.learn(embed)
        found = self.matcher.understand(message.words_to_bot, prediction, dialogue.now)
        if found.calls and label != "question":
            return dialogue.begin(found.calls)

        may_ask = prediction.probabilities["question"] >= 1 - _SURE_LABEL
        if label == "statement" and not (may_ask or reports_problem(message)):
            return _NOTED
        if label == "command" and is_sure and (found.declined or self.library.loading):
            return self._no_command(message, found)
        knowledge = self._look_up(message, prediction)
        if knowledge.action == "answer":
            return knowledge
        if found.calls:
            return dialogue.begin(found.calls)
        if label == "statement":
            return _NOTED
        if label == "command" or (found.declined and knowledge.action == "abstain"):
            return self._no_command(message, found)
        return knowledge

    def _no_command(self, message: Message, found: Found) -> Step:
        nearest = self._runnable(found.nearest, message.user, message.channel)
        if not nearest:
            return Step(
                action="abstain", say="I don't have a command for that. Say `help` for a list."
            )
        opening = (
            "I ran nothing. To run a command, ask for it directly, when it should happen:"
            if found.declined
            else "I don't have a command for that. These come closest:"
        )
        return Step(action="suggest", say=f"{opening}\n{wording.usage(nearest)}")

    def _overheard(self, message: Message, prediction: Prediction) -> Step:
        mode = self.access.settings.channel_modes.get(message.channel, "questions")
        is_question = prediction.label == "question"
        is_report = mode == "helpdesk" and not message.thread_ts and prediction.label == "statement"
        quiet = Step(action="log" if prediction.label == "statement" else "abstain")
        if mode == "mentions" or not (is_question or (is_report and reports_problem(message))):
            return quiet
        # An old message surfaces when it is edited, long after anyone waited for an answer.
        is_stale = message.edited and self.clock() - float(message.ts) > FRESH_SECONDS
        if is_stale or self.access.refuses_place(message):
            return quiet
        step = self._look_up(message, prediction)
        if step.action != "answer":
            return quiet
        return Step(action="deny") if self.access.refuses_person(message.user) else step

    def _look_up(self, message: Message, prediction: Prediction) -> Step:
        is_report = prediction.label == "statement"
        return look_up(self.library, message, self.access.settings.ask_whom, is_report=is_report)

    def _runnable(
        self, commands: Iterable[Command], user: str, channel: str | None
    ) -> list[Command]:
        return [c for c in commands if not self.access.refuses_command(c, user, channel)]
