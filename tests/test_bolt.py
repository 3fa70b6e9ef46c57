"""Mounting in a host app, signed HTTP, and what is acked."""

import asyncio
import json
import sqlite3
import time
import urllib.error
import urllib.request
from contextlib import closing

import pytest
from conftest import eventually, free_port, texts
from slack_bolt import App, BoltRequest
from slack_bolt.async_app import AsyncApp, AsyncBoltRequest
from slack_sdk import WebClient
from slack_sdk.signature import SignatureVerifier
from slack_sdk.web.async_client import AsyncWebClient

from waypost.bot import Waypost
from waypost.bot.testing import payloads


def direct(text):
    return payloads.envelope(payloads.message(text, "U0MEMBER", "D0MEMBER", f"{time.time():.6f}"))


@pytest.fixture
def app(fake_slack):
    client = WebClient(fake_slack.bot_token, base_url=fake_slack.api_url)
    return App(client=client, signing_secret="secret", raise_error_for_unhandled_request=True)


def status(app, body):
    return app.dispatch(BoltRequest(body=body, mode="socket_mode")).status


def test_the_hosts_listeners_keep_working(app, waypost_folder, fake_slack, caplog):
    heard = []
    app.message("deploy")(lambda message: heard.append("before"))
    with Waypost(waypost_folder).mount(app) as bot:
        app.use(lambda next: next())
        assert status(app, direct("deploy api to staging")) == 200
        assert status(app, direct("nobody listens to this")) == 200
        app.message("lunch")(lambda message: heard.append("after"))
        app.event("app_home_opened")(lambda event: heard.append("home"))
        app.command("/host")(lambda ack: ack())
        assert status(app, direct("lunch is here")) == 200
        assert (
            status(app, payloads.envelope({"type": "app_home_opened", "user": "U1", "tab": "home"}))
            == 200
        )
        assert status(app, payloads.slash("", "U1", "C1", "") | {"command": "/host"}) == 200
        assert bot.service.wait_until_idle(30)
    eventually(lambda: sorted(heard) == ["after", "before", "home"])
    assert sorted(texts(fake_slack.posts)) == ["Deploying api to staging", "Noted.", "Noted."]
    assert fake_slack.homes == {}
    assert caplog.text == ""


def test_an_async_app_and_its_event_loop(waypost_folder, fake_slack):
    async def main():
        client = AsyncWebClient(fake_slack.bot_token, base_url=fake_slack.api_url)
        app, loop, heard = (
            AsyncApp(client=client, signing_secret="secret"),
            asyncio.get_running_loop(),
            asyncio.Event(),
        )
        with Waypost(waypost_folder).mount(app) as bot:

            @app.message("which")
            async def listen():
                heard.set()

            @bot.command("which loop")
            async def which(ctx):
                ctx.reply("the host's" if asyncio.get_running_loop() is loop else "another")

            for text in ("the chairs arrived", "which loop"):
                request = AsyncBoltRequest(body=direct(text), mode="socket_mode")
                assert (await app.async_dispatch(request)).status == 200
            await asyncio.wait_for(heard.wait(), 30)
            assert await asyncio.to_thread(bot.service.wait_until_idle, 30)

    asyncio.run(main())
    assert texts(fake_slack.posts) == ["Noted.", "the host's"]


def test_the_host_goes_on_when_storage_fails(app, waypost_folder, tmp_path, fake_slack, caplog):
    heard = []
    app.event("message")(lambda event: heard.append(event["text"]))
    with Waypost(waypost_folder, database_url=f"sqlite:///{tmp_path}/missing/bot.db").mount(
        app
    ) as bot:
        assert status(app, direct("a private remark")) == 200
        eventually(lambda: heard == ["a private remark"])
        assert "not stored" in caplog.text
        assert "private remark" not in caplog.text
        (tmp_path / "missing").mkdir()
        assert status(app, direct("deploy api to staging")) == 200
        assert bot.service.wait_until_idle(30)
    assert texts(fake_slack.posts) == ["Deploying api to staging"]


def test_run_does_not_ack_what_it_could_not_store(start, waypost_folder):
    chat = start()
    chat.say("hello")
    event = direct("deploy api to staging")
    with closing(sqlite3.connect(waypost_folder / ".waypost" / "waypost.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert chat.slack.send(event).result() is None
    eventually(lambda: chat.slack.send(event, retry=1).result())
    chat.wait()
    assert texts(chat.slack.posts).count("Deploying api to staging") == 1


def test_signed_http(spawn, fake_slack):
    port = free_port()
    variables = fake_slack.environment | {"SLACK_APP_TOKEN": "", "SLACK_SIGNING_SECRET": "secret"}
    process = spawn(variables, "--port", str(port))

    def post(payload, secret="secret", age=0):
        body, timestamp = json.dumps(payload), str(int(time.time()) - age)
        signature = SignatureVerifier(secret).generate_signature(timestamp=timestamp, body=body)
        headers = {"X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": signature}
        headers["Content-Type"] = "application/json"
        request = urllib.request.Request(
            f"http://127.0.0.1:{port}/slack/events", body.encode(), headers
        )
        try:
            with urllib.request.urlopen(request) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            return error.code, b""

    assert b"riddle" in post({"type": "url_verification", "challenge": "riddle"})[1]
    assert post(direct("deploy forged to staging"), secret="wrong")[0] == 401
    assert post(direct("deploy replayed to staging"), age=400)[0] == 401
    assert post(direct("deploy api to staging"))[0] == 200
    eventually(lambda: fake_slack.posts)
    process.terminate()
    assert process.wait(30) == 0
    assert texts(fake_slack.posts) == ["Deploying api to staging"]
    assert process.stderr.read() == ""
