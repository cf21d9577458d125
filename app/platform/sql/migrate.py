"""Brings a database up to this release's tables."""

import logging
from importlib import resources

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from app.platform.sql.dialects import Lock, hold
from arena.errors import Refused

log = logging.getLogger(__name__)


def is_current(connection: Connection) -> bool:
    """Refuses a database that a newer release has migrated."""
    scripts = ScriptDirectory.from_config(_config())
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and not is_known(found):
        raise Refused(
            f"The database was written by a newer release of Flambeau (schema {found}, and this "
            f"release stops at {scripts.get_current_head()}); upgrade Flambeau to open it"
        )
    return found == scripts.get_current_head()


def is_known(revision: str) -> bool:
    scripts = ScriptDirectory.from_config(_config())
    return any(script.revision == revision for script in scripts.walk_revisions())


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Of servers that start together, one migrates and the rest wait for its transaction."""
    hold(connection, Lock.SCHEMA)
    if not is_current(connection):
        if found := MigrationContext.configure(connection).get_current_revision():
            log.info("Migrating the database's tables from schema %s", found)
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, revision)


def _config() -> Config:
    config = Config()
    folder = str(resources.files("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config
