"""Follow-up questions, confirmations, permissions and approvals."""

from conftest import eventually, texts

from waypost.bot.testing import Failure, payloads

GUARDED = """
@command("wipe {table}", allow=["@platform", "U0BOSS"], confirm=True)
def wipe(table: str):
    return f"Wiped {table}"

@command("page sre", channels=["#ops", "C0WAR"])
def page():
    return "Paged"

@command("rotate {key}", allow=["@platform"], approve=["@sre"])
def rotate(key: str):
    return f"Rotated {key}"
"""


def guarded(start):
    chat = start(GUARDED, approvals_channel="C0APPROVE")
    chat.slack.groups = {"platform": [chat.user], "sre": [chat.user, "U0SRE"]}
    chat.slack.channels = {"C0OPS": "ops", "C0HELP": "help"}
    return chat


def outcomes(logged):
    return [(row["user"], row["outcome"]) for row in logged("--audit")]


def test_a_missing_value_is_asked_for_in_the_thread(start):
    chat = start()
    (question,) = chat.say(f"{chat.mention} deploy api", channel="C0HELP")
    assert "`staging` or `production`" in question.text
    here = {"channel": "C0HELP", "thread": question.thread_ts}
    assert chat.say("production", user="U0OTHER", **here) == []
    assert "`qa` won't do" in chat.say("qa", **here)[0].text
    assert texts(chat.say("staging please", **here)) == ["Deploying api to staging"]
    assert chat.say("production", **here) == []


def test_a_remark_is_not_taken_for_a_name_without_asking(start):
    chat = start("@command('purge {cache}')\ndef purge(cache): return 'Purged'")
    chat.say("purge")
    assert "Run `purge` with cache `dunno`?" in chat.say("dunno")[0].text


def test_cancel_ends_a_request(start, logged):
    chat = start()
    for request, refusal in [
        ("deploy api", "cancel"),
        ("restart api", "actually, don't restart it"),
    ]:
        chat.say(request)
        assert texts(chat.say(refusal)) == ["Cancelled."]
        chat.say("staging")
        chat.say("yes")
    assert outcomes(logged) == 2 * [(chat.user, "cancelled")]


def test_only_the_requester_confirms_and_only_once(start):
    chat = start()
    (question,) = chat.say(f"{chat.mention} restart api", channel="C0HELP")
    run = question.buttons["Run"]
    assert chat.say("yes", user="U0OTHER", channel="C0HELP", thread=question.thread_ts) == []
    (refusal,) = chat.press(question, run, user="U0OTHER")
    assert refusal.only_for == "U0OTHER"
    assert texts(chat.press(question, run)) == ["Restarted api"]
    assert question.buttons == {}
    assert texts(chat.press(question, run)) == ["That is already settled."]
    assert chat.say("yes", channel="C0HELP", thread=question.thread_ts) == []


def test_only_a_plain_yes_confirms_and_only_the_latest_request(start):
    chat = start()
    chat.say("restart db")
    chat.say("restart api")
    for unclear in ["yes but tomorrow", "yes?", "ok", "yes if CI passes"]:
        assert "Nothing has run" in chat.say(unclear)[0].text
    assert texts(chat.say("Yes, please!")) == ["Restarted api"]
    assert "Restarted db" not in texts(chat.say("yes"))


def test_a_confirmation_lasts_ten_minutes(start):
    chat = start()
    (question,) = chat.say("restart api")
    chat.advance(601)
    assert "expired" in chat.say("yes")[0].text
    assert "expired" in chat.press(question, "Run")[0].text


def test_a_confirmation_survives_a_restart(start):
    chat = start()
    (question,) = chat.say("restart api")
    chat.close()
    assert texts(start().press(question, "Run")) == ["Restarted api"]


def test_editing_or_deleting_a_request_drops_it(start, logged):
    chat = start()
    for change in (lambda: chat.edit(chat.last, "restart db"), lambda: chat.delete(chat.last)):
        (question,) = chat.say("restart api")
        change()
        assert texts(chat.press(question, "Run")) == ["That is already settled."]


def test_two_close_commands_are_both_offered(start):
    chat = start("""
@command("close {ticket}")
def close_ticket(ticket: int):
    return "ticket"

@command("close {room}")
def close_room(room: str):
    return "room"
""")
    (question,) = chat.say("close 12")
    assert question.text.splitlines()[1:3] == [
        "1. `close_ticket` with ticket `12`",
        "2. `close_room` with room `12`",
    ]
    assert "Nothing has run" in chat.say("yes")[0].text
    assert texts(chat.say("2")) == ["room"]


def test_allow_takes_users_and_groups_and_is_checked_again(start, logged):
    chat = guarded(start)
    assert "may run" in chat.say("wipe orders", user="U0OTHER")[0].text
    chat.say("wipe orders", user="U0BOSS")
    assert texts(chat.say("yes", user="U0BOSS")) == ["Wiped orders"]
    chat.say("wipe orders")
    chat.slack.groups["platform"] = []
    assert "may run" in chat.say("yes")[0].text
    assert outcomes(logged) == [
        ("U0OTHER", "refused"),
        ("U0BOSS", "started"),
        ("U0BOSS", "succeeded"),
        (chat.user, "refused"),
    ]
    assert "orders" not in str(logged("--audit"))


def test_a_group_that_cannot_be_read_denies(start):
    chat = guarded(start)
    chat.slack.scopes.remove("usergroups:read")
    assert "may run" in chat.say("wipe orders")[0].text


def test_channels_limit_where_a_command_runs(start):
    chat = guarded(start)
    for channel, expected in {
        "C0OPS": "Paged",
        "C0WAR": "Paged",
        "C0HELP": "only be run",
        None: "only be run",
    }.items():
        assert expected in chat.say(f"{chat.mention} page sre", channel=channel)[0].text


def test_help_home_and_slash_show_what_this_person_may_run(start):
    chat = guarded(start)
    for user, may_wipe in [(chat.user, True), ("U0OTHER", False)]:
        shown = [
            chat.say("help", user=user)[0].text,
            chat.home(user),
            chat.slash("", user=user)[0].text,
        ]
        assert [("wipe {table}" in text) for text in shown] == 3 * [may_wipe]
        assert [("page sre" in text) for text in shown] == [False, True, False]


def test_a_slash_command_stays_private(start):
    chat = start()
    (question,) = chat.slash("restart api")
    assert "Restarted" not in chat.say(f"{chat.mention} yes", channel="C0GENERAL")[0].text
    (result,) = chat.press(question, "Run")
    assert (result.text, result.only_for, question.only_for) == (
        "Restarted api",
        chat.user,
        chat.user,
    )


def test_approval_needs_a_second_member_of_the_group(start, logged):
    chat = guarded(start)
    chat.say(f"{chat.mention} rotate signing-key", channel="C0HELP")
    (ask,) = (post for post in chat.slack.posts if post.channel == "C0APPROVE")
    assert "`signing-key`" in ask.text
    assert "Someone else" in chat.press(ask, "Approve")[0].text
    assert "Only @sre" in chat.press(ask, "Approve", user="U0OTHER")[0].text
    assert chat.say("yes", channel="C0HELP", thread=chat.last["ts"]) == []
    chat.advance(3500)
    *_, result = chat.press(ask, "Approve", user="U0SRE")
    assert (result.text, result.channel) == ("Rotated signing-key", "C0HELP")
    assert outcomes(logged)[-3:] == [
        ("U0SRE", "approved"),
        (chat.user, "started"),
        (chat.user, "succeeded"),
    ]


def test_a_private_request_is_shown_to_approvers_only_once_agreed(start):
    chat = guarded(start)
    (question,) = chat.say("rotate signing-key")
    assert "#C0APPROVE" in question.text
    (ask,) = (post for post in chat.say("yes") if post.channel == "C0APPROVE")
    assert "rejected" in chat.press(ask, "Reject", user="U0SRE")[0].text


def test_an_approval_lapses_and_rechecks_the_requester(start):
    chat = guarded(start)
    for _ in range(2):
        chat.say(f"{chat.mention} rotate key-1", channel="C0HELP")
    first, second = (post for post in chat.slack.posts if post.channel == "C0APPROVE")
    chat.slack.groups["platform"] = []
    assert "may run" in chat.press(first, "Approve", user="U0SRE")[0].text
    chat.advance(3601)
    eventually(lambda: "Nobody approved" in chat.slack.posts[-1].text)
    assert "expired" in chat.press(second, "Approve", user="U0SRE")[0].text


def test_the_requester_hears_when_approvers_cannot_be_reached(start):
    chat = guarded(start)
    chat.slack.failures["chat.postMessage"] += 2 * [Failure("not_in_channel")]
    assert (
        "nobody has been asked"
        in chat.say(f"{chat.mention} rotate key-1", channel="C0HELP")[-1].text
    )


def test_a_yes_from_before_the_request_confirms_nothing(start):
    chat = start()
    early = payloads.message("yes", chat.user, "D0MEMBER", chat.ts())
    chat.say("restart api")
    assert "Restarted api" not in texts(chat.deliver(payloads.envelope(early), retry=2))


def test_deleting_an_answer_drops_the_request_that_holds_it(start):
    chat = start()
    chat.say("open ticket")
    (question,) = chat.say("something I regret")
    chat.delete(chat.last)
    assert texts(chat.press(question, "Run")) == ["That is already settled."]


def test_an_edit_stops_a_command_that_is_held_up(start):
    chat = start()
    chat.slack.failures["users.info"].append(Failure("ratelimited", retry_after=1))
    chat.send("deploy api to staging")
    eventually(lambda: not chat.slack.failures["users.info"])
    (reply,) = chat.edit(chat.last, "deploy web to staging")
    assert "edited" in reply.text


def test_a_button_never_runs_a_command_of_the_same_name(start):
    chat = start("""
@command("cancel")
def cancel_order():
    return "Order cancelled"

@command("ping", confirm=True)
def ping(): ...
""")
    (question,) = chat.say("ping")
    button = question.buttons["Cancel"]
    assert texts(chat.say("cancel")) == ["Cancelled."]
    assert texts(chat.press(question, button)) == ["That is already settled."]
    assert texts(chat.say("cancel")) == ["Order cancelled"]
