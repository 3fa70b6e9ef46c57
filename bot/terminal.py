"""The terminal as a place to chat: a direct message with the bot."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TYPE_CHECKING

from .markup import plain
from .message import Message, Reply, safe_to_keep
from .platform import Person

if TYPE_CHECKING:
    from .service import Service

WORKSPACE = "terminal"
_HANDLER_PATIENCE_SECONDS = 2
_FOREVER = float("inf")


@dataclass(frozen=True)
class LocalDirectory:
    """Everyone is a full member, in this machine's time zone, and in every group or in none."""

    is_in_everything: bool

    def person(self, user: str, *, fresh: bool = False) -> Person:
        time_zone = datetime.now().astimezone().tzinfo
        assert time_zone is not None
        return Person("member", time_zone)

    def user_is_among(self, user: str, names: Collection[str], *, fresh: bool = False) -> bool:
        return self.is_in_everything

    def may_be_shared(self, channel: str) -> bool:
        return False

    def channel_is_among(self, channel: str, names: Collection[str]) -> bool:
        return self.is_in_everything


NOBODY_SPECIAL = LocalDirectory(is_in_everything=False)


def typed_message(text: str, now: float, user: str = "you") -> Message:
    return Message(
        workspace=WORKSPACE,
        channel=WORKSPACE,
        ts=f"{now:.6f}",
        user=user,
        text=safe_to_keep(text),
        bot_user="waypost",
        conversation="direct",
        addressed=True,
    )


class Terminal:
    # Whoever has this terminal can call the handlers from Python anyway.
    directory = LocalDirectory(is_in_everything=True)
    client = None

    def __init__(self, service: "Service", show: Callable[[str], None]) -> None:
        self._service = service
        self._show = show
        self._user = "you"
        self._last_with_buttons: Reply | None = None
        service.platforms[WORKSPACE] = self

    def hear(self, line: str) -> None:
        """Take a typed line, and return once it is answered, or its handler is taking a while."""
        if switch := re.fullmatch(r"/as @?(\w+)", line):
            self._user = switch[1]
            self._show(f"You are now @{self._user}.")
            return
        # Slack would turn these into mentions and channel links.
        text = re.sub(r"(?<!\S)([@#][A-Za-z][\w-]*)(?![./]\w)", r"<\1>", line)
        message = typed_message(text, self._service.core.clock(), self._user)
        if line.startswith("/press"):
            prompt = self._last_with_buttons
            answers = {b.label.lower(): b.answer for b in prompt.buttons} if prompt else {}
            answer = answers.get(line.removeprefix("/press").strip().lower())
            if not (prompt and answer):
                self._show(f"No such button. There are: {', '.join(answers) or 'none'}.")
                return
            message = replace(message, text=answer, pressed_on=prompt.request)
        self._service.receive(message, float(message.ts))
        self._service.wait_until_idle(_FOREVER, handlers_too=False)
        self._service.wait_until_idle(_HANDLER_PATIENCE_SECONDS)

    def finish(self) -> None:
        self._service.wait_until_idle(_FOREVER)

    def post(self, reply: Reply, to: Message, *, replacing: str | None, in_doubt: bool) -> None:
        if reply.buttons:
            self._last_with_buttons = reply
        if reply.channel:
            buttons = " or ".join(f"/press {button.label.lower()}" for button in reply.buttons)
            self._show(f"(in #{reply.channel}) {plain(reply.text)}\nType /as NAME, then {buttons}.")
        elif reply.manner != "settle":
            self._show(plain(reply.text))
