"""The bot, as programs use it."""

import time
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from .commands.declare import Handler, Options, registering
from .core import Core
from .errors import SettingsError
from .settings import Settings

if TYPE_CHECKING:
    from slack_bolt import App
    from slack_bolt.async_app import AsyncApp

    from .decision import Decision
    from .service import Service


class Waypost:
    """A bot, made from a folder's `handlers.py`, `knowledge/` and `waypost.toml`, all optional.

    Keyword arguments override settings, as in `Waypost("bot", ask_whom="the IT desk")`.
    `clock` tells the time by which messages and confirmations age, for tests to move.
    """

    def __init__(
        self,
        folder: str | PathLike[str] = ".",
        *,
        clock: Callable[[], float] | None = None,
        **settings: Any,
    ) -> None:
        path = Path(folder).resolve()
        if not path.is_dir():
            raise SettingsError(f"{path} is not a folder.")
        self.core = Core(path, Settings.load(path, **settings), clock or (lambda: time.time()))
        self._service: Service | None = None

    def command(self, *phrases: str, **options: Unpack[Options]) -> Callable[[Handler], Handler]:
        """Declare a command for this bot alone. It takes what `waypost.bot.command` takes."""
        return registering(self.core.catalogue.register, phrases, options)

    def mount(self, app: "App | AsyncApp") -> Self:
        """Handle a Bolt app's messages, beside its own listeners."""
        from .slack.middleware import mount

        mount(self.service, app, standalone=False)
        return self

    def decide(self, text: str) -> "Decision":
        """Say what would be done with a direct message from a full member, without doing it."""
        from .terminal import NOBODY_SPECIAL, typed_message

        message = typed_message(text, self.core.clock())
        self.core.library.wait()
        return self.core.router(NOBODY_SPECIAL).decide(
            message, self.core.classify(message.words_to_bot)
        )

    @property
    def service(self) -> "Service":
        """The background work, which starts when this is first asked for."""
        from .service import Service

        if self._service is None:
            self._service = Service(self.core)
        return self._service

    def close(self) -> None:
        """Finish the work in hand, and report the handlers that do not. Also done at exit."""
        if self._service:
            self._service.stop()
        self.core.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
