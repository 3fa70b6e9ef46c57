"""Which command a message reaches, and with which arguments."""

import time
from datetime import UTC, datetime, timedelta
from enum import Enum
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from waypost.bot import Channel, Text, User, Waypost

NOW = datetime(2030, 3, 13, 10, tzinfo=UTC)  # A Wednesday.


class Size(Enum):
    SMALL = "small"
    EXTRA_LARGE = "extra-large"


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    with (
        pytest.MonkeyPatch.context() as patch,
        Waypost(tmp_path_factory.mktemp("bot"), clock=NOW.timestamp) as bot,
    ):
        patch.setenv("TZ", "UTC")
        time.tzset()

        @bot.command("deploy {service} to {env}", "ship {service} to {env}")
        def deploy(service: str, env: Literal["staging", "production"]):
            """Deploy the latest build of a service."""

        @bot.command("restart {service}")
        def restart(service):
            """Restart a service."""

        @bot.command("scale {service} to {replicas}")
        def scale(service: str, replicas: int):
            """Set the number of replicas of a service."""

        @bot.command("set sample rate to {rate}")
        def sample(rate: float): ...

        @bot.command("turn maintenance mode {enabled}")
        def maintenance(enabled: bool): ...

        @bot.command("order a {size} shirt")
        def order_shirt(size: Size): ...

        @bot.command("mute alerts for {duration}", "mute alerts")
        def mute(duration: timedelta = timedelta(hours=1)):
            """Silence alerts for a while."""

        @bot.command("unmute alerts")
        def unmute():
            """Turn alerts back on."""

        @bot.command("schedule backup {when}")
        def schedule(when: datetime): ...

        @bot.command("invite {people} to {channel}")
        def invite(people: list[User], channel: Channel): ...

        @bot.command("drain hosts {hosts}")
        def drain(hosts: list[str]): ...

        @bot.command("merge {numbers}")
        def merge(numbers: list[int]): ...

        @bot.command("{service} health")
        def health(service: str): ...

        @bot.command("open {url}")
        def open_page(url: str): ...

        @bot.command("open ticket {summary}")
        def open_ticket(summary: Text):
            """Open a ticket with the help desk."""

        @bot.command("who is on call")
        def on_call():
            """Show who is on call."""

        yield bot
    time.tzset()


def decide(bot, text):
    decision = bot.decide(text).summary()
    return decision["action"], decision["command"], list((decision["args"] or {}).values())


@pytest.mark.parametrize(
    ("text", "command", "args"),
    [
        ("deploy billing to staging", "deploy", ["billing", "staging"]),
        (
            "Hi! Could you please ship the Search-API to Production? Thanks :pray:",
            "deploy",
            ["Search-API", "production"],
        ),
        (
            "deploy <http://a.example|a.example> to\u00a0staging.",
            "deploy",
            ["a.example", "staging"],
        ),
        ('restart "night shift"', "restart", ["night shift"]),
        ("restart `r&amp;d`", "restart", ["r&d"]),
        ("restart billing", "restart", ["billing"]),
        (
            "restart 9fceb02d0ae598e95dc970b74767f19372d61af8",
            "restart",
            ["9fceb02d0ae598e95dc970b74767f19372d61af8"],
        ),
        ("scale api to twenty-five", "scale", ["api", 25]),
        ("scale api to 1,200", "scale", ["api", 1200]),
        ("set the sample rate to 0.25", "sample", [0.25]),
        ("turn maintenance mode off", "maintenance", [False]),
        ("order an extra large shirt", "order_shirt", ["extra-large"]),
        ("mute alerts", "mute", []),
        ("mute alerts for 1h30m", "mute", [5400]),
        ("mute alerts for half an hour", "mute", [1800]),
        ("mute alerts for two and a half days", "mute", [216000]),
        ("schedule backup tomorrow at 9:30pm", "schedule", ["2030-03-14T21:30:00+00:00"]),
        ("schedule backup at noon on friday", "schedule", ["2030-03-15T12:00:00+00:00"]),
        ("schedule backup in ninety minutes", "schedule", ["2030-03-13T11:30:00+00:00"]),
        ("schedule backup 2 April 08:00", "schedule", ["2030-04-02T08:00:00+00:00"]),
        ("invite <@U1> <@U2>, and <@U3> to <#C1|ops>", "invite", [["U1", "U2", "U3"], "C1"]),
        ("drain hosts db-1, db-2 and web", "drain", [["db-1", "db-2", "web"]]),
        ("open ticket laptop won't boot", "open_ticket", ["laptop won't boot"]),
        (
            "open ticket: It broke yesterday, if not before. Help, please!",
            "open_ticket",
            ["It broke yesterday, if not before. Help, please!"],
        ),
        ("who's on call?", "on_call", []),
        ("merge 1,2", "merge", [[1, 2]]),
        ("sorry, could you possibly restart api :)", "restart", ["api"]),
        ("schedule backup tonight at 1am", "schedule", ["2030-03-14T01:00:00+00:00"]),
        ("billing health", "health", ["billing"]),
    ],
)
def test_a_declared_phrase_runs(bot, text, command, args):
    assert decide(bot, text) == ("run", command, args)


@pytest.mark.parametrize(
    ("text", "command", "args"),
    [
        ("deploy api to prod", "deploy", ["api", "production"]),
        ("restart payment gateway", "restart", ["payment gateway"]),
        ("restart the billing service", "restart", ["billing"]),
        ("deploy api to staging?", "deploy", ["api", "staging"]),
        ("schedule backup at 5", "schedule", ["2030-03-13T17:00:00+00:00"]),
        ("to staging please, deploy checkout", "deploy", ["staging", "checkout"]),
        ("could you roll out search to production", "deploy", ["production", "search"]),
        ("it isn't responding, please reboot auth-proxy", "restart", ["auth-proxy"]),
        ("bump gateway up to six replicas", "scale", [6, "gateway"]),
        ("silence the alerts for 20 mins", "mute", [1200]),
        ("switch the alerts back on", "unmute", []),
        ("disable maintenance mode", "maintenance", [False]),
        (
            "file a ticket saying the printer didn't work yesterday",
            "open_ticket",
            ["the printer didn't work yesterday"],
        ),
        ("who's on call today", "on_call", []),
        ("merge 101,102", "merge", [[101, 102]]),
        ("open ticket? my laptop died", "open_ticket", ["my laptop died"]),
    ],
)
def test_a_guess_is_confirmed_first(bot, text, command, args):
    assert decide(bot, text) == ("confirm", command, args)


@pytest.mark.parametrize(
    "text",
    [
        "deploy api",
        "deploy api to the moon",
        "scale api to 2.5",
        "mute alerts for 5",
        "mute alerts for a month",
        "schedule backup 2030-02-30 16:00",
        "schedule backup 01/02/2031",
        "open ticket",
    ],
)
def test_a_missing_or_invalid_value_is_asked_for(bot, text):
    assert decide(bot, text)[0] == "ask"


@pytest.mark.parametrize(
    "text",
    [
        "don't deploy api to staging",
        "please do not restart api",
        "deploy api to staging tomorrow",
        "deploy api to staging, tomorrow",
        "deploy api to staging at 5pm",
        "deploy api to staging in 10 minutes",
        "deploy api to staging if CI passes",
        "once CI is green, deploy api to staging",
        "deploy api to staging\njust kidding",
        "I deployed api to staging",
        "deployed api to staging",
        "did you deploy api to staging?",
        "how do I deploy api to staging?",
        "what would happen if I said restart api",
        "`deploy api to staging`",
        '"restart api"',
        "&gt; restart api",
        "~restart api~",
        "she said restart api",
        "restart later",
        "restart failed",
        "restart took forever",
        "restart api after lunch",
        "drain hosts db-1 and db-2 next week",
        "mute alerts tonight",
        "make me a sandwich",
    ],
)
def test_what_asks_for_nothing_now_is_not_even_offered(bot, text):
    assert decide(bot, text)[0] in ("log", "abstain", "suggest")


@pytest.mark.parametrize(
    "text",
    [
        "restart it",
        "restart everything",
        "restart please",
        "restart <!channel>",
        "restart the service",
        "restart my thing",
        "restart 5pm",
        "restart urgently",
        "restart api\u2014no",
        "restart stalled",
        "just set sample rate to 2",
        "deploy straight to staging",
        "drain hosts web1 and reboot",
        "merge one hundred and two",
        "show health",
        "love the health",
        "open a ticket",
        "open ticket is broken",
        "restart api and db",
        "restart api :joy:",
    ],
)
def test_an_unclear_value_never_runs_at_once(bot, text):
    assert decide(bot, text)[0] != "run"


def test_an_unknown_request_gets_the_nearest_commands(bot):
    step = bot.decide("delete ticket 12").step
    assert step.action == "suggest"
    assert "open ticket" in step.say


WORDS = [
    "not",
    "if",
    "tomorrow",
    "later",
    "maybe",
    "I",
    "said",
    "would",
    "never",
    "failed",
    "?",
    "`",
    "\n",
]


@given(st.lists(st.tuples(st.integers(0, 4), st.sampled_from(WORDS[:10])), min_size=1, max_size=3))
def test_no_added_word_leaves_a_phrase_running(bot, insertions):
    words = ["deploy", "api", "to", "staging"]
    for position, word in insertions:
        words.insert(position, word)
    assert decide(bot, " ".join(words))[0] != "run"


PIECES = [
    "mute alerts for",
    "schedule backup",
    "scale",
    "drain hosts",
    "invite",
    "open ticket",
    "to",
    "in",
    "at",
    "and",
    ",",
]
PIECES += [
    "9" * 30,
    "25:61",
    "31 feb",
    "2030-13-45",
    "1e9",
    "half",
    "a",
    "hours",
    "<@U1>",
    "<#",
    '"',
    "please",
    *WORDS,
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=9))
def test_any_text_gets_a_decision_and_a_reply(bot, pieces):
    step = bot.decide(" ".join(pieces)).step
    assert step.say or step.action == "run"


@given(
    st.integers(0, 400),
    st.integers(0, 59),
    st.sampled_from(["{}h{}m", "{} hours and {} minutes", "{} hr {} min"]),
)
def test_durations_add_up(bot, hours, minutes, form):
    expected = [3600 * hours + 60 * minutes]
    assert decide(bot, "mute alerts for " + form.format(hours, minutes)) == (
        "run",
        "mute",
        expected,
    )
