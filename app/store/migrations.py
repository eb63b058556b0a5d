"""Alembic, which is large and so is loaded only when it is needed."""

from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect

from app.settings import RESOURCES
from app.store.backend import newer

if TYPE_CHECKING:
    from alembic.config import Config


def configuration() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(RESOURCES / "migrations").replace("%", "%%"))
    return config


def revisions() -> list[str]:
    """Every version of the tables that this Tableside knows, oldest first. A file begins with its number."""
    return sorted(file.stem.partition("_")[0] for file in (RESOURCES / "migrations" / "versions").glob("[0-9]*.py"))


def upgrade(connection: Connection, place: str) -> None:
    if inspect(connection).has_table("alembic_version"):
        stored = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
        if stored == revisions()[-1]:
            return
        if stored not in (None, *revisions()):
            raise newer(place)
    from alembic import command

    settings = configuration()
    settings.attributes["connection"] = connection
    command.upgrade(settings, "head")
