"""Replies that wait to be posted, in one queue for each channel."""

import time
from collections.abc import Collection
from dataclasses import asdict, dataclass

import sqlalchemy as sql

from ..message import Button, Message, Reply
from ..posts import split_into_posts
from . import messages
from .tables import LEASE_SECONDS, outbox, requests
from .tables import messages as message_table

_column = outbox.c


@dataclass(frozen=True)
class Outgoing:
    id: int
    message_id: int
    reply: Reply
    to: Message
    replacing: str | None
    failures: int
    in_doubt: bool


def add(connection: sql.Connection, message_id: int, reply: Reply) -> None:
    """Queue a reply to a stored message, unless that has been deleted."""
    place = connection.execute(
        sql.select(message_table.c.workspace, message_table.c.channel).filter_by(
            id=message_id, deleted=False
        )
    ).first()
    if place is None:
        return
    row = {"message": message_id, "workspace": place.workspace, "failures": 0, "in_doubt": False}
    row |= {"channel": reply.channel or place.channel, "due_at": time.time(), "progress_of": None}
    if reply.manner == "progress":
        row["progress_of"] = reply.request
        if connection.scalar(sql.select(requests.c.progress_post).filter_by(id=reply.request)):
            row["channel"] = f"progress of {reply.request}"  # Edits have a rate limit of their own.
        # A waiting update takes the new text, and keeps its place and any wait that Slack set.
        waiting = outbox.update().filter_by(progress_of=reply.request, claimed_by=None)
        if connection.execute(waiting.values(reply=asdict(split_into_posts(reply)[0]))).rowcount:
            return
    connection.execute(
        outbox.insert(), [row | {"reply": asdict(p)} for p in split_into_posts(reply)]
    )


_queue_heads = sql.select(sql.func.min(_column.id)).group_by(_column.workspace, _column.channel)
_DUE = (
    outbox.select()
    .where(
        _column.id.in_(_queue_heads),
        _column.due_at <= sql.bindparam("now"),
        _column.workspace.in_(sql.bindparam("workspaces", expanding=True)),
    )
    .order_by(_column.id)
    .limit(1)
    .with_for_update(skip_locked=True)
)


def any_waiting(connection: sql.Connection, workspaces: Collection[str]) -> bool:
    waiting = _column.workspace.in_(workspaces)
    return bool(connection.scalar(sql.select(sql.exists().where(waiting))))


def claim(connection: sql.Connection, owner: str, workspaces: Collection[str]) -> Outgoing | None:
    values = {"now": time.time(), "workspaces": list(workspaces)}
    row = connection.execute(_DUE, values).mappings().first()
    if row is None:
        return None
    lease = {"claimed_by": owner, "due_at": time.time() + LEASE_SECONDS}
    connection.execute(outbox.update().filter_by(id=row["id"]).values(lease))
    progress = sql.select(requests.c.progress_post).filter_by(id=row["progress_of"])
    return Outgoing(
        id=row["id"],
        message_id=row["message"],
        reply=Reply(**row["reply"] | {"buttons": [Button(**b) for b in row["reply"]["buttons"]]}),
        to=messages.get(connection, row["message"]),
        replacing=connection.scalar(progress) if row["progress_of"] else None,
        failures=row["failures"],
        # The process that held it may have died between posting and saying so.
        in_doubt=row["in_doubt"] or row["claimed_by"] is not None,
    )


def remove(connection: sql.Connection, outgoing: Outgoing, post: str | None) -> None:
    connection.execute(outbox.delete().filter_by(id=outgoing.id))
    if post and outgoing.reply.manner == "progress":
        request = requests.update().filter_by(id=outgoing.reply.request)
        connection.execute(request.values(progress_post=post))


def postpone(
    connection: sql.Connection, outgoing_id: int, seconds: float, *, failures: int, in_doubt: bool
) -> None:
    later = {"due_at": time.time() + seconds, "claimed_by": None}
    row = outbox.update().filter_by(id=outgoing_id)
    connection.execute(row.values(**later, failures=failures, in_doubt=in_doubt))


def withdraw(connection: sql.Connection, message_id: int) -> None:
    connection.execute(outbox.delete().filter_by(message=message_id))
