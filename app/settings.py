"""Settings, from TABLESIDE_* environment variables."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict

_PACKAGE = Path(__file__).parent
# A wheel carries templates, static files, packs and migrations inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('tableside', appauthor=False) / 'tableside.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TABLESIDE_", env_ignore_empty=True)

    database_url: str = Field(default_factory=_default_database_url)
    public_url: str | None = None
    create_password: str | None = None
