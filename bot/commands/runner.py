"""Run handlers, each in a thread of its own, and report how they end."""

import asyncio
import inspect
import logging
import queue
import threading
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import partial
from typing import Any

import sqlalchemy as sql

from ..background import insist, log_failure
from ..markup import escape
from ..masking import mask
from ..message import Reply, safe_to_keep
from ..platform import Platform
from ..store import audit, outbox, requests
from ..store.database import Database
from .declare import Command
from .request import Request, State
from .types import Blocks, Channel, Context, User

logger = logging.getLogger("waypost")

MOST_RUNNING = 200


@dataclass
class Run:
    """A request that has been marked as started. Its handler is to be called after the commit."""

    request: Request
    command: Command
    started: float = field(default_factory=time.monotonic)
    is_reported_slow: bool = False
    has_replied: bool = False


class Runner:
    """Async handlers run on `loop` if the host app has one, else on a loop of their own."""

    def __init__(self, database: Database, wake_sender: Callable[[], None]) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self._database = database
        self._wake_sender = wake_sender
        self._running: dict[int, Run] = {}

    @property
    def running(self) -> int:
        return len(self._running)

    def start(self, run: Run, platform: Platform, time_zone: tzinfo) -> None:
        self._running[run.request.id] = run
        name = f"waypost-{run.command.name}"
        arguments = (run, platform, time_zone)
        threading.Thread(target=self._run, args=arguments, name=name, daemon=True).start()

    def report_slow(self) -> None:
        for run in list(self._running.values()):
            if time.monotonic() - run.started > run.command.timeout and not run.is_reported_slow:
                say = f"`{run.command.name}` is still running. I'll post its result here."
                self._say(run.request, Reply(text=say))
                run.is_reported_slow = True

    def report_interrupted(self) -> None:
        with self._database.write() as connection:
            for run in list(self._running.values()):
                interrupt(connection, run.request)

    def _run(self, run: Run, platform: Platform, time_zone: tzinfo) -> None:
        name, request = run.command.name, run.request
        state: State = "succeeded"
        try:
            result = self._call(run, platform, time_zone)
            reply = _as_reply(result) or (None if run.has_replied else Reply(text="Done."))
        except BaseException:  # Even a handler's sys.exit() only ends that handler.
            log_failure(f"Command {name} failed")
            state = "failed"
            reply = Reply(text=f"Sorry, `{name}` failed. The details are in the bot's log.")

        def finish() -> None:
            with self._database.write() as connection:
                requests.move(connection, request, state)
                audit.add(connection, request.origin, name, state, request.id)
                if reply:
                    outbox.add(connection, request.origin_id, reply)

        insist(finish)
        del self._running[request.id]
        self._wake_sender()

    def _call(self, run: Run, platform: Platform, time_zone: tzinfo) -> object:
        def say(content: object, is_progress: bool) -> None:
            if reply := _as_reply(content):
                if is_progress:
                    reply = replace(reply, manner="progress", request=run.request.id)
                else:
                    run.has_replied = True
                post(reply)

        post: Callable[[Reply], None] = partial(self._say, run.request)
        origin = run.request.origin
        arguments = run.command.revive(run.request.calls[0].args, time_zone)
        if run.command.context_parameter:
            arguments[run.command.context_parameter] = Context(
                User(origin.user), Channel(origin.channel), origin.thread, platform.client, say
            )
        result = run.command.function(**arguments)
        if not inspect.isawaitable(result):
            return result
        if not (self.loop and self.loop.is_running()):
            return asyncio.run(_awaited(result))

        # The host's event loop must not wait for the database, so this thread stores the replies.
        replies: queue.SimpleQueue[Reply | None] = queue.SimpleQueue()
        store, post = post, replies.put
        future = asyncio.run_coroutine_threadsafe(_awaited(result), self.loop)
        future.add_done_callback(lambda _: replies.put(None))
        while waiting := replies.get():
            store(waiting)
        post = store
        return future.result()

    def _say(self, request: Request, reply: Reply) -> None:
        def add() -> None:
            with self._database.write() as connection:
                outbox.add(connection, request.origin_id, reply)

        insist(add)
        self._wake_sender()


def interrupt(connection: sql.Connection, request: Request) -> None:
    """Say that a run's outcome is in doubt. It is never started again."""
    name = request.calls[0].command
    if requests.move(connection, request, "interrupted"):
        logger.warning("Command %s was interrupted", name)
        audit.add(connection, request.origin, name, "interrupted", request.id)
        say = (
            f"`{name}` was interrupted when I stopped, and I don't know how far it got. "
            "I won't run it again by myself, so please check before you retry."
        )
        outbox.add(connection, request.origin_id, Reply(text=say))


async def _awaited(result: Awaitable[object]) -> object:
    try:
        return await result
    except SystemExit as error:  # It would stop the host's event loop.
        raise RuntimeError("The handler called sys.exit()") from error


def _as_reply(content: object) -> Reply | None:
    if isinstance(content, Blocks):
        text = escape(safe_to_keep(content.text)).strip() or Blocks.text
        return Reply(text=text, blocks=_masked(list(content.blocks)))
    text = "" if content is None else str(content)
    return Reply(text=escape(safe_to_keep(text)), formatted=False) if text.strip() else None


def _masked(value: Any) -> Any:
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, list | tuple):
        return [_masked(each) for each in value]
    if isinstance(value, dict):
        return {str(key): _masked(each) for key, each in value.items()}
    if value is None or isinstance(value, int | float):
        return value
    return _masked(value.to_dict())  # A slack_sdk block.
