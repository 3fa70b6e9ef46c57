"""The stand-in must refuse what Slack refuses, or the other tests prove little."""

import pytest
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError

from waypost.bot.testing import payloads


@pytest.fixture
def client(fake_slack):
    return WebClient(fake_slack.bot_token, base_url=fake_slack.api_url)


def section(length):
    return {"type": "section", "text": {"type": "mrkdwn", "text": "a" * length}}


def button(label):
    return {"type": "button", "text": {"type": "plain_text", "text": label}}


@pytest.mark.parametrize(
    ("fits", "too_much", "error"),
    [
        ([section(3000)], [section(3001)], "invalid_blocks"),
        (50 * [section(1)], 51 * [section(1)], "invalid_blocks"),
        (4 * [section(3000)], 5 * [section(3000)], "msg_blocks_too_long"),
        (
            *([{"type": "actions", "elements": [button("a" * n)]}] for n in (75, 76)),
            "invalid_blocks",
        ),
        (
            *([{"type": "actions", "elements": n * [button("a")]}] for n in (25, 26)),
            "invalid_blocks",
        ),
    ],
)
def test_block_limits(client, fits, too_much, error):
    client.chat_postMessage(channel="C1", text="x", blocks=fits)
    with pytest.raises(SlackApiError, match=error):
        client.chat_postMessage(channel="C1", text="x", blocks=too_much)


def test_long_text_is_cut(client, fake_slack):
    client.chat_postMessage(channel="C1", text="a" * 50_000)
    assert len(fake_slack.posts[0].text) == 40_000


def test_scopes(client, fake_slack):
    with pytest.raises(SlackApiError, match="missing_scope"):
        client.reactions_add(channel="C1", timestamp="1.0", name="eyes")
    fake_slack.scopes.remove("im:history")
    with pytest.raises(PermissionError, match="im:history"):
        fake_slack.send(payloads.envelope(payloads.message("hi", "U1", "D1", "1.0")))


def test_posts_are_rate_limited_by_channel(client):
    with pytest.raises(SlackApiError) as refusal:
        for _ in range(100):
            client.chat_postMessage(channel="C1", text="x")
    assert (refusal.value.response.status_code, refusal.value.response.headers["Retry-After"]) == (
        429,
        "1",
    )
    client.chat_postMessage(channel="C2", text="x")
