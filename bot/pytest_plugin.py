"""The `waypost` fixture. pytest loads this at every start, so the imports wait until it is used."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from .testing import Chat, FakeSlack


@pytest.fixture
def waypost_folder(request: pytest.FixtureRequest) -> Path:
    """The bot to test. Override this fixture if it is not in pytest's root folder."""
    return request.config.rootpath


@pytest.fixture
def fake_slack(monkeypatch: pytest.MonkeyPatch) -> Iterator["FakeSlack"]:
    """A stand-in Slack on loopback."""
    from .testing import FakeSlack

    # Slack's SDK would send even loopback traffic through a proxy.
    for variable in ("HTTPS_PROXY", "HTTP_PROXY", "https_proxy", "http_proxy"):
        monkeypatch.delenv(variable, raising=False)
    with FakeSlack() as slack:
        yield slack


@pytest.fixture
def waypost(waypost_folder: Path, fake_slack: "FakeSlack", tmp_path: Path) -> Iterator["Chat"]:
    """The bot, connected to `fake_slack` through the real Bolt, with a database of its own."""
    from .testing import Chat

    with Chat(waypost_folder, fake_slack, tmp_path / "waypost.db") as chat:
        yield chat
