"""Join Waypost to a Bolt app.

Middleware sees every message, and runs before the ack. A listener would do neither: Bolt runs only
the first one that matches, and acks without waiting for it.
"""

import asyncio
import re
import threading
from collections.abc import Callable
from typing import Any

from slack_bolt import App, BoltResponse

from ..service import Service
from .intake import Intake, is_only_ours

_ANY_EVENT = re.compile("")


def mount(service: Service, app: Any, *, standalone: bool) -> None:
    is_sync = isinstance(app, App)
    if not is_sync and not hasattr(app, "async_dispatch"):
        raise TypeError(f"mount takes a slack_bolt App or AsyncApp, got {type(app).__name__}.")
    intake = Intake(service, app.client, standalone=standalone)
    last_listener = _LastListener(app, intake, is_sync=is_sync)

    def intercept(body: dict[str, Any], context: Any) -> BoltResponse | None:
        """Give the response, or None to pass the request on to the host's listeners."""
        if not intake.take(body, context):
            return BoltResponse(status=503, body="")
        if is_only_ours(body):
            return BoltResponse(status=200, body="")
        last_listener.keep_last()
        return None

    def waypost(body: dict[str, Any], context: Any, next: Any) -> Any:
        return (intake.wants(body) and intercept(body, context)) or next()

    async def waypost_async(body: dict[str, Any], context: Any, next: Any) -> Any:
        service.runner.loop = asyncio.get_running_loop()
        return (
            intake.wants(body) and await asyncio.to_thread(intercept, body, context)
        ) or await next()

    app.use(waypost if is_sync else waypost_async)


class _LastListener:
    """Acks the events that no listener of the host's wants, which Bolt would answer with 404.

    It also shows App Home, so that a host with a Home tab of its own keeps it.
    """

    def __init__(self, app: Any, intake: Intake, *, is_sync: bool) -> None:
        self._app = app
        self._intake = intake
        self._adapt = (lambda function: function) if is_sync else _as_async
        # Bolt has no public way to tell that a listener was added after this one.
        self._listeners = app._listeners if is_sync else app._async_listeners
        self._count = -1
        self._lock = threading.Lock()

    def keep_last(self) -> None:
        with self._lock:
            if self._count != len(self._listeners):
                self._count = len(self._listeners) + 1
                self._register(self._count)

    def _register(self, count: int) -> None:
        def is_last(body: dict[str, Any], context: Any) -> bool:
            return count == self._count and self._intake.wants(body)

        def ack(body: dict[str, Any], context: Any) -> BoltResponse:
            if body["event"]["type"] == "app_home_opened":
                self._intake.show_home(body, context)
            return BoltResponse(status=200, body="")

        # As the listener's middleware, `ack` answers at once, and takes none of the host's threads.
        register = self._app.event(_ANY_EVENT, [self._adapt(is_last)], [self._adapt(ack)])
        register(self._adapt(ack))


def _as_async(function: Callable[[dict[str, Any], Any], Any]) -> Any:
    async def call(body: dict[str, Any], context: Any) -> Any:
        return function(body, context)

    return call
