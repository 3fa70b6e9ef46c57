"""Who ran, approved or was refused which command, and how it ended."""

import time
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sql

from ..message import Message
from .tables import audit


def add(
    connection: sql.Connection, by: Message, command: str, outcome: str, request: int | None
) -> None:
    who = {"workspace": by.workspace, "channel": by.channel, "user": by.user}
    what = {"time": time.time(), "command": command, "outcome": outcome, "request": request}
    connection.execute(audit.insert(), {**who, **what})


def latest(connection: sql.Connection, limit: int | None) -> Iterator[dict[str, Any]]:
    """Give the latest `limit` records, the oldest first."""
    records = audit.select().order_by(audit.c.id.desc()).limit(limit).subquery()
    for row in connection.execute(sql.select(records).order_by("id")).mappings():
        yield {name: value for name, value in row.items() if name != "id"}
