"""The commands in force: the folder's, the installed ones and the app's own."""

import logging
import threading
from collections.abc import Callable
from pathlib import Path

from waypost.classifier import Prediction

from ..errors import CommandError
from . import declare, loader
from .declare import Command
from .matcher import Matcher

logger = logging.getLogger("waypost")


class Catalogue:
    def __init__(self, folder: Path, classify: Callable[[str], Prediction]) -> None:
        self._folder = folder
        self._classify = classify
        self._registered: list[Command] = []
        self._from_folder: list[Command] = []
        self._seen: object = None
        self._lock = threading.RLock()
        self._matcher: Matcher | None = None
        self._declared: list[Command] = []

    @property
    def matcher(self) -> Matcher:
        """Load the handlers on first use, and raise CommandError if they are broken."""
        if self._matcher is None:
            with self._lock:
                if self._matcher is None:
                    loader.load_installed()
                    return self._reload()
        return self._matcher

    def register(self, command: Command) -> None:
        with self._lock:
            registered = list(self._registered)
            declare.add(registered, command)
            if self._matcher:
                self._rebuild(self._from_folder, registered)
            self._registered = registered

    def refresh(self) -> None:
        """Take up edits. A broken one is reported once, and leaves the old handlers in force."""
        with self._lock:
            try:
                if self._seen != self._fingerprint():
                    logger.info("Loaded %d commands", len(self._reload().commands))
                elif self._declared != declare.declared:
                    self._rebuild(self._from_folder, self._registered)
            except CommandError as error:
                logger.error("%s. The old handlers are still in force.", str(error).rstrip("."))

    def _reload(self) -> Matcher:
        self._seen = self._fingerprint()
        loaded = loader.load_folder(self._folder)
        # What the handlers import is imported once, and does not declare its commands again.
        names = {command.name for command in loaded}
        imported = [c for c in self._elsewhere(self._from_folder) if c.name not in names]
        return self._rebuild([*imported, *loaded], self._registered)

    def _elsewhere(self, commands: list[Command]) -> list[Command]:
        handlers = [(self._folder / name).resolve() for name in ("handlers.py", "handlers")]
        return [c for c in commands if not any(map(c.origin[0].is_relative_to, handlers))]

    def _rebuild(self, from_folder: list[Command], registered: list[Command]) -> Matcher:
        self._declared = list(declare.declared)
        # The app may also have imported the folder's handlers itself. That copy goes stale.
        elsewhere = self._elsewhere(self._declared)
        commands: list[Command] = []
        for command in (*elsewhere, *registered, *from_folder):
            declare.add(commands, command)
        self._from_folder = from_folder
        self._matcher = Matcher(commands, self._classify)
        return self._matcher

    def _fingerprint(self) -> object:
        try:
            stats = {file: file.stat() for file in loader.handler_files(self._folder)}
        except OSError:  # An editor is replacing the file.
            return self._seen
        return {file: (stat.st_mtime_ns, stat.st_size) for file, stat in stats.items()}
