"""The prediction cache, against a real redis-server."""

import json
import signal
import subprocess
from contextlib import suppress
from itertools import count

import pytest
import redis
from conftest import eventually, free_port, program, texts


class Server:
    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        self.client = redis.Redis.from_url(self.url)
        self._command = [program("redis-server"), "--port", str(port), "--bind", "127.0.0.1"]
        self._command += ["--save", "", "--dir", folder]
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, stdout=subprocess.DEVNULL)
        eventually(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def predictions(self):
        return self.client.keys("waypost:*:*")

    def _answers(self):
        with suppress(redis.ConnectionError):
            return self.client.ping()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    server.stop()


def test_processes_share_predictions_that_hold_no_text(server, run):
    def label():
        result = run("classify", "--json", input="who has the key?\n", WAYPOST_REDIS_URL=server.url)
        return json.loads(result.stdout)["label"]

    assert label() == "question"
    (key,) = server.predictions()
    assert b"who has" not in key + server.client.get(key)
    assert server.client.ttl(key) > 0
    server.client.set(key, json.dumps({"question": 0, "command": 1, "statement": 0}))
    assert label() == "command"
    server.client.set(key, "garbage")
    assert label() == "question"


@pytest.mark.parametrize("fault", ["down", "hung"])
def test_the_bot_does_without_redis_and_returns_to_it(server, start, caplog, fault):
    chat = start(redis_url=server.url)
    chat.say("the first message")
    assert server.predictions()
    server.stop() if fault == "down" else server.process.send_signal(signal.SIGSTOP)
    for number in range(20):
        assert texts(chat.say(f"deploy svc-{number} to staging")) == [
            f"Deploying svc-{number} to staging"
        ]
    assert caplog.text.count("Going on without Redis") == 1

    server.start() if fault == "down" else server.process.send_signal(signal.SIGCONT)
    before, numbers = len(server.predictions()), count()
    eventually(
        lambda: chat.say(f"remark {next(numbers)}") and len(server.predictions()) > before + 1
    )
