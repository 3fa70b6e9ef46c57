"""What happens to a Slack request before its ack, the same for sync and async apps."""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from slack_bolt.context.base_context import BaseContext
from slack_sdk import WebClient

from ..errors import StorageError
from ..service import Service
from . import events
from .directory import reason
from .workspace import Workspace

logger = logging.getLogger("waypost")


_RETRY_SECONDS = (1, 2, 4, 8, 15, 30, 60, 120)
_READ = ("message", "app_mention")
_ACKED = (*_READ, "app_home_opened", "assistant_thread_started", "assistant_thread_context_changed")


def is_only_ours(body: dict[str, Any]) -> bool:
    if body.get("type") == "block_actions" and body.get("actions"):
        return str(body["actions"][0].get("action_id")).startswith(events.ACTION_PREFIX)
    return body.get("command") == events.SLASH_COMMAND


class Intake:
    """A bot that is `standalone` owns its Bolt app. It acks every event, except those that it
    could not store, so that Slack sends them again. In a host's app it never fails a request.
    """

    def __init__(self, service: Service, app_client: Any, *, standalone: bool) -> None:
        self.service = service
        self._app_client = app_client
        self._standalone = standalone
        self._workspaces: dict[str, Workspace] = {}
        self._lock = threading.Lock()
        self._home_publisher = ThreadPoolExecutor(2, "waypost-home")
        if app_client.token:
            threading.Thread(target=self._resume, name="waypost-resume", daemon=True).start()

    def wants(self, body: dict[str, Any]) -> bool:
        kind = (body.get("event") or {}).get("type")
        return kind in _ACKED or (self._standalone and kind is not None) or is_only_ours(body)

    def take(self, body: dict[str, Any], context: BaseContext) -> bool:
        """Store what the request holds. Tell whether it may be acked."""
        try:
            self._take(body, context)
        except StorageError as error:
            logger.error("A message was not stored. %s", error)
            return not self._standalone
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            logger.warning("Ignoring a payload that Waypost cannot read: %r", error)
        return True

    def show_home(self, body: dict[str, Any], context: BaseContext) -> None:
        _, workspace = self._workspace(context)
        user = body["event"]["user"]
        if body["event"].get("tab") == "home":
            router = self.service.core.router(workspace.directory)
            self._home_publisher.submit(
                lambda: workspace.publish_home(user, router.help(user, None))
            )

    def _take(self, body: dict[str, Any], context: BaseContext) -> None:
        name, _ = self._workspace(context)
        bot_user, now = context.bot_user_id or "", self.service.core.clock()
        item: events.Arrival | events.Deletion | None = None
        if "command" in body:
            item = events.read_slash(body, name, bot_user, now)
        elif "actions" in body:
            item = events.read_press(body, name, bot_user, now)
        elif body["event"]["type"] in _READ:
            item = events.read_event(body, name, bot_user)
        if isinstance(item, events.Arrival):
            self.service.receive(item.message, item.as_of)
        elif item:
            self.service.delete(name, item.channel, item.ts)

    def _workspace(self, context: BaseContext) -> tuple[str, Workspace]:
        # The envelope's team may be a partner's. The installation's is always ours.
        installed = context.authorize_result
        assert installed is not None
        return self._attach(context.bot_token, installed.team_id, installed.enterprise_id)

    def _attach(
        self, token: str | None, team: str | None, enterprise: str | None
    ) -> tuple[str, Workspace]:
        name = team or enterprise or ""
        with self._lock:
            if name not in self._workspaces:
                workspace = Workspace(self._client(token), team, enterprise)
                self.service.platforms[name] = self._workspaces[name] = workspace
        self._workspaces[name].use_token(token)  # Slack may rotate it.
        return name, self._workspaces[name]

    def _client(self, token: str | None) -> WebClient:
        host = self._app_client
        return WebClient(token, base_url=host.base_url, ssl=host.ssl, proxy=host.proxy)

    def _resume(self) -> None:
        """Take up what an earlier process left, without waiting for the next event."""
        token = self._app_client.token
        for seconds in _RETRY_SECONDS:
            try:
                identity = self._client(token).auth_test()
            except Exception as error:
                logger.warning("Slack's auth.test failed: %s", reason(error))
                time.sleep(seconds)
            else:
                self._attach(token, identity.get("team_id"), identity.get("enterprise_id"))
                return
