"""A stand-in Slack on loopback: the Web API over HTTP, and Socket Mode over a WebSocket."""

import asyncio
import threading
import time
import uuid
from collections import defaultdict
from collections.abc import Coroutine
from concurrent.futures import Future
from typing import Any, Self, TypeVar

from aiohttp import WSMsgType, web

from ..slack.manifest import SCOPE_OF_EVENT, manifest
from .limits import RateLimits
from .web_api import Failure, Json, Method, Post, SlackError, WebApi, checked

T = TypeVar("T")

ACK_SECONDS = 3
_POST_BURST = 10
_RESPONSE_USES = 5
_EVENT_OF_CHANNEL_TYPE = {"channel": "message.channels", "group": "message.groups"}


class FakeSlack(WebApi):
    """Enforces the scopes of a manifest (by default Waypost's), size limits and rate limits.

    `calls` lists each Web API call as (method, arguments, time). Append to `failures[method]`
    to make its next calls go wrong.
    """

    bot_token = "xoxb-stand-in"
    app_token = "xapp-stand-in"

    def __init__(self, app_manifest: Json | None = None, *, rate_limits: bool = True) -> None:
        super().__init__()
        self.scopes = set((app_manifest or manifest())["oauth_config"]["scopes"]["bot"])
        self.rate_limits = rate_limits
        self.calls: list[tuple[str, Json, float]] = []
        self.failures: dict[str, list[Failure]] = defaultdict(list)
        self.connected = threading.Event()
        self._limits = RateLimits()
        self._sockets: list[web.WebSocketResponse] = []
        self._acks: dict[str, asyncio.Future[None]] = {}
        self._responses: dict[str, tuple[str, str, Post | None, int]] = {}
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, name="fake-slack", daemon=True).start()

        app = web.Application(client_max_size=2**24)
        app.router.add_route("*", "/api/{method}", self._serve_api)
        app.router.add_post("/respond/{key}", self._serve_response)
        app.router.add_get("/link", self._serve_socket)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        self._address = f"127.0.0.1:{self._submit(self._listen()).result()}"
        self.api_url = f"http://{self._address}/api/"
        link = {"url": f"ws://{self._address}/link"}
        self.methods["apps.connections.open"] = Method(None, 1, lambda _: link)

    @property
    def environment(self) -> dict[str, str]:
        """The variables that point `waypost run` here."""
        tokens = {"SLACK_BOT_TOKEN": self.bot_token, "SLACK_APP_TOKEN": self.app_token}
        return tokens | {"SLACK_API_URL": self.api_url}

    def send(self, payload: Json, *, retry: int = 0) -> "Future[float | None]":
        """Send an event, a button press or a slash command over Socket Mode.

        The result is the seconds until its ack, or None if there was none in time.
        """
        kind = {"event_callback": "events_api", None: "slash_commands"}.get(payload.get("type"))
        if scope := self._scope_needed(payload):
            raise PermissionError(f"Slack would not send this: the app lacks the scope {scope}.")
        if not self.connected.wait(30):
            raise TimeoutError("No app has connected by Socket Mode.")
        envelope = {
            "envelope_id": uuid.uuid4().hex,
            "type": kind or "interactive",
            "payload": payload,
        }
        marks = {"retry_attempt": retry, "retry_reason": "timeout" if retry else ""}
        return self._submit(self._send(envelope | marks))

    def response_url(self, channel: str, user: str, post: Post | None = None) -> str:
        key = uuid.uuid4().hex
        self._responses[key] = (channel, user, post, _RESPONSE_USES)
        return f"http://{self._address}/respond/{key}"

    def close(self) -> None:
        self._submit(self._runner.cleanup()).result()
        self._loop.call_soon_threadsafe(self._loop.stop)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _submit(self, work: Coroutine[Any, Any, T]) -> "Future[T]":
        return asyncio.run_coroutine_threadsafe(work, self._loop)

    async def _listen(self) -> int:
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        return int(self._runner.addresses[0][1])

    def _scope_needed(self, payload: Json) -> str | None:
        event = payload.get("event", {})
        name = event.get("type")
        if place := event.get("channel_type"):
            name = _EVENT_OF_CHANNEL_TYPE.get(place, f"message.{place}")
        scope = "commands" if "command" in payload else SCOPE_OF_EVENT.get(name)
        return None if scope in self.scopes else scope

    async def _send(self, envelope: Json) -> float | None:
        acked = self._acks[envelope["envelope_id"]] = self._loop.create_future()
        started = time.monotonic()
        await self._sockets[-1].send_json(envelope)
        try:
            await asyncio.wait_for(acked, ACK_SECONDS)
        except TimeoutError:
            return None
        finally:
            del self._acks[envelope["envelope_id"]]
        return time.monotonic() - started

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"type": "hello"})
        self._sockets.append(socket)
        self.connected.set()
        try:
            async for frame in socket:
                acked = frame.type == WSMsgType.TEXT and self._acks.get(frame.json()["envelope_id"])
                if acked and not acked.done():
                    acked.set_result(None)
        finally:
            self._sockets.remove(socket)
            if not self._sockets:
                self.connected.clear()
        return socket

    async def _serve_api(self, request: web.Request) -> web.Response:
        name = request.match_info["method"]
        is_json = request.content_type == "application/json"
        body = await (request.json() if is_json and request.can_read_body else request.post())
        arguments = {**request.query, **body}
        self.calls.append((name, arguments, time.monotonic()))
        failure = (
            self.failures[name].pop(0)
            if self.failures[name]
            else self._refusal(name, arguments, request)
        )
        headers = {"x-oauth-scopes": ",".join(sorted(self.scopes))}
        if failure and not failure.dropped:
            if failure.retry_after:
                headers["Retry-After"] = str(failure.retry_after)
            status = 429 if failure.retry_after else failure.status
            return web.json_response(
                {"ok": False, "error": failure.error}, status=status, headers=headers
            )
        try:
            answer = {"ok": True, **self.methods[name].call(arguments)}
        except SlackError as error:
            answer = {"ok": False, "error": str(error)}
        if failure and request.transport:
            request.transport.abort()
        return web.json_response(answer, headers=headers)

    def _refusal(self, name: str, arguments: Json, request: web.Request) -> Failure | None:
        method = self.methods.get(name)
        token = self.app_token if name == "apps.connections.open" else self.bot_token
        if method is None:
            return Failure("unknown_method")
        if request.headers.get("Authorization") != f"Bearer {token}":
            return Failure("invalid_auth")
        if method.scope and method.scope not in self.scopes:
            return Failure("missing_scope")
        key, burst = name, max(method.per_minute, _POST_BURST)
        if name == "chat.postMessage":
            key, burst = f"{name} {arguments.get('channel')}", _POST_BURST
        seconds = self.rate_limits and self._limits.wait(key, method.per_minute, burst)
        return Failure("ratelimited", retry_after=seconds) if seconds else None

    async def _serve_response(self, request: web.Request) -> web.Response:
        key, payload = request.match_info["key"], await request.json()
        channel, user, original, uses = self._responses[key]
        if not uses:
            return web.Response(status=404, text="used_url")
        self._responses[key] = (channel, user, original, uses - 1)
        try:
            if payload.get("replace_original") and original:
                original.payload |= checked(payload)
            else:
                is_public = payload.get("response_type") == "in_channel"
                self.post(payload | {"channel": channel}, None if is_public else user)
        except SlackError as error:
            return web.Response(status=400, text=str(error))
        return web.Response(text="ok")
