"""What comes in and what goes out, whichever way it travels."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from .masking import mask

# "slash" is /waypost text. Only "public" is not private.
Conversation = Literal["public", "private", "direct", "slash", "unknown"]
# Slack cuts messages at 40,000 characters; escaping can make one five times as long.
LONGEST_MESSAGE = 200_000
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


@dataclass(frozen=True, kw_only=True)
class Message:
    """A person's message. Its identity is (workspace, channel, ts).

    A button press is a message too: its `text` is the button's answer, and `pressed_on`
    is the request that the button belongs to.
    """

    workspace: str
    channel: str
    ts: str
    user: str
    text: str
    bot_user: str
    conversation: Conversation
    addressed: bool
    thread_ts: str | None = None
    shared: bool = False
    edited: bool = False
    pressed_on: int | None = None
    response_url: str | None = None

    @property
    def thread(self) -> str:
        return self.thread_ts or self.ts

    @property
    def words_to_bot(self) -> str:
        """The text without the bot's mention, where that only serves to address it."""
        mention = rf"<@{re.escape(self.bot_user)}(?:\|[^<>]*)?>"
        around = rf"^(?i:\W{{0,3}}(?:hey|hi|hello|ok|okay|yo|please)\W{{1,3}})?{mention}[\s,:;-]*"
        return re.sub(rf"{around}|{mention}[.!?]?$", "", self.text.strip()).strip()


def safe_to_keep(text: str) -> str:
    """Prepare incoming text for storage, with its secrets masked."""
    return mask(_UNSTORABLE.sub("\ufffd", text[:LONGEST_MESSAGE]))


@dataclass(frozen=True)
class Button:
    label: str
    answer: str


@dataclass(frozen=True, kw_only=True)
class Reply:
    """Something to say. `text` is Slack markup, in which all that is echoed has been escaped."""

    text: str
    formatted: bool = True
    blocks: list[dict[str, Any]] | None = None
    buttons: list[Button] = field(default_factory=list)
    request: int | None = None
    # "progress" replaces the request's last progress reply. Of a button press, "aside" is seen
    # by the presser alone, and "settle" replaces the message that held the button.
    manner: Literal["post", "progress", "aside", "settle"] = "post"
    # Where to post it, if not in the message's thread.
    channel: str | None = None
