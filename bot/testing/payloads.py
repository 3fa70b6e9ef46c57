"""Build what Slack sends."""

import uuid

from ..slack.events import SLASH_COMMAND
from .web_api import BOT_USER, TEAM, Json, Post

_CHANNEL_TYPES = {"D": "im", "G": "group"}


def envelope(event: Json, *, shared: bool = False) -> Json:
    return {
        "type": "event_callback",
        "team_id": TEAM,
        "api_app_id": "A0BOT",
        "event": event,
        "event_id": f"Ev{uuid.uuid4().hex[:10].upper()}",
        "authorizations": [{"team_id": TEAM, "user_id": BOT_USER, "is_bot": True}],
        "is_ext_shared_channel": shared,
    }


def message(text: str, user: str, channel: str, ts: str, thread_ts: str | None = None) -> Json:
    """A channel whose id starts with D is a DM here, and one that starts with G is private."""
    event = {
        "type": "message",
        "text": text,
        "user": user,
        "team": TEAM,
        "ts": ts,
        "channel": channel,
    }
    event["channel_type"] = _CHANNEL_TYPES.get(channel[0], "channel")
    return event | ({"thread_ts": thread_ts} if thread_ts else {})


def mention(event: Json) -> Json:
    """The second event that a mention in a channel causes."""
    return {key: value for key, value in event.items() if key != "channel_type"} | {
        "type": "app_mention"
    }


def edit(event: Json, text: str, ts: str) -> Json:
    changed = event | {"text": text, "edited": {"user": event["user"], "ts": ts}}
    return _about(event, ts) | {"subtype": "message_changed", "message": changed}


def deletion(event: Json, ts: str) -> Json:
    return _about(event, ts) | {"subtype": "message_deleted", "deleted_ts": event["ts"]}


def _about(event: Json, ts: str) -> Json:
    place = {key: event[key] for key in ("type", "channel", "channel_type")}
    return place | {"hidden": True, "ts": ts, "previous_message": event}


def press(post: Post, button: Json, user: str, ts: str, response_url: str) -> Json:
    return {
        "type": "block_actions",
        "team": {"id": TEAM},
        "user": {"id": user, "team_id": TEAM},
        "channel": {"id": post.channel},
        "container": {"type": "message", "channel_id": post.channel, "message_ts": post.ts},
        "actions": [button | {"action_ts": ts}],
        "response_url": response_url,
    }


def slash(text: str, user: str, channel: str, response_url: str) -> Json:
    who = {"user_id": user, "channel_id": channel, "team_id": TEAM}
    return {"command": SLASH_COMMAND, "text": text, "response_url": response_url, **who}
