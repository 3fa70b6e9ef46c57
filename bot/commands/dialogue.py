"""Decide a request's next step: refuse, ask for a value, confirm, seek approval, or run."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from textwrap import shorten

from ..access import Access, show_names
from ..decision import Step
from ..markup import plain
from ..masking import MASK
from ..message import Message
from . import politeness, wording
from .declare import Command
from .request import OPEN, Call, Request
from .words import Word, keys, split

# How long a message may be acted on, a requester has to reply, and an approver has to agree.
FRESH_SECONDS = 600
APPROVAL_SECONDS = 3600

# Not "ok", which may only acknowledge something else that the bot has said since.
_YES = {"yes", "y", "yep", "yeah", "yup", "sure", "confirm", "confirmed", "go ahead", "do it"}
_YES |= {"run it", "yes go ahead", "yes do it", "yes run it"}
_CANCEL = {"cancel", "cancel it", "cancel that", "never mind", "nevermind", "nvm", "forget it"}
_NO = _CANCEL | {"no", "n", "nope", "nah", "stop", "abort", "don't", "no don't", "no cancel"}
_ORDINALS = [
    {"1", "first", "the first", "the first one"},
    {"2", "second", "the second", "the second one"},
]
_REFUSAL = re.compile(r"(?:(?:actually|wait|oh) )?(?:no|don'?t|do not|cancel)\b")
_STALLING = re.compile(r"(?:in |just )?(?:a|one) (?:sec|second|min|minute|moment)")
SETTLED = Step(action="abstain", say="That is already settled.")


@dataclass(frozen=True)
class Dialogue:
    """One message's turn in the dialogue. `now` is in its author's time zone."""

    commands: Mapping[str, Command]
    access: Access
    message: Message
    now: datetime

    def begin(self, calls: Sequence[Call]) -> Step:
        """Decide on a new request, which is for one of `calls`."""
        if refusal := self._refuses_message():
            return Step(action="deny", say=refusal, calls=(calls[0],))
        allowed = [
            call for call in calls if len(calls) > 1 and not self._refuses(call, self.message)
        ]
        if len(allowed) < 2:
            # With a rival left out, the other reading is still only a guess.
            call = replace(allowed[0], exact=False) if allowed else calls[0]
            return self._advance(call, None, confirmed=False)
        options = [f"{n}. {self._describe(call)}" for n, call in enumerate(allowed, 1)]
        say = "\n".join(["Which should I run?", *options, "Reply `1`, `2` or `cancel`."])
        return Step(action="confirm", say=say, calls=tuple(allowed))

    def answer(self, request: Request) -> Step | None:
        """Decide on a reply to the bot's question. None means that the message is not one."""
        words = split(self.message.words_to_bot, most=200)
        said = _gist(words)
        is_pressed = self.message.pressed_on is not None
        if self._expired(request):
            say = "That request has expired. Please ask again."
            return Step(action="abstain", say=say) if is_pressed or said in _YES else None
        if request.state not in OPEN:
            return None
        if any(call.command not in self.commands for call in request.calls):
            say = "That command has been removed."
            return Step(action="abstain", say=say, request=request, ends_request="cancelled")
        if is_pressed and request.state == "approving" and said in ("approve", "reject"):
            return self._judge(request, approves=said == "approve")
        if self.message.user != request.origin.user:
            say = f"Only <@{request.origin.user}> can answer this."
            return Step(action="deny", say=say, calls=request.calls[:1])

        # "No" can be the value that was asked for.
        if (
            request.state == "asking"
            and said not in _CANCEL
            and (step := self._fill(request, words))
        ):
            return step
        if said in _NO or _REFUSAL.match(said):
            return Step(
                action="abstain", say="Cancelled.", request=request, ends_request="cancelled"
            )
        if request.state == "confirming":
            answers = [_YES] if len(request.calls) == 1 else _ORDINALS
            for call, accepted in zip(request.calls, answers, strict=True):
                if said in accepted:
                    return self._advance(call, request, confirmed=True)
        return None

    def is_waiting(self, request: Request) -> bool:
        """Tell whether the bot has a question open with the requester."""
        is_known = all(call.command in self.commands for call in request.calls)
        return request.state in ("asking", "confirming") and is_known and not self._expired(request)

    def repeat(self, request: Request) -> Step:
        """Remind the requester of a question that their message did not answer."""
        call = request.calls[0]
        if request.state == "asking" and (name := self._wanted(call)):
            invalid = {name: shorten(plain(self.message.words_to_bot), 60, placeholder="\u2026")}
            say = wording.ask_for(self.commands[call.command], replace(call, invalid=invalid), name)
            return Step(action="ask", say=say, calls=(call,), request=request)
        answers = "`yes`" if len(request.calls) == 1 else "`1`, `2`"
        return Step(action="abstain", say=f"Nothing has run. Reply {answers} or `cancel`.")

    def _expired(self, request: Request) -> bool:
        is_overdue = request.state in OPEN and self.now.timestamp() > (request.expires_at or 0)
        return is_overdue or request.state == "expired"

    def _fill(self, request: Request, words: Sequence[Word]) -> Step | None:
        call = request.calls[0]
        name = self._wanted(call)
        if name is None:  # The handler was edited, and no longer needs the value.
            return self._advance(replace(call, exact=False), request, confirmed=False)
        kind = self.commands[call.command].parameters[name].kind
        is_refusal = _gist(words) in _NO and (len(words) > 1 or not kind.is_recognisable)
        if is_refusal or _STALLING.fullmatch(_gist(words)):
            return None
        value = politeness.core(words)
        if not value or len(value) > kind.most_words + 1:
            return None
        if kind.takes_everything:
            value = split(self.message.words_to_bot, most=1)
        reading = kind.read(value, self.now)
        if reading is None:
            return None
        # Any remark reads as a name or a text, and "staging?" is not yet an answer.
        is_clear = kind.is_recognisable and all(word.key != "?" for word in words)
        is_clear &= words[0].key not in ("thanks", "thank", "hi", "hey", "hello", "sorry")
        filled = Call(
            call.command,
            call.args | {name: reading.value},
            exact=call.exact and reading.exact and is_clear,
            invalid={k: typed for k, typed in (call.invalid or {}).items() if k != name} or None,
        )
        return self._advance(filled, request, confirmed=False)

    def _advance(self, call: Call, request: Request | None, *, confirmed: bool) -> Step:
        command = self.commands[call.command]
        origin = request.origin if request else self.message
        step = Step(action="run", calls=(call,), request=request)
        if refusal := self._refuses_message():
            return Step(action="deny", say=refusal, calls=(call,))
        if refusal := self._refuses(call, origin, after_a_wait=request is not None):
            return replace(step, action="deny", say=refusal, ends_request="refused")
        if name := self._wanted(call):
            return replace(step, action="ask", say=wording.ask_for(command, call, name))

        discloses = bool(command.approve) and origin.conversation != "public"
        if not confirmed and (command.confirm or discloses or not call.exact):
            say = f"Run {self._describe(call)}?"
            if discloses:
                channel = self.access.settings.approvals_channel
                say += f" It needs approval, so I would show this in <#{channel}>."
            return replace(step, action="confirm", say=f"{say} Reply `yes` or `cancel`.")
        if command.approve:
            if discloses and request and len(request.calls) > 1:
                return self._advance(call, request, confirmed=False)
            say = (
                f"<@{origin.user}> asks to run {self._describe(call)}. "
                f"It needs approval from {show_names(command.approve)} within an hour."
            )
            return replace(step, action="confirm", say=say, for_approval=True)
        return step

    def _judge(self, request: Request, *, approves: bool) -> Step:
        (call,) = request.calls
        approvers, user = self.commands[call.command].approve or (), self.message.user
        directory = self.access.directory
        if user == request.origin.user and approves:
            return Step(action="deny", say="Someone else has to approve this.", calls=(call,))
        if user != request.origin.user and not (
            directory.person(user, fresh=True).standing == "member"
            and directory.user_is_among(user, approvers, fresh=True)
        ):
            say = f"Only {show_names(approvers)} can decide on this."
            return Step(action="deny", say=say, calls=(call,))
        step = Step(action="run", calls=(call,), request=request)
        if not approves:
            say = f"<@{user}> rejected `{call.command}`, so it did not run."
            return replace(step, action="deny", say=say, ends_request="refused")
        if refusal := self._refuses(call, request.origin, after_a_wait=True):
            return replace(step, action="deny", say=refusal, ends_request="refused")
        return replace(step, say=f"<@{user}> approved `{call.command}`.")

    def _refuses_message(self) -> str | None:
        if self.message.edited:
            return "I don't run commands from edited messages. Please send it as a new one."
        if self.now.timestamp() - float(self.message.ts) > FRESH_SECONDS:
            return "This reached me over ten minutes late, so I didn't run it. Please ask again."
        return None

    def _refuses(self, call: Call, origin: Message, *, after_a_wait: bool = False) -> str | None:
        command = self.commands[call.command]
        if MASK in json.dumps([call.args, call.invalid]):
            return (
                f"I didn't run `{command.name}`: an argument looked like a secret, so it was "
                "masked. Please keep secrets out of chat."
            )
        if command.approve and not self.access.settings.approvals_channel:
            return f"`{command.name}` needs approval, but no `approvals_channel` has been set."
        if not command.accepts(call.args):
            return f"`{command.name}` has changed since you asked. Please ask again."
        return self.access.refuses_person(
            origin.user, fresh=after_a_wait
        ) or self.access.refuses_command(command, origin.user, origin.channel, fresh=True)

    def _wanted(self, call: Call) -> str | None:
        return self.commands[call.command].wanted(call.args, call.invalid)

    def _describe(self, call: Call) -> str:
        return wording.describe(self.commands[call.command], call)


def is_short_answer(text: str) -> bool:
    """Tell whether the text is a yes or a no, which an open question has first claim on."""
    return _gist(split(text, most=8)) in _YES | _NO


def _gist(words: Sequence[Word]) -> str:
    """Give a short reply without its punctuation and pleasantries. A question has no gist."""
    said = keys([word for word in words if word.key not in (",", ".", "!", "please", "pls")])
    return said.removesuffix(" thanks").removesuffix(" thank you")
