"""Sequences of events as Slack sends them. Each case in the data says why it matters."""

import json
from itertools import permutations
from pathlib import Path

import pytest
from conftest import texts

from waypost.bot.testing import payloads

LINES = (Path(__file__).parent / "data" / "scenarios.jsonl").read_text().splitlines()
SCENARIOS = {case["name"]: case["events"] for case in map(json.loads, LINES)}

ANSWER, NOTICE = "To get VPN access", "shared with other organisations"
# What is posted, as (text, thread), and the labels that stay in the log.
EXPECTED = {
    "mention_arrives_twice": ([("Deploying billing to staging", "1798880020.140699")], "c"),
    "retry_of_handled_message": ([(ANSWER, "1798880640.993581")], "q"),
    "same_words_sent_twice": (
        [
            ("Deploying search to staging", "1798881260.245844"),
            ("Deploying search to staging", "1798881280.707838"),
        ],
        "cc",
    ),
    "mention_that_invites_the_bot": ([(ANSWER, "1798881900.406687")], "q"),
    "link_preview_is_not_an_edit": ([(ANSWER, "1798882540.179115")], "q"),
    "edit_after_command_ran": ([("Deploying billing to staging", "1798883161.357370")], "c"),
    "logged_statement_is_deleted": ([], ""),
    "multiline_question_in_thread": ([(ANSWER, "1798884446.595880")], "sq"),
    "reply_also_sent_to_channel": ([(ANSWER, "1798885086.693433")], "sq"),
    "upload_with_and_without_caption": ([(ANSWER, "1798885726.853930")], "q"),
    "other_app_without_subtype": ([], ""),
    "webhook_without_user": ([], ""),
    "slackbot_reminder": ([], ""),
    "own_reply_and_its_preview": ([], ""),
    "joins_and_topic_change": ([], ""),
    "command_in_direct_message": ([("Deploying search to staging", "1798889507.923275")], "c"),
    "assistant_thread": ([(ANSWER, "1798890127.343079")], "q"),
    "outsider_in_shared_channel": ([(NOTICE, "1798890768.887078")], ""),
    "pasted_command_with_hostname": (
        [("Deploying shop.acme.example to staging", "1798891408.962226")],
        "c",
    ),
    "broadcast_in_argument": ([("deploy", "1798892028.610266")], "c"),
    "command_only_quoted": ([], "ss"),
}


def play(chat, events):
    seen = []
    for event in events:
        retries = seen.count(event["event_id"])
        chat.advance(event["event_time"] + (0, 1, 61, 368)[retries] - chat.now())
        chat.deliver(event, retry=retries)
        seen.append(event["event_id"])


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(name, start, logged, caplog):
    chat = start()
    chat.slack.users["U0VENDOR"] = {"team_id": "T0PARTNER", "is_stranger": True}
    play(chat, SCENARIOS[name])

    posts, labels = EXPECTED[name]
    assert len(chat.slack.posts) == len(posts), texts(chat.slack.posts)
    for post, (text, thread) in zip(chat.slack.posts, posts, strict=True):
        assert text in post.text
        assert (post.channel, post.thread_ts) == (SCENARIOS[name][-1]["event"]["channel"], thread)
        assert "<!" not in json.dumps(post.payload)
        assert not post.payload.get("reply_broadcast")
    assert "".join(row["label"][0] for row in logged()) == labels
    runs = [row for row in logged("--audit") if row["outcome"] == "started"]
    assert len(runs) == sum(text.startswith("Deploying") for text, _ in posts)
    assert not [record for record in caplog.records if record.levelname in ("WARNING", "ERROR")]


def test_any_order_of_a_message_and_its_edits_keeps_the_newest_text(start, logged):
    chat = start()
    for order in permutations(range(3)):
        event = payloads.message("lunch is at one", chat.user, "C0HELP", chat.ts())
        events = [event, payloads.edit(event, "lunch is at two", chat.ts())]
        events.append(payloads.edit(event, "is lunch at three?", chat.ts()))
        chat.deliver(*(payloads.envelope(events[position]) for position in order))
    assert [(row["text"], row["label"]) for row in logged()] == 6 * [
        ("is lunch at three?", "question")
    ]


def test_nothing_brings_back_a_deleted_message(start, logged):
    chat = start()
    for order in permutations(range(3)):
        event = payloads.message("the key is under the pot", chat.user, "C0HELP", chat.ts())
        events = [event, payloads.edit(event, "the key moved", chat.ts())]
        events.append(payloads.deletion(event, chat.ts()))
        chat.deliver(*(payloads.envelope(events[position]) for position in order))
    assert logged() == []


def test_a_command_whose_edit_or_deletion_came_first_does_not_run(start, logged):
    chat = start()
    for change in (
        lambda e: payloads.edit(e, "deploy web to staging", chat.ts()),
        lambda e: payloads.deletion(e, chat.ts()),
    ):
        event = payloads.message("deploy api to staging", chat.user, "D0MEMBER", chat.ts())
        chat.deliver(payloads.envelope(change(event)), payloads.envelope(event))
    assert [row["outcome"] for row in logged("--audit")] == ["refused"]
    assert "edited" in chat.slack.posts[0].text


def test_a_preview_that_overtakes_its_message_is_handled_once(start):
    chat = start()
    preview, original = reversed(SCENARIOS["link_preview_is_not_an_edit"])
    play(chat, [preview, original])
    assert len(chat.slack.posts) == 1


def test_a_deleted_parent_with_replies_is_deleted(start, logged):
    chat = start()
    chat.say("the door code changed", channel="C0HELP")
    tombstone = payloads.edit(chat.last, "This message was deleted.", chat.ts())
    tombstone["message"] |= {"subtype": "tombstone", "user": "USLACKBOT"}
    chat.deliver(payloads.envelope(tombstone))
    assert logged() == []


def test_a_command_that_arrives_late_does_not_run(start):
    chat = start()
    event = payloads.message("deploy api to staging", chat.user, "D0MEMBER", chat.ts())
    chat.advance(601)
    (reply,) = chat.deliver(payloads.envelope(event), retry=3)
    assert "ten minutes" in reply.text
