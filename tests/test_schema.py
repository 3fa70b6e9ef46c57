import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from waypost.bot import StorageError, Waypost
from waypost.bot.store.tables import metadata


def test_the_migrations_build_the_declared_schema(tmp_path):
    with Waypost(tmp_path) as bot, bot.core.database.read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "waypost_version"})
        assert compare_metadata(context, metadata) == []


def test_a_database_from_a_newer_release_is_refused(tmp_path):
    with Waypost(tmp_path) as bot, bot.core.database.write() as connection:
        connection.exec_driver_sql("UPDATE waypost_version SET version_num = '9999'")
    with Waypost(tmp_path) as bot, pytest.raises(StorageError, match="newer Waypost"):
        bot.core.database.open()
