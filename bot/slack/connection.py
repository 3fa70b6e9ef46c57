"""Connect a bot of its own to Slack, by Socket Mode or signed HTTP."""

import logging
import os
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any

from slack_bolt import App
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_handlers import RateLimitErrorRetryHandler
from slack_sdk.web import SlackResponse

from ..errors import SettingsError
from ..service import Service
from .directory import reason
from .middleware import mount

EVENTS_PATH = "/slack/events"
LARGEST_REQUEST = 4 * 2**20


@dataclass(frozen=True)
class Credentials:
    bot_token: str = field(repr=False)
    app_token: str | None = field(default=None, repr=False)
    signing_secret: str | None = field(default=None, repr=False)
    api_url: str = WebClient.BASE_URL

    @classmethod
    def from_environment(cls) -> "Credentials":
        bot_token, app_token, secret, url = (
            os.environ.get(f"SLACK_{name}", "").strip() or None
            for name in ("BOT_TOKEN", "APP_TOKEN", "SIGNING_SECRET", "API_URL")
        )
        if not bot_token or not bot_token.startswith(("xoxb-", "xoxe.xoxb-")):
            raise SettingsError(
                "Set SLACK_BOT_TOKEN to the token that starts with xoxb-, "
                "on the Slack app's OAuth & Permissions page."
            )
        if not (app_token.startswith("xapp-") if app_token else secret):
            raise SettingsError(
                "Set SLACK_APP_TOKEN (xapp-...) for Socket Mode, or SLACK_SIGNING_SECRET "
                "for HTTP. Both are on the Slack app's Basic Information page."
            )
        if url and not url.startswith(("https://", "http://")):
            raise SettingsError(f"SLACK_API_URL must look like {WebClient.BASE_URL}")
        if {"SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET"} <= os.environ.keys():
            raise SettingsError(
                "Unset SLACK_CLIENT_SECRET: with it, Bolt discards SLACK_BOT_TOKEN."
            )
        return cls(bot_token, app_token, secret, url or WebClient.BASE_URL)

    def client(self) -> WebClient:
        return WebClient(self.bot_token, base_url=self.api_url, timeout=10)

    def identify(self) -> SlackResponse:
        with _explained("SLACK_BOT_TOKEN", "Install the app, and copy its token again."):
            return self.client().auth_test()

    def socket_url(self) -> str:
        client = self.client()
        client.retry_handlers.append(RateLimitErrorRetryHandler())
        with _explained("SLACK_APP_TOKEN", "Generate an app-level token with connections:write."):
            return str(client.apps_connections_open(app_token=self.app_token or "")["url"])


@contextmanager
def _explained(variable: str, fix: str) -> Iterator[None]:
    try:
        yield
    except SlackApiError as error:
        raise SettingsError(f"Slack refused {variable} ({reason(error)}). {fix}") from None
    except (OSError, HTTPException, ValueError) as error:
        raise SettingsError(
            f"Cannot reach Slack ({reason(error)}). Check the network and SLACK_API_URL."
        ) from None


def connect(
    service: Service, credentials: Credentials, *, host: str = "127.0.0.1", port: int = 3000
) -> Callable[[], None]:
    """Start taking events in the background, and give the function that stops that."""
    credentials.identify()
    # Bolt warns about our use of it, and at INFO it logs the whole body of a refused request.
    errors_only = logging.getLogger("waypost.bolt")
    errors_only.setLevel(logging.ERROR)
    app = App(
        name=errors_only.name,  # Bolt sets the level of the logger that has the app's name.
        logger=errors_only,
        client=credentials.client(),
        signing_secret=credentials.signing_secret or "",
        request_verification_enabled=not credentials.app_token,
    )
    mount(service, app, standalone=True)
    if credentials.app_token:
        return _open_socket(app, credentials)
    return _serve_http(app, host, port)


def _open_socket(app: App, credentials: Credentials) -> Callable[[], None]:
    from slack_bolt.adapter.socket_mode import SocketModeHandler

    url = credentials.socket_url()
    # One thread stores messages in the order that they came. It does nothing slower than that.
    handler: Any = SocketModeHandler(app, credentials.app_token, concurrency=1)
    handler.client.wss_uri = url
    handler.client.message_listeners.append(_send_without_delay)
    handler.connect()
    stop: Callable[[], None] = handler.close
    return stop


def _send_without_delay(client: Any, message: dict[str, Any], _raw: str | None) -> None:
    """The SDK leaves Nagle's algorithm on, which holds each ack back until the next event."""
    connection = client.current_session and client.current_session.sock
    if connection and message.get("type") == "events_api":
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def _serve_http(app: App, host: str, port: int) -> Callable[[], None]:
    from slack_bolt.adapter.wsgi import SlackRequestHandler
    from waitress.server import create_server

    try:
        server: Any = create_server(
            SlackRequestHandler(app, EVENTS_PATH),
            host=host,
            port=port,
            max_request_body_size=LARGEST_REQUEST,
            threads=8,
        )
    except (OSError, ValueError) as error:
        raise SettingsError(
            f"Cannot listen on {host}:{port} ({error}). Try another --port."
        ) from None
    threading.Thread(target=server.run, name="waypost-http", daemon=True).start()
    # What it stores while the process winds down is handled after the restart.
    return lambda: None
