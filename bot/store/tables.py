"""The schema. A change here needs a migration in `migrations/versions`. Times are Unix seconds.

`due_at` says when work on a row may start; NULL means that there is none. A process claims a row
by setting `claimed_by` and pushing `due_at` ahead, again and again for as long as it lives. So the
work of a dead process falls due by itself.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

LEASE_SECONDS = 20

metadata = MetaData()
_Id = BigInteger().with_variant(Integer, "sqlite")


def _due_index(name: str) -> Index:
    pending = text("due_at IS NOT NULL")
    return Index(name, "due_at", sqlite_where=pending, postgresql_where=pending)


# The log, the inbox and the dedupe record. A row without text marks what must not come back.
messages = Table(
    "messages",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("workspace", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("ts", Text, nullable=False),
    Column("user", Text),
    Column("text", Text),
    Column("bot_user", Text),
    Column("conversation", Text),
    Column("addressed", Boolean),
    Column("thread_ts", Text),
    Column("shared", Boolean),
    Column("edited", Boolean),
    Column("pressed_on", BigInteger),
    Column("response_url", Text),
    Column("text_as_of", Double, nullable=False),
    Column("deleted", Boolean, nullable=False),
    Column("stored_at", Double, nullable=False, index=True),
    Column("label", Text),
    Column("confidence", Double),
    Column("action", Text),
    Column("answered", BigInteger),  # The request that this message gave a value or a yes to.
    Column("due_at", Double),
    Column("claimed_by", Text),
    UniqueConstraint("workspace", "channel", "ts", name="uq_messages_identity"),
    _due_index("ix_messages_due"),
    sqlite_autoincrement=True,
)

# A command on its way from being asked for to having run.
requests = Table(
    "requests",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("message", ForeignKey("messages.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("requester", Text, nullable=False, index=True),
    Column("state", Text, nullable=False, index=True),
    Column("calls", JSON, nullable=False),
    Column("expires_at", Double),
    Column("exclusive", Text),
    Column("progress_post", Text),
    Column("due_at", Double),
    Column("claimed_by", Text),
    UniqueConstraint("exclusive", name="uq_requests_exclusive"),
    sqlite_autoincrement=True,
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("message", ForeignKey("messages.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("workspace", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("reply", JSON, nullable=False),
    Column("progress_of", BigInteger),
    Column("failures", Integer, nullable=False),
    Column("in_doubt", Boolean, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("claimed_by", Text),
    Index("ix_outbox_queue", "workspace", "channel", "id"),
    sqlite_autoincrement=True,
)

# Holds no text and refers to no other row, so it outlives them.
audit = Table(
    "audit",
    metadata,
    Column("id", _Id, primary_key=True),
    Column("time", Double, nullable=False),
    Column("workspace", Text, nullable=False),
    Column("channel", Text, nullable=False),
    Column("user", Text, nullable=False),
    Column("command", Text, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("request", BigInteger),
)
