"""Connections, transactions and migrations."""

import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from ..errors import SettingsError, StorageError
from . import tables

MIGRATIONS = Path(__file__).parent / "migrations"
# A message must be stored within the three seconds that Slack allows for the ack, and may
# wait twice: for this process and for others.
_BUSY_SECONDS = 1.25


class Database:
    """Connects and migrates on first use, and again on later ones until that has worked.

    `owner` names this process in the rows that it claims.
    """

    def __init__(self, url: str | None, state_folder: Path) -> None:
        self.owner = uuid.uuid4().hex
        self._state_folder = None if url else state_folder
        default = sql.URL.create("sqlite", database=str(state_folder / "waypost.db"))
        self._engine = _create_engine(url or default)
        self._is_sqlite = self._engine.dialect.name == "sqlite"
        self._migrated = False
        # SQLite has one writer at a time, and waits for its turn by sleeping. A lock is quicker.
        self._writing = threading.Lock()

    @contextmanager
    def read(self) -> Iterator[sql.Connection]:
        self.open()
        with self._explained(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[sql.Connection]:
        self.open()
        with self._transaction() as connection:
            yield connection

    def open(self) -> None:
        if self._migrated:
            return
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        with self._transaction() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            try:
                command.upgrade(config, "head")
            except CommandError as error:
                raise StorageError(
                    f"The database was written by a newer Waypost ({error}). Upgrade Waypost."
                ) from None
        self._migrated = True

    def renew_claims(self) -> None:
        with self.write() as connection:
            for table in (tables.messages, tables.requests, tables.outbox):
                held = table.c.due_at.is_not(None) & (table.c.claimed_by == self.owner)
                until = time.time() + tables.LEASE_SECONDS
                connection.execute(table.update().where(held).values(due_at=until))

    def scrub(self) -> bool:
        """Empty SQLite's write-ahead file, where deleted text lingers. Tell whether that worked."""
        if not self._is_sqlite:
            return True
        with self.read() as connection, self._writing:
            # This must not wait for a long reader, since writers would wait behind it.
            connection.exec_driver_sql("PRAGMA busy_timeout = 0")
            is_busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_BUSY_SECONDS * 1000:.0f}")
        return not is_busy

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self) -> Iterator[sql.Connection]:
        if not self._writing.acquire(timeout=_BUSY_SECONDS):
            raise StorageError("Cannot use the database: it is too busy.")
        try:
            with self._explained():
                if not self._migrated and self._state_folder:
                    self._state_folder.mkdir(mode=0o700, exist_ok=True)
                    self._state_folder.chmod(0o700)
                    (self._state_folder / ".gitignore").write_text("*\n")
                with self._engine.begin() as connection:
                    if self._is_sqlite:
                        connection.exec_driver_sql("BEGIN IMMEDIATE")
                    yield connection
        finally:
            self._writing.release()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:  # Our reader went away, which is no fault of the database.
            raise
        except (SQLAlchemyError, OSError) as error:
            cause = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
            raise StorageError(f"Cannot use the database {self._engine.url}: {cause}") from None


def _create_engine(url: str | sql.URL) -> sql.Engine:
    try:
        url = sql.make_url(url)
        if url.get_backend_name() == "postgresql":
            return sql.create_engine(url, hide_parameters=True, pool_pre_ping=True)
        if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
            raise ValueError(url)
        engine = sql.create_engine(
            url, hide_parameters=True, max_overflow=-1, connect_args={"timeout": _BUSY_SECONDS}
        )
    except (ArgumentError, ValueError):
        raise SettingsError(
            "Bad setting database_url: write it as sqlite:///FILE "
            "or postgresql+psycopg://USER:PASSWORD@HOST/NAME."
        ) from None
    except ImportError as error:
        raise SettingsError(f"database_url needs a driver: pip install {error.name}") from None
    sql.event.listen(engine, "connect", _set_up_sqlite)
    return engine


def _set_up_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # Transactions are begun by hand, as IMMEDIATE.
    # FULL, because Slack never sends an acked message again, even after a power cut.
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
