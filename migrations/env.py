"""Alembic's entry point. The caller lends its connection, and owns the transaction."""

from alembic import context

from app.platform.sql.tables import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    transactional_ddl=True,
)
context.run_migrations()
