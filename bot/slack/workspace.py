"""A Slack workspace as a place to chat: posting replies and App Home."""

import copy
import logging
from dataclasses import replace
from http.client import HTTPException
from typing import Any
from urllib.error import URLError

from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_handlers import (
    ConnectionErrorRetryHandler,
    RateLimitErrorRetryHandler,
)
from slack_sdk.webhook import WebhookClient

from ..message import Message, Reply
from ..platform import TryLater, Undeliverable
from ..posts import split_into_posts
from .directory import SlackDirectory, reason
from .events import ACTION_PREFIX

logger = logging.getLogger("waypost")

_TIMEOUT_SECONDS = 10
_PASSING_ERRORS = ("internal_error", "fatal_error", "service_unavailable", "request_timeout")
_BLOCK_ERRORS = ("invalid_blocks", "invalid_blocks_format", "msg_blocks_too_long")


class Workspace:
    def __init__(self, client: WebClient, team: str | None, enterprise: str | None) -> None:
        self.client = client
        # The SDK's own retry can post twice, and sleeps. The outbox retries posts instead.
        self._posting = _with_retries(client, [])
        self._asking = _with_retries(
            client, [ConnectionErrorRetryHandler(), RateLimitErrorRetryHandler(max_retry_count=3)]
        )
        self.directory = SlackDirectory(self._asking, team, enterprise)

    def use_token(self, token: str | None) -> None:
        self.client.token = self._posting.token = self._asking.token = token

    def post(
        self, reply: Reply, to: Message, *, replacing: str | None, in_doubt: bool
    ) -> str | None:
        try:
            return self._deliver(reply, to, replacing, in_doubt)
        except SlackApiError as error:
            status = getattr(error.response, "status_code", 500)
            if status == 429:
                raise TryLater(seconds=_retry_after(error.response.headers)) from error
            if status >= 500 or reason(error) in _PASSING_ERRORS:
                raise TryLater(in_doubt=True) from error
            if reply.blocks and reason(error) in _BLOCK_ERRORS:
                logger.error(
                    "Slack refused a handler's blocks (%s); posting their text", reason(error)
                )
                return self.post(
                    replace(reply, blocks=None), to, replacing=replacing, in_doubt=False
                )
            raise Undeliverable(reason(error)) from error
        except (OSError, HTTPException) as error:
            # The SDK wraps failures to connect. Anything else came after the post was sent.
            raise TryLater(in_doubt=not isinstance(error, URLError)) from error

    def publish_home(self, user: str, text: str) -> None:
        blocks = [_section(post) for post in split_into_posts(Reply(text=text))]
        try:
            self._asking.views_publish(user_id=user, view={"type": "home", "blocks": blocks})
        except (SlackApiError, OSError, HTTPException) as error:
            logger.warning("Slack's views.publish failed: %s", reason(error))

    def _deliver(
        self, reply: Reply, to: Message, replacing: str | None, in_doubt: bool
    ) -> str | None:
        content: dict[str, Any] = {"text": reply.text, "mrkdwn": reply.formatted}
        if blocks := _blocks(reply):
            content["blocks"] = blocks
        place = {"channel": to.channel, "thread_ts": to.thread}
        if reply.channel:
            place = {"channel": reply.channel}
        elif to.pressed_on is not None or to.conversation == "slash":
            # A response URL is good for five posts in half an hour. The DM is as private.
            place = {"channel": to.user}
            if reply.manner != "progress" and (
                self._respond(reply, to, content) or reply.manner == "settle"
            ):
                return None
        if replacing:
            channel, ts = replacing.split()
            # Unlike a new post, an update would keep old blocks and parse names.
            update = {"text": reply.text, "blocks": blocks or [_section(reply)], "parse": "none"}
            self._posting.api_call("chat.update", json={"channel": channel, "ts": ts, **update})
            return replacing
        if in_doubt and "thread_ts" in place and (found := self._find(reply, to)):
            return f"{to.channel} {found}"
        inert = {"unfurl_links": False, "unfurl_media": False}
        posted = self._posting.api_call("chat.postMessage", json=place | content | inert)
        return f"{posted['channel']} {posted['ts']}"

    def _respond(self, reply: Reply, to: Message, content: dict[str, Any]) -> bool:
        if not to.response_url:
            return False
        manner: dict[str, Any] = {"replace_original": reply.manner == "settle"}
        if reply.manner != "settle":
            manner["response_type"] = "ephemeral"
        hook = WebhookClient(
            to.response_url, _TIMEOUT_SECONDS, self.client.ssl, self.client.proxy, retry_handlers=[]
        )
        response = hook.send_dict(content | manner)
        if response.status_code == 429:
            raise TryLater(seconds=_retry_after(response.headers))
        return response.status_code == 200

    def _find(self, reply: Reply, to: Message) -> str | None:
        """Look in the thread for a post that Slack may have taken without saying so."""
        try:
            thread = self._posting.conversations_replies(
                channel=to.channel, ts=to.thread, oldest=to.ts
            )
        except SlackApiError as error:
            if getattr(error.response, "status_code", None) != 200:
                raise
            return None
        ours = (post for post in thread["messages"] if post.get("user") == to.bot_user)
        return next((str(post["ts"]) for post in ours if post.get("text") == reply.text), None)


def _with_retries(client: WebClient, handlers: list[Any]) -> WebClient:
    other = copy.copy(client)
    other.retry_handlers, other.timeout = handlers, _TIMEOUT_SECONDS
    return other


def _retry_after(headers: dict[str, Any]) -> float:
    return next((float(v) for name, v in headers.items() if name.lower() == "retry-after"), 1.0)


def _blocks(reply: Reply) -> list[dict[str, Any]] | None:
    if not reply.buttons:
        return reply.blocks
    buttons = [
        {
            "type": "button",
            "text": {"type": "plain_text", "text": button.label},
            "action_id": ACTION_PREFIX + button.answer,
            "value": str(reply.request),
        }
        for button in reply.buttons
    ]
    return [_section(reply), {"type": "actions", "elements": buttons}]


def _section(reply: Reply) -> dict[str, Any]:
    # Without `verbatim`, a block would turn a bare @here into a notification.
    style = {"type": "mrkdwn", "verbatim": True} if reply.formatted else {"type": "plain_text"}
    return {"type": "section", "text": {**style, "text": reply.text}}
