"""Requests: commands that wait for a value, a confirmation or an approval, or that are running."""

import time
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import sqlalchemy as sql

from ..commands.request import OPEN, Call, Request, State
from ..message import Message
from . import messages
from .tables import LEASE_SECONDS, requests
from .tables import messages as message_table

_column, _origin = requests.c, message_table.c
_WITH_ORIGIN = sql.select(
    _column.id.label("request"), _column.state, _column.calls, _column.expires_at, message_table
).join_from(requests, message_table)


def _find(connection: sql.Connection, query: Any) -> list[Request]:
    return [
        Request(
            id=row["request"],
            state=row["state"],
            calls=tuple(Call(**call) for call in row["calls"]),
            expires_at=row["expires_at"],
            origin=messages.from_row(row),
            origin_id=row["id"],
        )
        for row in connection.execute(query).mappings()
    ]


def answered_by(connection: sql.Connection, message: Message) -> Request | None:
    """Give the request that a message could be answering: its author's latest in that place.

    Never an earlier one, so that a second "yes" confirms nothing.
    """
    query = _WITH_ORIGIN.where(_origin.workspace == message.workspace)
    if message.pressed_on is not None:
        query = query.where(_column.id == message.pressed_on)
    elif message.thread_ts or message.addressed:
        query = query.where(
            _column.requester == message.user,
            _origin.channel == message.channel,
            _origin.ts < message.ts,  # A late retry can be older than the request.
            (_origin.conversation == "slash") == (message.conversation == "slash"),
        )
        if message.thread_ts:
            query = query.where(sql.func.coalesce(_origin.thread_ts, _origin.ts) == message.thread)
    else:
        return None
    return next(iter(_find(connection, query.order_by(_column.id.desc()).limit(1))), None)


def create(connection: sql.Connection, origin_id: int, origin: Message) -> Request:
    row = {"message": origin_id, "requester": origin.user, "state": "new", "calls": []}
    request_id = connection.execute(requests.insert().returning(_column.id), row).scalar_one()
    return Request(request_id, "new", (), None, origin, origin_id)


def move(
    connection: sql.Connection,
    request: Request,
    state: State,
    calls: Sequence[Call] = (),
    *,
    expires_at: float | None = None,
    runner: str | None = None,
    exclusive: str | None = None,
) -> bool:
    """Change a request's state. False means that someone else changed it first."""
    changes = {
        "state": state,
        "calls": [asdict(call) for call in calls],
        "expires_at": expires_at,
        "exclusive": exclusive,
        "claimed_by": runner,
        "due_at": time.time() + LEASE_SECONDS if runner else None,
    }
    unchanged = requests.update().filter_by(id=request.id, state=request.state)
    return connection.execute(unchanged.values(changes)).rowcount == 1


def is_running_exclusively(connection: sql.Connection, command: str) -> bool:
    return connection.scalar(sql.select(_column.id).filter_by(exclusive=command)) is not None


def any_running(connection: sql.Connection, owner: str) -> bool:
    query = sql.select(_column.id).filter_by(state="running", claimed_by=owner)
    return connection.scalar(query.limit(1)) is not None


def open_for(connection: sql.Connection, message_id: int) -> list[Request]:
    """Give the open requests that a message made or added to."""
    answered = sql.select(_origin.answered).filter_by(id=message_id).correlate(None)
    rests_on_it = (_column.message == message_id) | _column.id.in_(answered)
    return _find(connection, _WITH_ORIGIN.where(rests_on_it, _column.state.in_(OPEN)))


def overdue(connection: sql.Connection, now: float) -> list[Request]:
    return _find(connection, _WITH_ORIGIN.where(_column.state.in_(OPEN), _column.expires_at < now))


def abandoned(connection: sql.Connection, owner: str) -> list[Request]:
    """Give the runs of other processes that have stopped renewing their claim."""
    lapsed = (_column.claimed_by != owner) & (_column.due_at < time.time())
    return _find(connection, _WITH_ORIGIN.where(_column.state == "running", lapsed))
