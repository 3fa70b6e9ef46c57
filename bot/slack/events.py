"""Read Slack's payloads into messages and deletions."""

from dataclasses import dataclass
from typing import Any

from ..commands.dialogue import FRESH_SECONDS
from ..markup import mentions
from ..message import Conversation, Message, safe_to_keep

SLASH_COMMAND = "/waypost"
ACTION_PREFIX = "waypost:"

_FROM_PEOPLE = (None, "thread_broadcast", "file_share", "me_message")
_CONVERSATIONS: dict[str | None, Conversation] = {
    "channel": "public",
    "group": "private",
    "mpim": "private",
    "im": "direct",
}


@dataclass(frozen=True)
class Arrival:
    """A message, with its text as it stood at the time `as_of`."""

    message: Message
    as_of: float


@dataclass(frozen=True)
class Deletion:
    channel: str
    ts: str


def read_event(body: dict[str, Any], workspace: str, bot_user: str) -> Arrival | Deletion | None:
    """Read a `message` or `app_mention` event. None is for what no person wrote."""
    event = posted = body["event"]
    channel = event["channel"]
    if event.get("subtype") == "message_deleted":
        return Deletion(channel, event["deleted_ts"])
    as_of, edited = event["ts"], "edited" in event
    if event.get("subtype") == "message_changed":
        posted = event["message"]
        # A link preview comes this way too, and changes nothing.
        before = (event.get("previous_message") or posted).get("text")
        edited = "edited" in posted or posted.get("text") != before
        if (
            not edited
            and posted.get("subtype") != "tombstone"
            and float(as_of) - float(posted["ts"]) > FRESH_SECONDS
        ):
            return None
    elif edited:
        as_of = event["edited"]["ts"]
    if posted.get("subtype") == "tombstone":
        return Deletion(channel, posted["ts"])

    user, text = posted.get("user"), posted.get("text") or ""
    is_person = user not in (None, bot_user, "USLACKBOT") and not posted.get("bot_id")
    if not is_person or posted.get("subtype") not in _FROM_PEOPLE:
        return None
    if not text.strip():
        # Editing a caption away deletes all that there was to keep.
        return Deletion(channel, posted["ts"]) if edited else None
    conversation = _CONVERSATIONS.get(event.get("channel_type"), "unknown")
    thread_ts = posted.get("thread_ts")
    message = Message(
        workspace=workspace,
        channel=channel,
        ts=posted["ts"],
        user=user,
        text=safe_to_keep(text),
        bot_user=bot_user,
        conversation=conversation,
        addressed=conversation == "direct" or mentions(text, bot_user),
        thread_ts=None if thread_ts == posted["ts"] else thread_ts,
        shared=bool(body.get("is_ext_shared_channel")),
        edited=edited,
    )
    return Arrival(message, float(as_of))


def read_press(body: dict[str, Any], workspace: str, bot_user: str, now: float) -> Arrival:
    action, container = body["actions"][0], body.get("container", {})
    message = Message(
        workspace=workspace,
        channel=container.get("channel_id") or body["channel"]["id"],
        ts=action.get("action_ts") or f"{now:.6f}",
        user=body["user"]["id"],
        text=action["action_id"].removeprefix(ACTION_PREFIX),
        bot_user=bot_user,
        conversation="unknown",
        addressed=True,
        pressed_on=int(action["value"]),
        response_url=body.get("response_url"),
    )
    return Arrival(message, now)


def read_slash(body: dict[str, Any], workspace: str, bot_user: str, now: float) -> Arrival:
    message = Message(
        workspace=workspace,
        channel=body["channel_id"],
        ts=f"{now:.6f}",  # A slash command has none of its own.
        user=body["user_id"],
        text=safe_to_keep(body.get("text", "").strip() or "help"),
        bot_user=bot_user,
        conversation="slash",
        addressed=True,
        response_url=body["response_url"],
    )
    return Arrival(message, now)
