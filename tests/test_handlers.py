"""Declaring, loading and running handlers."""

import signal
import threading
from datetime import datetime, timedelta
from enum import Enum

import pytest
from conftest import eventually, texts, write_handlers

from waypost.bot import Channel, CommandError, Text, User, Waypost, library
from waypost.bot.testing import payloads
from waypost.knowledge_base import Embedder


def one(name: str): ...
def mapping(name: dict): ...
def text_first(note: Text, name: str): ...


@pytest.mark.parametrize(
    ("function", "phrase", "options", "complaint"),
    [
        (one, "greet {nmae}", {}, "unknown placeholder {nmae}"),
        (one, "greet", {}, "no phrase has {name}"),
        (one, "{name}", {}, "no word of its own"),
        (one, "greet {name", {}, "not of the form"),
        (one, "greet {name}", {"allow": "@platform"}, "allow must be a list"),
        (one, "greet {name}", {"allow": []}, "allow must be a list"),
        (one, "greet {name}", {"confrim": True}, "confrim is not one of"),
        (mapping, "greet {name}", {}, "unsupported type"),
        (text_first, "send {note} to {name}", {}, "must come last"),
        (one, "Restart the {name}", {}, "both have the phrase"),
    ],
)
def test_mistakes_are_refused_at_registration(tmp_path, function, phrase, options, complaint):
    bot = Waypost(tmp_path)
    bot.command("restart {service}")(lambda service: None)
    with pytest.raises(CommandError, match=complaint):
        bot.command(phrase, **options)(function)


def test_a_handler_gets_typed_values_and_its_context(start):
    chat = start()
    chat.slack.users[chat.user] = {"tz": "Asia/Tokyo"}
    Colour = Enum("Colour", "RED GREEN")
    got = []

    @chat.bot.command("paint {colour} with {who} in {where} for {length} from {when}")
    async def paint(
        ctx, colour: Colour, who: User, where: Channel, length: timedelta, when: datetime, coats=2
    ):
        got.extend([colour, who.mention, where.id, length, when.isoformat(), coats])
        got.extend([ctx.user, ctx.channel, ctx.thread, ctx.client.auth_test()["team_id"]])

    assert texts(chat.say("paint red with <@U1> in <#C1|art> for 2h from 2031-05-06 16:00")) == [
        "Done."
    ]
    assert got[:6] == [
        Colour.RED,
        "<@U1>",
        "C1",
        timedelta(hours=2),
        "2031-05-06T16:00:00+09:00",
        2,
    ]
    assert got[6:] == [chat.user, "D0MEMBER", chat.last["ts"], "T0ACME"]


def test_progress_updates_one_post(start):
    chat = start()

    @chat.bot.command("build site")
    def build(ctx):
        for percent in (10, 90):
            ctx.progress(f"{percent}%")
            eventually(lambda percent=percent: f"{percent}%" in texts(chat.slack.posts))
        ctx.reply("Built")

    assert texts(chat.say("build site")) == ["90%", "Built"]


@pytest.mark.parametrize("error", ["RuntimeError", "SystemExit"])
def test_a_failure_is_short_for_the_person_and_whole_for_the_operator(start, logged, caplog, error):
    chat = start(f"""
URL = "postgres://app:" + "hunter2@db/main"

@command("crash now")
def crash():
    raise {error}(URL)

@command("show url")
def url():
    return URL
""")
    assert texts(chat.say("crash now")) == [
        "Sorry, `crash` failed. The details are in the bot's log."
    ]
    assert "handlers.py" in caplog.text
    assert f"{error}: postgres://app:[masked]@db/main" in caplog.text
    assert texts(chat.say("show url")) == ["postgres://app:[masked]@db/main"]
    assert logged("--audit")[1]["outcome"] == "failed"


def test_a_slow_handler_holds_up_nobody_and_reports_late(start):
    chat = start()
    finish = threading.Event()

    @chat.bot.command("migrate db", timeout=0.1, exclusive=True)
    def migrate():
        finish.wait(60)
        return "Migrated"

    chat.send("migrate db")
    thread = chat.last["ts"]
    eventually(lambda: chat.slack.posts)
    chat.send("migrate db", user="U0OTHER")
    chat.send("deploy api to staging", thread=thread)
    eventually(lambda: len(chat.slack.posts) == 3)
    finish.set()
    chat.wait()
    assert sorted(texts(chat.slack.posts)) == [
        "Deploying api to staging",
        "Migrated",
        "`migrate` is already running, so I didn't start it again.",
        "`migrate` is still running. I'll post its result here.",
    ]
    assert texts(chat.say("migrate db")) == ["Migrated"]


def test_a_persons_messages_start_in_order(start, logged):
    chat = start()
    for number in range(15):
        chat.send(f"restart svc-{number}", thread="1.0")
        chat.send("yes", thread="1.0")
    chat.wait()
    results = {text for text in texts(chat.slack.posts) if text.startswith("Restarted")}
    assert results == {f"Restarted svc-{number}" for number in range(15)}


def test_edits_load_and_a_broken_one_changes_nothing(start, waypost_folder, caplog):
    chat = start("@command('ping')\ndef ping(): return 'one'")
    assert texts(chat.say("ping")) == ["one"]
    write_handlers(waypost_folder, "@command('ping')\ndef ping(): return 'two'")
    eventually(lambda: texts(chat.say("ping")) == ["two"])
    for broken, line in [("\n\ndef ping(:", 5), ("@command('ping {x}')\ndef ping(): ...", 3)]:
        write_handlers(waypost_folder, broken)
        eventually(lambda line=line: f"handlers.py, line {line}" in caplog.text)
        assert texts(chat.say("ping")) == ["two"]


def test_commands_come_from_a_package_and_from_entry_points(run, waypost_folder, tmp_path):
    (waypost_folder / "handlers.py").unlink()
    header = "from waypost.bot import command\n"
    ping = "from ..shared import WORD\n@command('ping')\ndef ping(): return WORD"
    files = {
        "bot/handlers/shared.py": "WORD = 'package'",
        "bot/handlers/ops/ping.py": header + ping,
        "bot/handlers/again.py": f"{header}import handlers.ops.ping",
        "site/extra.py": f"{header}@command('pong')\ndef pong(): return 'installed'",
        "site/extra-1.dist-info/METADATA": "Name: extra\nVersion: 1",
        "site/extra-1.dist-info/entry_points.txt": "[waypost.commands]\nextra = extra",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    result = run("chat", input="ping\npong\n", PYTHONPATH=str(tmp_path / "site"))
    assert result.stdout.split() == ["package", "installed"], result.stderr


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_is_reported_and_never_repeated(spawn, fake_slack, waypost_folder, stop):
    write_handlers(
        waypost_folder,
        """
@command("migrate db")
def migrate():
    import time
    with open("runs", "a") as runs:
        runs.write("x")
    time.sleep(600)
""",
    )
    runs = waypost_folder / "runs"
    process = spawn(fake_slack.environment)
    ts = f"{datetime.now().timestamp():.6f}"
    event = payloads.envelope(payloads.message("migrate db", "U0MEMBER", "D0MEMBER", ts))
    assert fake_slack.send(event).result()
    eventually(lambda: runs.exists() and runs.read_text())
    process.send_signal(stop)
    process.wait(30)
    assert len(fake_slack.posts) == (stop == signal.SIGTERM)

    spawn(fake_slack.environment)
    assert fake_slack.send(event, retry=1).result()
    eventually(lambda: fake_slack.posts, seconds=60)
    (notice,) = fake_slack.posts
    assert ("interrupted" in notice.text, notice.thread_ts) == (True, ts)
    assert runs.read_text() == "x"


def test_an_edit_keeps_the_commands_of_imported_modules(start, waypost_folder):
    source = "from waypost.bot import command\n@command('pong')\ndef pong(): return 'kept'"
    (waypost_folder / "imported_once.py").write_text(source)
    chat = start("import imported_once")
    write_handlers(
        waypost_folder, "import imported_once\n@command('ping')\ndef ping(): return 'new'"
    )
    eventually(lambda: texts(chat.say("ping")) == ["new"])
    assert texts(chat.say("pong")) == ["kept"]


def test_handlers_that_start_a_bot_are_refused(run, waypost_folder):
    write_handlers(waypost_folder, "Waypost().decide('hello')")
    assert "handlers.py, line 3: this imports a module that starts" in run("chat").stderr


def test_a_paraphrase_keeps_its_turn_while_the_embedder_loads(start, monkeypatch):
    downloaded = threading.Event()
    monkeypatch.setattr(library, "Embedder", lambda model: downloaded.wait(60) and Embedder(model))
    chat = start()
    chat.send("could you push search to production")
    chat.send("yes")
    chat.send("deploy api to staging", user="U0OTHER")
    eventually(lambda: chat.slack.posts)
    downloaded.set()
    chat.wait()
    assert texts(chat.slack.posts)[::2] == [
        "Deploying api to staging",
        "Deploying search to production",
    ]
