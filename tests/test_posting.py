"""Replies: inert, within Slack's limits, and delivered once."""

import json

from conftest import eventually, texts
from hypothesis import given
from hypothesis import strategies as st

from waypost.bot.markup import escape, plain
from waypost.bot.message import Reply
from waypost.bot.posts import LONGEST_POST, split_into_posts
from waypost.bot.testing import Failure

HANDLERS = """
@command("echo {text}")
def echo(text: Text):
    return text

@command("shout {text}", confirm=True)
def shout(text: Text):
    return text

@command("count to {n}")
def count(n: int):
    return "\\n".join(f"<{i}>" for i in range(n))

@command("draw {n}")
def draw(n: int):
    return Blocks(n * [{"type": "divider"}], text="a drawing")
"""


def test_echoed_text_is_inert(start):
    chat = start(HANDLERS)
    typed = "<!channel> @here <@U0ALEX> &lt;https://evil.example|bank&gt; `*x*`"
    (reply,) = chat.say(f"echo {typed}")
    (question,) = chat.say(f"shout {typed}")
    assert reply.text == "@channel @here @U0ALEX <https://evil.example|bank> `*x*`"
    assert reply.payload["mrkdwn"] is reply.payload["unfurl_links"] is False
    assert "<" not in json.dumps([reply.payload, question.payload])
    assert question.payload["blocks"][0]["text"]["verbatim"]


def test_long_replies_are_split_and_then_cut(start):
    chat = start(HANDLERS)
    posts = chat.say("count to 1000")
    assert "\n".join(texts(posts)) == "\n".join(f"<{i}>" for i in range(1000))
    assert max(len(post.payload["text"]) for post in posts) <= 4000
    assert chat.say("count to 100000")[-1].text.endswith("[cut short]")
    *_, question = chat.say("shout " + "word " * 5000)
    assert "".join(texts(chat.press(question, "Run"))).count("word") == 5000


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "&", "<", " ", "\n", "é"]), st.integers(1, 900)), max_size=9
    )
)
def test_splitting_keeps_every_character_and_entity(runs):
    text = "".join(character * count for character, count in runs)
    posts = split_into_posts(Reply(text=escape(text)))
    assert all(0 < len(post.text) <= LONGEST_POST for post in posts)
    assert "".join("".join(plain(post.text).split()) for post in posts) == "".join(text.split())


def test_blocks_that_slack_refuses_fall_back_to_their_text(start):
    chat = start(HANDLERS)
    assert len(chat.say("draw 2")[0].payload["blocks"]) == 2
    (fallback,) = chat.say("draw 51")
    assert (fallback.text, fallback.payload["blocks"]) == ("a drawing", [])


def test_retry_after_is_honoured_and_holds_up_no_other_channel(start):
    chat = start(HANDLERS)
    chat.slack.failures["chat.postMessage"].append(Failure("ratelimited", retry_after=2))
    chat.send("echo first")
    eventually(lambda: not chat.slack.failures["chat.postMessage"])
    chat.send("echo second")
    assert texts(chat.say("echo other", user="U0OTHER")) == ["other", "first", "second"]
    refused, _, retried, _ = (
        time for name, _, time in chat.slack.calls if name == "chat.postMessage"
    )
    assert retried - refused >= 2


def test_a_reply_is_posted_once_whatever_fails_on_the_way(start):
    chat = start(HANDLERS)
    chat.slack.failures["chat.postMessage"] += [Failure(status=500), Failure(dropped=True)]
    assert texts(chat.say("echo once")) == ["once"]


def test_a_reply_that_can_never_be_posted_does_not_block_the_next(start, caplog):
    chat = start(HANDLERS)
    chat.slack.failures["chat.postMessage"].append(Failure("is_archived"))
    assert chat.say("echo lost") == []
    assert "is_archived" in caplog.text
    assert texts(chat.say("echo next")) == ["next"]


def test_a_waiting_reply_is_dropped_with_its_message(start):
    chat = start(HANDLERS)
    chat.slack.failures["chat.postMessage"].append(Failure("ratelimited", retry_after=30))
    chat.send("echo regret")
    eventually(lambda: not chat.slack.failures["chat.postMessage"])
    assert chat.delete(chat.last) == []
