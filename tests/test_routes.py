"""The default for each kind of message, place and person."""

import pytest
from conftest import eventually, free_port, texts

from waypost.bot.testing import Failure

VPN = "how do I get VPN access?"


def test_addressed_messages_always_get_a_reply(start):
    chat = start(ask_whom="the IT desk")
    (answer,) = chat.say(VPN)
    assert "install WireGuard" in answer.text
    assert answer.text.endswith("Source: handbook.md > VPN access")
    assert texts(chat.say("who painted the Mona Lisa?")) == [
        "I don't know. Try asking the IT desk."
    ]
    assert texts(chat.say("the new chairs arrived")) == ["Noted."]
    assert "help" in chat.say("water the plants")[0].text
    assert "deploy {service} to {env}" in chat.say(chat.mention, channel="C0HELP")[0].text


def test_an_addressed_problem_report_is_answered_but_not_its_end(start):
    chat = start()
    assert "Forgot password" in chat.say("I forgot my password")[0].text
    assert texts(chat.say("my password reset worked")) == ["Noted."]
    assert texts(chat.say("my vpn keeps dropping")) == ["Noted."]


def test_in_a_channel_it_only_gives_sure_answers(start, logged):
    chat = start()
    assert "WireGuard" in chat.say(VPN, channel="C0HELP")[0].text
    for text in ["who painted the Mona Lisa?", "deploy api to staging", "I forgot my password"]:
        assert chat.say(text, channel="C0HELP") == []
    assert chat.say(f"&gt; {chat.mention} deploy api to staging", channel="C0HELP") == []
    assert len(logged()) == 5
    assert logged("--audit") == []


def test_channel_modes(start):
    chat = start(channel_modes={"C0DESK": "helpdesk", "C0QUIET": "mentions"})
    assert "Forgot password" in chat.say("I forgot my password", channel="C0DESK")[0].text
    assert chat.say(VPN, channel="C0QUIET") == []
    assert chat.say(f"{chat.mention} {VPN}", channel="C0QUIET")


@pytest.mark.parametrize(
    ("account", "setting"),
    [
        ({"is_restricted": True}, "allow_guests"),
        ({"is_ultra_restricted": True}, "allow_guests"),
        ({"team_id": "T0PARTNER"}, "allow_external"),
    ],
)
def test_outsiders_get_nothing_unless_allowed(start, fake_slack, logged, account, setting):
    fake_slack.users["U0OUT"] = account
    chat = start()
    assert chat.say(VPN, user="U0OUT", channel="C0HELP") == []
    for text in (VPN, "deploy api to staging"):
        assert "full members" in chat.say(text, user="U0OUT")[0].text
    assert "deploy" not in chat.home("U0OUT")
    assert [(row["user"], row["outcome"]) for row in logged("--audit")] == [("U0OUT", "refused")]
    chat.close()
    chat = start(**{setting: True})
    assert texts(chat.say("deploy api to staging", user="U0OUT")) == ["Deploying api to staging"]


def test_members_too_get_nothing_in_a_shared_channel(start):
    chat = start()
    chat.slack.shared_channels.add("C0SHARED")
    assert chat.say(VPN, channel="C0SHARED") == []
    assert "shared" in chat.say(f"{chat.mention} {VPN}", channel="C0SHARED")[0].text
    assert chat.say(f"{chat.mention} deploy api to staging", channel="C0SHARED") == []
    assert "shared" in chat.slash("deploy api to staging", user="U0TWO", channel="C0SHARED")[0].text


def test_a_check_that_fails_denies(start):
    chat = start()
    chat.slack.failures["users.info"].append(Failure(status=500))
    assert "couldn't check" in chat.say("deploy api to staging")[0].text
    assert texts(chat.say("deploy api to staging")) == ["Deploying api to staging"]


def test_without_the_embedder_commands_and_logging_go_on(run, tmp_path):
    lines = f"deploy api to staging\n{VPN}\nthe chairs arrived\n"
    nowhere = {"HF_HUB_CACHE": str(tmp_path), "HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    result = run("chat", input=lines, **nowhere)
    assert "Cannot download the embedder" in result.stderr
    assert "Retrying" not in result.stderr
    assert result.stdout.splitlines() == [
        "Deploying api to staging",
        "I can't search the documents just now. Try asking a teammate.",
        "Noted.",
    ]
    assert len(run("log").stdout.splitlines()) == 3


def test_secrets_and_deleted_text_are_nowhere_on_disk(start, waypost_folder, logged):
    chat = start()
    token = "xoxb-" + "1234567890-abcdefghij"
    chat.say(f"the token is {token}", channel="C0HELP")
    assert "secret" in chat.say(f"deploy {token} to staging")[0].text
    chat.say("restart zanzibar")
    chat.delete(chat.last)
    assert logged()[0]["text"] == "the token is [masked]"

    def stored():
        return b"".join(file.read_bytes() for file in (waypost_folder / ".waypost").iterdir())

    assert b"abcdefghij" not in stored()
    eventually(lambda: b"zanzibar" not in stored())


def test_messages_expire_and_audit_records_stay(start, logged):
    chat = start()
    chat.advance(-91 * 86400)
    chat.say("deploy api to staging")
    chat.advance(2 * 86400)
    chat.say("still young enough", channel="C0HELP")
    chat.close()
    database = start().bot.core.database

    def stored():
        with database.read() as connection:
            return connection.exec_driver_sql("SELECT text FROM messages").scalars().all()

    eventually(lambda: stored() == ["still young enough"])
    assert [row["outcome"] for row in logged("--audit")] == ["started", "succeeded"]
