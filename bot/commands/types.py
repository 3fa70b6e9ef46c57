"""The types that handlers are written with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


class Text(str):
    """Marks a phrase's last argument as the rest of the message, as typed."""


class _SlackId(str):
    @property
    def id(self) -> str:
        return str(self)


class User(_SlackId):
    """A Slack user's id."""

    @property
    def mention(self) -> str:
        """Markup that mentions the user, for use in `Blocks`."""
        return f"<@{self}>"


class Channel(_SlackId):
    """A Slack channel's id."""

    @property
    def mention(self) -> str:
        """Markup that links to the channel, for use in `Blocks`."""
        return f"<#{self}>"


@dataclass(frozen=True)
class Blocks:
    """A Block Kit reply, posted unescaped. `text` is for notifications and the terminal."""

    blocks: list[dict[str, Any]]
    text: str = "A command has replied."


@dataclass(frozen=True)
class Context:
    """Who asked, and where. `client` is a `slack_sdk.WebClient`, or None in the terminal.

    `reply` and `progress` only queue their text, so async handlers call them without `await`.
    """

    user: User
    channel: Channel
    thread: str
    client: Any
    _say: Callable[[object, bool], None] = field(repr=False)

    def reply(self, content: str | Blocks) -> None:
        """Post in the request's thread."""
        self._say(content, False)

    def progress(self, content: str | Blocks) -> None:
        """Post in the request's thread, in place of the previous progress update."""
        self._say(content, True)
