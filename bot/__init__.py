"""The Waypost bot: declare commands, and mount it in a Bolt app."""

from typing import TYPE_CHECKING

from .commands.declare import command
from .commands.types import Blocks, Channel, Context, Text, User
from .errors import CommandError, SettingsError, StorageError, WaypostError

if TYPE_CHECKING:
    from .app import Waypost

__all__ = [
    "Blocks",
    "Channel",
    "CommandError",
    "Context",
    "SettingsError",
    "StorageError",
    "Text",
    "User",
    "Waypost",
    "WaypostError",
    "command",
]


def __getattr__(name: str) -> object:
    # Waypost brings in the models and the database, which `waypost --help` has no use for.
    if name == "Waypost":
        from .app import Waypost

        return Waypost
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
