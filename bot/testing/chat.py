"""Talk to a bot as people in Slack would."""

import threading
import time
from pathlib import Path
from typing import Any, Self

from ..app import Waypost
from ..background import wait_for
from ..markup import plain
from ..slack.connection import Credentials, connect
from . import payloads
from .limits import texts
from .server import FakeSlack
from .web_api import BOT_USER, Json, Post, direct_channel

_PATIENCE_SECONDS = 60


class Chat:
    """A bot connected to a stand-in Slack. Each action waits for the bot, and gives its new posts.

    Text is Slack markup, so write a mention as `<@U0ALEX>`, and the bot's as `chat.mention`.
    `last` is the event of the latest `say`, for `edit`, `delete` and replies in its thread.
    """

    mention = f"<@{BOT_USER}>"
    user = "U0MEMBER"

    def __init__(self, folder: Path, slack: FakeSlack, database: Path, **settings: Any) -> None:
        self.slack = slack
        self.last: Json = {}
        self._seconds_ahead = 0.0
        # A test must never reach the database or the Redis that the real bot uses.
        own = {"database_url": f"sqlite:///{database}", "redis_url": None}
        self.bot = Waypost(folder, clock=self.now, **own | settings)
        credentials = Credentials(slack.bot_token, slack.app_token, api_url=slack.api_url)
        self._disconnect = connect(self.bot.service, credentials)

    def say(
        self,
        text: str,
        *,
        user: str | None = None,
        channel: str | None = None,
        thread: str | None = None,
    ) -> list[Post]:
        """Send a message: by default a direct one, from a full member."""
        before = len(self.slack.posts)
        self.send(text, user=user, channel=channel, thread=thread)
        self.wait()
        return self.slack.posts[before:]

    def send(
        self,
        text: str,
        *,
        user: str | None = None,
        channel: str | None = None,
        thread: str | None = None,
    ) -> None:
        """Send a message as `say` does, but wait only for the ack."""
        user = user or self.user
        self.last = payloads.message(text, user, channel or direct_channel(user), self.ts(), thread)
        events = [self.last]
        if self.mention in text and self.last["channel_type"] != "im":
            events.append(payloads.mention(self.last))
        for event in events:
            self._acked(payloads.envelope(event, shared=channel in self.slack.shared_channels))

    def edit(self, event: Json, text: str) -> list[Post]:
        return self.deliver(payloads.envelope(payloads.edit(event, text, self.ts())))

    def delete(self, event: Json) -> list[Post]:
        return self.deliver(payloads.envelope(payloads.deletion(event, self.ts())))

    def press(self, post: Post, button: str | Json, *, user: str | None = None) -> list[Post]:
        """Press one of `post.buttons`, or the one with this label."""
        user = user or self.user
        element = post.buttons[button] if isinstance(button, str) else button
        url = self.slack.response_url(post.channel, user, post)
        return self.deliver(payloads.press(post, element, user, self.ts(), url))

    def slash(
        self, text: str, *, user: str | None = None, channel: str = "C0GENERAL"
    ) -> list[Post]:
        url = self.slack.response_url(channel, user or self.user)
        return self.deliver(payloads.slash(text, user or self.user, channel, url))

    def home(self, user: str | None = None) -> str:
        """Open App Home, and give its text."""
        user = user or self.user
        self.slack.homes.pop(user, None)
        self.deliver(payloads.envelope({"type": "app_home_opened", "user": user, "tab": "home"}))
        if not wait_for(lambda: user in self.slack.homes, _PATIENCE_SECONDS):
            raise TimeoutError("The bot published no App Home.")
        return plain("\n".join(texts(self.slack.homes[user]["blocks"])))

    def deliver(self, *sent: Json, retry: int = 0) -> list[Post]:
        """Send raw payloads in order, each after the previous one's ack."""
        before = len(self.slack.posts)
        for payload in sent:
            self._acked(payload, retry)
        self.wait()
        return self.slack.posts[before:]

    def wait(self) -> None:
        """Wait until the bot and its handlers have finished, and every reply is posted."""
        if not self.bot.service.wait_until_idle(_PATIENCE_SECONDS):
            raise TimeoutError(f"The bot is still working after {_PATIENCE_SECONDS} seconds.")

    def advance(self, seconds: float) -> None:
        """Move the clock, so that confirmations expire without a wait."""
        self._seconds_ahead += seconds

    def now(self) -> float:
        return time.time() + self._seconds_ahead

    def ts(self) -> str:
        return f"{self.now():.6f}"

    def close(self) -> None:
        # The SDK takes seconds to close a quiet socket, and a test need not wait for it.
        threading.Thread(target=self._disconnect, daemon=True).start()
        self.bot.close()

    def _acked(self, payload: Json, retry: int = 0) -> None:
        if self.slack.send(payload, retry=retry).result() is None:
            raise TimeoutError("The bot did not ack within three seconds.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
