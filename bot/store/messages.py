"""The message table, as dedupe record, inbox and log."""

import time
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

import sqlalchemy as sql
from sqlalchemy.dialects import postgresql, sqlite

from ..message import Message
from .tables import LEASE_SECONDS, messages

_FIELDS = [each.name for each in fields(Message)]
_column = messages.c
_INSERT_IF_NEW: dict[str, Any] = {
    name: dialect.insert(messages).on_conflict_do_nothing().returning(_column.id)
    for name, dialect in {"sqlite": sqlite, "postgresql": postgresql}.items()
}


@dataclass(frozen=True)
class Claimed:
    """A message to work on. One that was `handled` has been edited, and only needs a new label."""

    id: int
    message: Message
    text_as_of: float
    handled: bool
    claimed_at: float = field(default_factory=time.monotonic)


@dataclass(frozen=True)
class Outcome:
    claimed: Claimed
    label: str
    confidence: float
    action: str


def add(connection: sql.Connection, message: Message, as_of: float, stored_at: float) -> int | None:
    """Store a message with its text `as_of` a time. Give its id if that edits a stored one.

    Copies may come in any order. The newest text wins, and nothing revives a deleted message.
    """
    now = time.time()
    row = vars(message) | {
        "text_as_of": as_of,
        "deleted": False,
        "stored_at": stored_at,
        "due_at": now,
    }
    if connection.scalar(_INSERT_IF_NEW[connection.dialect.name], row):
        return None

    stored = connection.execute(_one(message.workspace, message.channel, message.ts)).one()
    if stored.text is None:
        return None
    changes: dict[str, Any] = {}
    if stored.conversation == "unknown":
        changes["conversation"] = message.conversation
    if message.shared:
        changes["shared"] = True
    if as_of > stored.text_as_of and message.edited:
        changes["text_as_of"] = as_of
        if message.text != stored.text:
            changes |= {"text": message.text, "edited": True, "addressed": message.addressed}
            changes |= {"due_at": stored.due_at or now}
    if changes:
        connection.execute(messages.update().where(_column.id == stored.id).values(changes))
    return int(stored.id) if "text" in changes else None


def delete(
    connection: sql.Connection, workspace: str, channel: str, ts: str, stored_at: float
) -> int:
    """Leave only a marker, even for a message that has not arrived yet, and give its id."""
    marker = {"workspace": workspace, "channel": channel, "ts": ts, "text_as_of": 0}
    marker |= {"deleted": True, "stored_at": stored_at}
    connection.execute(_INSERT_IF_NEW[connection.dialect.name], marker).all()
    message_id: int = connection.execute(_one(workspace, channel, ts)).one().id
    erase(connection, message_id, deleted=True, due_at=None, claimed_by=None)
    return message_id


def link(connection: sql.Connection, message_id: int, request: int) -> None:
    connection.execute(messages.update().where(_column.id == message_id).values(answered=request))


def is_edited_since(connection: sql.Connection, claimed: Claimed) -> bool:
    text = connection.scalar(sql.select(_column.text).filter_by(id=claimed.id))
    return text not in (None, claimed.message.text)


def erase(connection: sql.Connection, message_id: int, **also: Any) -> None:
    blank = {"text": None, "label": None, "confidence": None}
    connection.execute(messages.update().where(_column.id == message_id).values(blank | also))


def _one(workspace: str, channel: str, ts: str) -> Any:
    identity = {"workspace": workspace, "channel": channel, "ts": ts}
    return messages.select().filter_by(**identity).with_for_update()


def from_row(row: Mapping[Any, Any]) -> Message:
    values: dict[str, Any] = {name: row[name] for name in _FIELDS} | {"text": row["text"] or ""}
    return Message(**values)


def get(connection: sql.Connection, message_id: int) -> Message:
    query = messages.select().where(_column.id == message_id)
    return from_row(connection.execute(query).mappings().one())


_now = sql.bindparam("now", type_=sql.Double)
_other = messages.alias().c
_DUE = (
    messages.select()
    .where(
        _column.due_at <= _now,
        _column.workspace.in_(sql.bindparam("workspaces", expanding=True)),
        # A person's messages in a channel wait for those of theirs that are being worked on.
        sql.tuple_(_column.channel, _column.user).not_in(
            sql.select(_other.channel, _other.user).where(
                _other.due_at > _now, _other.claimed_by.is_not(None)
            )
        ),
    )
    .order_by(_column.ts)
    .limit(sql.bindparam("most"))
    .with_for_update(skip_locked=True)
)
_CHANGE = messages.update().where(_column.id.in_(sql.bindparam("ids", expanding=True)))


def claim(
    connection: sql.Connection, owner: str, workspaces: Collection[str], most: int
) -> list[Claimed]:
    values = {"now": time.time(), "workspaces": list(workspaces), "most": most}
    found = [
        Claimed(row["id"], from_row(row), row["text_as_of"], handled=row["action"] is not None)
        for row in connection.execute(_DUE, values).mappings()
    ]
    if found:
        lease = {"claimed_by": owner, "due_at": time.time() + LEASE_SECONDS}
        connection.execute(_CHANGE, {"ids": [claimed.id for claimed in found], **lease})
    return found


def any_waiting(connection: sql.Connection, workspaces: Collection[str]) -> bool:
    waiting = _column.due_at.is_not(None) & _column.workspace.in_(workspaces)
    return bool(connection.scalar(sql.select(sql.exists().where(waiting))))


def release(
    connection: sql.Connection, owner: str, message_id: int, seconds: float, *, keep_turn: bool
) -> None:
    """Give up a claim for `seconds`. With `keep_turn`, the person's later messages wait too."""
    later = {"claimed_by": "nobody" if keep_turn else None, "due_at": time.time() + seconds}
    connection.execute(messages.update().filter_by(id=message_id, claimed_by=owner).values(later))


_FINISH = (
    messages.update()
    .where(_column.id == sql.bindparam("message"), _column.claimed_by == sql.bindparam("owner"))
    .values(
        claimed_by=None,
        action=sql.func.coalesce(_column.action, sql.bindparam("taken")),
        # Text that was edited meanwhile falls due again, for its label.
        due_at=sql.case((_column.text_as_of > sql.bindparam("seen"), _now)),
    )
)


def finish(connection: sql.Connection, owner: str, outcomes: Sequence[Outcome]) -> bool:
    """Record outcomes. False means that a message was deleted, or its claim lost, meanwhile."""
    rows = [
        {"message": o.claimed.id, "owner": owner, "seen": o.claimed.text_as_of, "now": time.time()}
        | {"label": o.label, "confidence": o.confidence, "taken": o.action}
        for o in outcomes
    ]
    return connection.execute(_FINISH, rows).rowcount == len(rows)


def denied_since(connection: sql.Connection, message: Message, since: float) -> bool:
    earlier = sql.select(_column.id).filter_by(
        workspace=message.workspace, channel=message.channel, user=message.user, action="deny"
    )
    query = earlier.where(_column.ts != message.ts, _column.stored_at > since)
    return connection.scalar(query.limit(1)) is not None


def expire(connection: sql.Connection, stored_before: float) -> int:
    """Delete some old messages, few enough not to hold up an ack. Give how many."""
    old = sql.select(_column.id).where(_column.stored_at < stored_before).limit(1000)
    return connection.execute(messages.delete().where(_column.id.in_(old))).rowcount


def search(
    connection: sql.Connection,
    *,
    words: Sequence[str],
    label: str | None,
    stored_since: float,
    limit: int | None,
) -> Iterator[dict[str, Any]]:
    """Give the latest `limit` logged messages that hold all the words, the oldest first."""
    shown = ["text", "label", "confidence", "action", "workspace", "channel", "ts", "user"]
    query = sql.select(_column.id, *(_column[name] for name in shown)).where(
        _column.text.is_not(None),
        _column.pressed_on.is_(None),
        _column.stored_at >= stored_since,
        *(_column.text.icontains(word, autoescape=True) for word in words),
    )
    if label:
        query = query.where(_column.label == label)
    if limit is not None:
        query = sql.select(query.order_by(_column.id.desc()).limit(limit).subquery())
    for row in connection.execute(query.order_by("id")).mappings():
        yield {name: row[name] for name in shown}
