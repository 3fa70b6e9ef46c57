"""The stand-in's workspace, and the Web API methods that read and change it."""

import itertools
import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..markup import plain
from .limits import LONGEST_TEXT, block_error

TEAM, BOT_USER, BOT_ID = "T0ACME", "U0BOT", "B0BOT"
Json = dict[str, Any]


@dataclass
class Post:
    """Something the bot posted. `text` is how it reads, and `payload` is what was sent."""

    channel: str
    ts: str
    payload: Json
    only_for: str | None = None
    posted_at: float = field(default_factory=time.monotonic)

    @property
    def text(self) -> str:
        return plain(self.payload.get("text", ""))

    @property
    def thread_ts(self) -> str | None:
        return self.payload.get("thread_ts")

    @property
    def buttons(self) -> dict[str, Json]:
        elements = (
            e for block in self.payload.get("blocks", []) for e in block.get("elements", [])
        )
        return {e["text"]["text"]: e for e in elements if e["type"] == "button"}


@dataclass(frozen=True)
class Failure:
    """How a call should go wrong. `dropped` takes the call and then cuts the connection."""

    error: str = "internal_error"
    status: int = 200
    retry_after: int | None = None
    dropped: bool = False


class Method(NamedTuple):
    scope: str | None
    per_minute: int
    call: Callable[[Json], Json]


class SlackError(Exception):
    """Becomes an answer with `ok: false`."""


class WebApi:
    """Anyone is a full member, unless `users` says otherwise with `users.info` fields.

    `groups` maps a handle to its members, and `channels` a channel's id to its name.
    `shared_channels` holds the ids of those shared with another organisation.
    """

    def __init__(self) -> None:
        self.users: dict[str, Json] = {}
        self.groups: dict[str, list[str]] = {}
        self.channels: dict[str, str] = {}
        self.shared_channels: set[str] = set()
        self.posts: list[Post] = []
        self.homes: dict[str, Json] = {}
        self._serial = itertools.count()
        identity = {"team_id": TEAM, "team": "Acme", "user_id": BOT_USER, "bot_id": BOT_ID}
        self.methods = {
            "auth.test": Method(None, 600, lambda _: identity),
            "chat.postMessage": Method("chat:write", 60, self.post),
            "chat.postEphemeral": Method("chat:write", 100, lambda a: self.post(a, a["user"])),
            "chat.update": Method("chat:write", 50, self._update),
            "conversations.info": Method("channels:read", 50, self._channel_info),
            "conversations.replies": Method("channels:history", 50, self._replies),
            "reactions.add": Method("reactions:write", 50, lambda _: {}),
            "usergroups.list": Method("usergroups:read", 20, self._list_groups),
            "usergroups.users.list": Method("usergroups:read", 20, self._group_members),
            "users.info": Method("users:read", 100, self._user_info),
            "views.publish": Method(None, 100, self._publish),
        }

    def post(self, arguments: Json, only_for: str | None = None) -> Json:
        channel = arguments["channel"]
        if channel.startswith("U"):
            channel = direct_channel(channel)
        ts = f"{int(time.time())}.{next(self._serial) % 10**6:06}"
        self.posts.append(Post(channel, ts, checked(arguments), only_for))
        return {"channel": channel, "ts": ts, "message": self._as_message(self.posts[-1])}

    def _update(self, arguments: Json) -> Json:
        for post in self.posts:
            if (post.channel, post.ts) == (
                arguments["channel"],
                arguments["ts"],
            ) and not post.only_for:
                post.payload |= checked(arguments)
                return {"channel": post.channel, "ts": post.ts}
        raise SlackError("message_not_found")

    def _replies(self, arguments: Json) -> Json:
        thread = (arguments["channel"], arguments["ts"])
        return {
            "messages": [
                self._as_message(p) for p in self.posts if (p.channel, p.thread_ts) == thread
            ]
        }

    def _as_message(self, post: Post) -> Json:
        return {
            **post.payload,
            "type": "message",
            "ts": post.ts,
            "user": BOT_USER,
            "bot_id": BOT_ID,
        }

    def _channel_info(self, arguments: Json) -> Json:
        channel = arguments["channel"]
        is_shared = channel in self.shared_channels
        if channel not in self.channels and not is_shared:
            raise SlackError("channel_not_found")
        return {
            "channel": {
                "id": channel,
                "name": self.channels.get(channel),
                "is_ext_shared": is_shared,
            }
        }

    def _list_groups(self, _: Json) -> Json:
        return {"usergroups": [{"id": f"S{name.upper()}", "handle": name} for name in self.groups]}

    def _group_members(self, arguments: Json) -> Json:
        for name, members in self.groups.items():
            if f"S{name.upper()}" == arguments["usergroup"]:
                return {"users": members}
        raise SlackError("no_such_subteam")

    def _user_info(self, arguments: Json) -> Json:
        user = arguments["user"]
        return {"user": {"id": user, "team_id": TEAM, "tz": "UTC", **self.users.get(user, {})}}

    def _publish(self, arguments: Json) -> Json:
        view = _parsed(arguments["view"])
        if block_error(view["blocks"], is_view=True):
            raise SlackError("invalid_arguments")
        self.homes[arguments["user_id"]] = view
        return {"view": view}


def direct_channel(user: str) -> str:
    return f"D{user[1:]}"


def checked(payload: Json) -> Json:
    """Give a post as Slack would keep it, or refuse it as Slack would."""
    blocks = _parsed(payload.get("blocks") or [])
    if not (blocks or payload.get("text")):
        raise SlackError("no_text")
    if error := block_error(blocks):
        raise SlackError(error)
    return payload | {"text": payload.get("text", "")[:LONGEST_TEXT], "blocks": blocks}


def _parsed(value: Any) -> Any:
    return json.loads(value) if isinstance(value, str) else value
