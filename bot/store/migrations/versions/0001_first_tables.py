"""Messages, requests, the outbox and audit records."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "audit",
        sa.Column("id", _ID, nullable=False),
        sa.Column("time", sa.Double(), nullable=False),
        sa.Column("workspace", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("user", sa.Text(), nullable=False),
        sa.Column("command", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("request", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "messages",
        sa.Column("id", _ID, nullable=False),
        sa.Column("workspace", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("ts", sa.Text(), nullable=False),
        sa.Column("user", sa.Text()),
        sa.Column("text", sa.Text()),
        sa.Column("bot_user", sa.Text()),
        sa.Column("conversation", sa.Text()),
        sa.Column("addressed", sa.Boolean()),
        sa.Column("thread_ts", sa.Text()),
        sa.Column("shared", sa.Boolean()),
        sa.Column("edited", sa.Boolean()),
        sa.Column("pressed_on", sa.BigInteger()),
        sa.Column("response_url", sa.Text()),
        sa.Column("text_as_of", sa.Double(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("stored_at", sa.Double(), nullable=False),
        sa.Column("label", sa.Text()),
        sa.Column("confidence", sa.Double()),
        sa.Column("action", sa.Text()),
        sa.Column("answered", sa.BigInteger()),
        sa.Column("due_at", sa.Double()),
        sa.Column("claimed_by", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("workspace", "channel", "ts", name="uq_messages_identity"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_messages_due",
        "messages",
        ["due_at"],
        sqlite_where=sa.text("due_at IS NOT NULL"),
        postgresql_where=sa.text("due_at IS NOT NULL"),
    )
    op.create_index(op.f("ix_messages_stored_at"), "messages", ["stored_at"])
    op.create_table(
        "outbox",
        sa.Column("id", _ID, nullable=False),
        sa.Column("message", _ID, nullable=False),
        sa.Column("workspace", sa.Text(), nullable=False),
        sa.Column("channel", sa.Text(), nullable=False),
        sa.Column("reply", sa.JSON(), nullable=False),
        sa.Column("progress_of", sa.BigInteger()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("in_doubt", sa.Boolean(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.Column("claimed_by", sa.Text()),
        sa.ForeignKeyConstraint(["message"], ["messages.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_outbox_message"), "outbox", ["message"])
    op.create_index("ix_outbox_queue", "outbox", ["workspace", "channel", "id"])
    op.create_table(
        "requests",
        sa.Column("id", _ID, nullable=False),
        sa.Column("message", _ID, nullable=False),
        sa.Column("requester", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("calls", sa.JSON(), nullable=False),
        sa.Column("expires_at", sa.Double()),
        sa.Column("exclusive", sa.Text()),
        sa.Column("progress_post", sa.Text()),
        sa.Column("due_at", sa.Double()),
        sa.Column("claimed_by", sa.Text()),
        sa.ForeignKeyConstraint(["message"], ["messages.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("exclusive", name="uq_requests_exclusive"),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_requests_message"), "requests", ["message"])
    op.create_index(op.f("ix_requests_requester"), "requests", ["requester"])
    op.create_index(op.f("ix_requests_state"), "requests", ["state"])
