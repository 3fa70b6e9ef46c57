import json
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from waypost.bot.background import wait_for
from waypost.bot.cli import cli
from waypost.bot.testing import Chat
from waypost.classifier import Classifier

settings.register_profile("seeded", derandomize=True, max_examples=150, deadline=None)
settings.load_profile("seeded")

WAYPOST = [sys.executable, "-c", "from waypost.bot.cli import main; main()"]


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("WAYPOST_", "SLACK_")):
            monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def classifier():
    return Classifier.load()


@pytest.fixture
def waypost_folder(tmp_path):
    """The sample bot."""
    cli(["init", str(tmp_path / "bot")], standalone_mode=False)
    return tmp_path / "bot"


@pytest.fixture
def start(waypost_folder, fake_slack):
    """Start the bot with the given handlers and settings, on the database that the CLI reads."""
    started = []

    def start(handlers=None, **settings):
        if handlers:
            write_handlers(waypost_folder, handlers)
        (waypost_folder / ".waypost").mkdir(exist_ok=True)
        fake_slack.rate_limits = False
        database = waypost_folder / ".waypost" / "waypost.db"
        started.append(Chat(waypost_folder, fake_slack, database, **settings))
        return started[-1]

    yield start
    for chat in started:
        chat.close()


def write_handlers(folder, source):
    imports = "from typing import Literal\nfrom waypost.bot import *\n"
    (folder / "handlers.py").write_text(imports + source)


@pytest.fixture
def run(waypost_folder):
    """Run the `waypost` command in a process of its own."""

    def run(*arguments, input="", **variables):
        return subprocess.run(
            [*WAYPOST, *arguments],
            input=input,
            cwd=waypost_folder,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run


@pytest.fixture
def logged(waypost_folder, monkeypatch, capsys):
    """Give the rows of `waypost log --json`."""

    def logged(*arguments):
        monkeypatch.chdir(waypost_folder)
        capsys.readouterr()
        cli(["log", "--json", *arguments], standalone_mode=False)
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return logged


@pytest.fixture
def spawn(waypost_folder):
    """Start `waypost run`, and wait until it is ready."""
    processes = []

    def spawn(variables, *arguments):
        process = subprocess.Popen(
            [*WAYPOST, "run", *arguments],
            cwd=waypost_folder,
            env=os.environ | variables,
            stderr=subprocess.PIPE,
            text=True,
        )
        processes.append(process)
        assert any("is ready" in line for line in process.stderr)
        return process

    yield spawn
    for process in processes:
        process.kill()
        process.communicate()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def eventually(condition, seconds=30):
    assert wait_for(condition, seconds)


def texts(posts):
    return [post.text for post in posts]


def program(name, *folders):
    path = shutil.which(name, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if path is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{name} is not installed")
    return Path(path)
