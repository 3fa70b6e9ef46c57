"""A running bot: takes messages in, and keeps the background work going."""

import atexit
import logging
from contextlib import suppress

import sqlalchemy as sql

from .background import Loop, wait_for
from .commands.request import Request, State
from .commands.runner import Runner, interrupt
from .core import Core
from .errors import StorageError
from .library import StillLoading
from .message import Message, Reply
from .platform import Platform
from .sender import send_one
from .store import audit, messages, outbox, requests
from .worker import Worker

logger = logging.getLogger("waypost")

# Enough that a slow Slack call holds up only its own batch or channel.
_THREADS = 4
_GRACE_SECONDS = 3


class Service:
    """Works for each workspace that has been added to `platforms`."""

    def __init__(self, core: Core) -> None:
        self.core = core
        self.platforms: dict[str, Platform] = {}
        self._database = core.database
        # These fail here, rather than in a thread. The library loads beside the classifier.
        _ = core.catalogue.matcher, core.library, core.classifier
        self._has_deleted = False
        self._stopped = False
        self._sending = Loop("sender", self._send, seconds=0.25, threads=_THREADS)
        self.runner = Runner(self._database, self._sending.wake)
        self._worker = Worker(core, self.platforms, self.runner, self._sending.wake)
        self._working = Loop("worker", self._worker.step, seconds=0.5, threads=_THREADS)
        self._chores = [
            Loop("claims", self._database.renew_claims, seconds=4),
            Loop("handlers", self._refresh_handlers, seconds=0.25),
            Loop("requests", self._watch_requests, seconds=0.5),
            Loop("retention", self._expire_messages, seconds=600),
        ]
        for loop in (self._sending, self._working, *self._chores):
            loop.start()
        atexit.register(self.stop)

    def receive(self, message: Message, as_of: float) -> None:
        """Store a new or edited message. Once this returns, it is safe to ack."""
        with self._database.write() as connection:
            if edited := messages.add(connection, message, as_of, self.core.clock()):
                self._has_deleted = True
                _cancel_requests(connection, edited, "You edited the request, so I've dropped it.")
        self._working.wake()

    def delete(self, workspace: str, channel: str, ts: str) -> None:
        with self._database.write() as connection:
            deleted = messages.delete(connection, workspace, channel, ts, self.core.clock())
            outbox.withdraw(connection, deleted)
            _cancel_requests(connection, deleted, None)
        self._has_deleted = True

    def wait_until_idle(self, seconds: float, *, handlers_too: bool = True) -> bool:
        """Wait for every stored message to be handled and answered. Tell whether they were."""

        def is_idle() -> bool:
            # In the order that work flows, so that none slips between two looks.
            with self._database.read() as connection:
                workspaces = list(self.platforms)
                return not (
                    messages.any_waiting(connection, workspaces)
                    or (handlers_too and requests.any_running(connection, self._database.owner))
                    or outbox.any_waiting(connection, workspaces)
                )

        return wait_for(is_idle, seconds)

    def stop(self) -> None:
        if self._stopped:
            return
        self._stopped = True
        atexit.unregister(self.stop)
        self._working.stop(_GRACE_SECONDS)
        self._worker.is_stopped = True
        try:
            if not wait_for(lambda: not self.runner.running, _GRACE_SECONDS):
                self.runner.report_interrupted()
            self._sending.wake()
            wait_for(self._has_sent_all, _GRACE_SECONDS)
        except StorageError as error:
            logger.error("%s", error)
        for loop in (self._sending, *self._chores):
            loop.stop(_GRACE_SECONDS)

    def _has_sent_all(self) -> bool:
        with self._database.read() as connection:
            return not outbox.any_waiting(connection, list(self.platforms))

    def _send(self) -> bool:
        return send_one(self._database, self.platforms, self._sending.wake)

    def _refresh_handlers(self) -> None:
        self.core.catalogue.refresh()
        with suppress(StillLoading):
            if embed := self.core.library.embedder():
                self.core.catalogue.matcher.learn(embed)

    def _watch_requests(self) -> None:
        self.runner.report_slow()
        with self._database.write() as connection:
            for request in requests.abandoned(connection, self._database.owner):
                interrupt(connection, request)
            for request in requests.overdue(connection, self.core.clock()):
                say = f"Nobody approved `{request.calls[0].command}` in time, so it did not run."
                _close(
                    connection, request, "expired", say if request.state == "approving" else None
                )
        if self._has_deleted:
            self._has_deleted = False
            if not self._database.scrub():
                self._has_deleted = True

    def _expire_messages(self) -> bool:
        with self._database.write() as connection:
            expired = messages.expire(connection, self.core.oldest_kept)
        self._has_deleted |= expired > 0
        return expired > 0


def _cancel_requests(connection: sql.Connection, message_id: int, say: str | None) -> None:
    """Drop the open requests that rest on a message, and their unposted questions."""
    for request in requests.open_for(connection, message_id):
        outbox.withdraw(connection, request.origin_id)
        _close(connection, request, "cancelled", say)


def _close(connection: sql.Connection, request: Request, state: State, say: str | None) -> None:
    if requests.move(connection, request, state):
        audit.add(connection, request.origin, request.calls[0].command, state, request.id)
        if say:
            outbox.add(connection, request.origin_id, Reply(text=say))
