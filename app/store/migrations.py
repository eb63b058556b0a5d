"""Alembic, which is large and so is loaded only when it is needed."""

from typing import TYPE_CHECKING

from app.settings import RESOURCES

if TYPE_CHECKING:
    from alembic.config import Config


def configuration() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(RESOURCES / "migrations").replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Every version of the tables that this Tableside knows, oldest first."""
    from alembic.script import ScriptDirectory

    return [script.revision for script in ScriptDirectory.from_config(configuration()).walk_revisions()][::-1]
