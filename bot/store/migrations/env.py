from alembic import context

from waypost.bot.store.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    # A host app may keep its own Alembic history in the same database.
    version_table="waypost_version",
    render_as_batch=True,
)
context.run_migrations()
