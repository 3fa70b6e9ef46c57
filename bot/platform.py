"""What the bot needs from the place where it chats: Slack, or the terminal."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import tzinfo
from typing import Any, Literal, Protocol

from .message import Message, Reply


@dataclass(frozen=True)
class Person:
    """`standing` is "unknown" when it could not be looked up."""

    standing: Literal["member", "guest", "external", "unknown"]
    time_zone: tzinfo


class Directory(Protocol):
    """Who is who. A check that cannot be completed gives the answer that denies.

    Answers may be up to a minute old unless `fresh`.
    """

    def person(self, user: str, *, fresh: bool = False) -> Person: ...

    def user_is_among(self, user: str, names: Collection[str], *, fresh: bool = False) -> bool: ...

    def may_be_shared(self, channel: str) -> bool: ...

    def channel_is_among(self, channel: str, names: Collection[str]) -> bool: ...


class TryLater(Exception):
    """A post did not go through. `in_doubt` means that it may have, after all."""

    def __init__(self, *, seconds: float | None = None, in_doubt: bool = False) -> None:
        self.seconds = seconds
        self.in_doubt = in_doubt


class Undeliverable(Exception):
    """A post was refused for good."""


class Platform(Protocol):
    @property
    def directory(self) -> Directory: ...

    @property
    def client(self) -> Any:
        """What handlers get as `ctx.client`."""

    def post(
        self, reply: Reply, to: Message, *, replacing: str | None, in_doubt: bool
    ) -> str | None:
        """Deliver a reply, and give what `replacing` takes. May raise TryLater or Undeliverable."""
