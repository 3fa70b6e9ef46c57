"""A command that someone has asked for."""

from dataclasses import dataclass
from typing import Any, Literal

from ..message import Message

State = Literal[
    "new",
    "asking",
    "confirming",
    "approving",
    "running",
    "succeeded",
    "failed",
    "interrupted",
    "refused",
    "cancelled",
    "expired",
]
OPEN: tuple[State, ...] = ("asking", "confirming", "approving")


@dataclass(frozen=True)
class Call:
    """A command's name, and its arguments in their JSON form.

    It is `exact` when nothing was guessed, and so needs no confirmation. `invalid` holds what
    was typed for arguments that could not be read.
    """

    command: str
    args: dict[str, Any]
    exact: bool = False
    invalid: dict[str, str] | None = None


# The built-in command, whose answer is ready as soon as it is decided on.
HELP = Call("help", {})


@dataclass(frozen=True)
class Request:
    """A stored request. It has two `calls` while the requester is choosing between them."""

    id: int
    state: State
    calls: tuple[Call, ...]
    expires_at: float | None
    origin: Message
    origin_id: int
