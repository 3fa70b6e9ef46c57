"""Write down what a decision changes: replies to post, requests and audit records."""

from dataclasses import dataclass, replace

import sqlalchemy as sql

from .commands.declare import Command
from .commands.dialogue import APPROVAL_SECONDS, FRESH_SECONDS, SETTLED
from .commands.request import HELP, Call, Request, State
from .commands.runner import Run
from .decision import Step
from .message import Button, Reply
from .store import audit, messages, outbox, requests
from .store.messages import Claimed

_NOTICE_SECONDS = 24 * 3600
_CANCEL = Button("Cancel", "cancel")


@dataclass(frozen=True)
class Actions:
    """Carries out one message's step within one transaction, so that it happens once."""

    connection: sql.Connection
    claimed: Claimed
    commands: dict[str, Command]
    owner: str
    now: float
    approvals_channel: str | None

    def apply(self, step: Step) -> Run | None:
        message = self.claimed.message
        if not step.keep_text:
            messages.erase(self.connection, self.claimed.id)
        if step.request:
            messages.link(self.connection, self.claimed.id, step.request.id)
        if step.ends_request and step.request:
            self._end(step, step.request, step.ends_request)
        elif step.action in ("ask", "confirm"):
            self._ask(step, self._request(step))
        elif step.action == "run" and step.calls[0] is not HELP:
            return self._start(step, self._request(step))
        else:
            if step.action == "deny" and step.calls:
                audit.add(self.connection, message, step.calls[0].command, "refused", None)
            is_repeat = step.say_once and messages.denied_since(
                self.connection, message, self.now - _NOTICE_SECONDS
            )
            if not is_repeat:
                self._tell_sender(step.say)
        return None

    def _request(self, step: Step) -> Request:
        return step.request or requests.create(
            self.connection, self.claimed.id, self.claimed.message
        )

    def _end(self, step: Step, request: Request, state: State) -> None:
        if self._moved(requests.move(self.connection, request, state), step.say):
            self._record(request, request.calls[0], state)
            self._tell_requester(request, step.say)

    def _ask(self, step: Step, request: Request) -> None:
        question = Reply(text=step.say or "", request=request.id)
        state: State = "asking" if step.action == "ask" else "confirming"
        seconds = FRESH_SECONDS
        if step.for_approval:
            state, seconds = "approving", APPROVAL_SECONDS
            buttons = [Button("Approve", "approve"), Button("Reject", "reject")]
            question = replace(question, channel=self.approvals_channel)
        elif state == "asking":
            buttons = [_CANCEL]
        elif len(step.calls) == 1:
            buttons = [Button("Run", "yes"), _CANCEL]
        else:
            buttons = [Button("Run 1", "1"), Button("Run 2", "2"), _CANCEL]
        moved = requests.move(
            self.connection, request, state, step.calls, expires_at=self.now + seconds
        )
        if not self._moved(moved, "Confirmed."):
            return
        outbox.add(self.connection, request.origin_id, replace(question, buttons=buttons))
        if step.for_approval:
            self._record(request, step.calls[0], "awaiting approval")
            self._tell_requester(
                request, f"I've asked for approval in <#{self.approvals_channel}>."
            )

    def _start(self, step: Step, request: Request) -> Run | None:
        (call,) = step.calls
        command = self.commands[call.command]
        if command.exclusive and requests.is_running_exclusively(self.connection, command.name):
            say = f"`{command.name}` is already running, so I didn't start it again."
            self._end(replace(step, say=say), replace(request, calls=step.calls), "refused")
            return None
        moved = requests.move(
            self.connection,
            request,
            "running",
            # The arguments are not kept, since a run is never started again.
            [Call(command.name, {})],
            runner=self.owner,
            exclusive=command.name if command.exclusive else None,
        )
        if not self._moved(moved, step.say or f"Confirmed `{command.name}`."):
            return None
        if request.state == "approving":
            self._record(request, call, "approved")
            self._tell_requester(request, step.say)
        audit.add(self.connection, request.origin, command.name, "started", request.id)
        return Run(replace(request, state="running", calls=(call,)), command)

    def _moved(self, moved: bool, in_place_of_buttons: str | None) -> bool:
        if not moved:
            self._tell_sender(SETTLED.say)
        elif self.claimed.message.pressed_on and in_place_of_buttons:
            outbox.add(
                self.connection, self.claimed.id, Reply(text=in_place_of_buttons, manner="settle")
            )
        return moved

    def _record(self, request: Request, call: Call, outcome: str) -> None:
        audit.add(self.connection, self.claimed.message, call.command, outcome, request.id)

    def _tell_sender(self, text: str | None) -> None:
        if not text:
            return
        is_press = self.claimed.message.pressed_on is not None
        outbox.add(
            self.connection,
            self.claimed.id,
            Reply(text=text, manner="aside" if is_press else "post"),
        )

    def _tell_requester(self, request: Request, text: str | None) -> None:
        if text:
            outbox.add(self.connection, request.origin_id, Reply(text=text))
