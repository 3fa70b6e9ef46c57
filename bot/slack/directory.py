"""Ask Slack who is who."""

import logging
import threading
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, timedelta, timezone, tzinfo
from http.client import HTTPException
from typing import Any
from zoneinfo import ZoneInfo

from cachetools import TTLCache
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from ..platform import Person

logger = logging.getLogger("waypost")

_REMEMBERED_SECONDS = 60


class SlackDirectory:
    def __init__(self, client: WebClient, team: str | None, enterprise: str | None) -> None:
        self._client = client
        self._team = team
        self._enterprise = enterprise
        self._answers: TTLCache[object, dict[str, Any]] = TTLCache(2000, _REMEMBERED_SECONDS)
        self._lock = threading.Lock()

    def person(self, user: str, *, fresh: bool = False) -> Person:
        info = self._ask("users.info", fresh, user=user).get("user")
        if not info:
            return Person("unknown", UTC)
        enterprise = (info.get("enterprise_user") or {}).get("enterprise_id")
        is_ours = info.get("team_id") == self._team or (
            enterprise and enterprise == self._enterprise
        )
        if info.get("is_stranger") or info.get("deleted") or not is_ours:
            return Person("external", _time_zone(info))
        is_guest = info.get("is_restricted") or info.get("is_ultra_restricted")
        return Person("guest" if is_guest else "member", _time_zone(info))

    def user_is_among(self, user: str, names: Collection[str], *, fresh: bool = False) -> bool:
        if user in names:
            return True
        groups = [name for name in names if name.startswith("S")]
        if handles := {name[1:].lower() for name in names if name.startswith("@")}:
            known = self._ask("usergroups.list", False).get("usergroups", [])
            groups += [group["id"] for group in known if group["handle"].lower() in handles]
        return any(
            user in self._ask("usergroups.users.list", fresh, usergroup=group).get("users", [])
            for group in groups
        )

    def may_be_shared(self, channel: str) -> bool:
        if channel.startswith("D"):
            return False
        answer = self._ask("conversations.info", False, channel=channel)
        # A conversation that is hidden from the bot is as private as a direct message.
        if answer.get("error") == "channel_not_found":
            return False
        return "channel" not in answer or bool(answer["channel"].get("is_ext_shared"))

    def channel_is_among(self, channel: str, names: Collection[str]) -> bool:
        if channel in names:
            return True
        if channel.startswith("D") or not any(name.startswith("#") for name in names):
            return False
        name = (
            self._ask("conversations.info", False, channel=channel).get("channel", {}).get("name")
        )
        return name is not None and f"#{name}" in names

    def _ask(self, method: str, fresh: bool, **arguments: str) -> dict[str, Any]:
        """Give Slack's answer, or only an `error`."""
        key = (method, *arguments.values())
        with self._lock:
            answer = None if fresh else self._answers.get(key)
        if answer is None:
            try:
                data = self._client.api_call(method, params=arguments).data
            except (SlackApiError, OSError, HTTPException) as error:
                if reason(error) != "channel_not_found":
                    logger.warning("Slack's %s failed: %s", method, reason(error))
                return {"error": reason(error)}
            answer = data if isinstance(data, dict) else {}
            with self._lock:
                self._answers[key] = answer
        return answer


def reason(error: Exception) -> str:
    """Say briefly why a call to Slack failed."""
    if isinstance(error, SlackApiError):
        with suppress(Exception):  # The body of a failed call need not be JSON.
            return str(error.response["error"])[:80]
        return "an unreadable answer"
    return f"{type(error).__name__}: {error}"


def _time_zone(info: dict[str, Any]) -> tzinfo:
    try:
        return ZoneInfo(info["tz"])
    except (KeyError, ValueError, TypeError):
        return timezone(timedelta(seconds=info.get("tz_offset") or 0))
