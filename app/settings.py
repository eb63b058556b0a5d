"""Settings, from TABLESIDE_* environment variables."""

from ipaddress import ip_network
from pathlib import Path
from typing import Literal

from platformdirs import user_data_path
from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

_PACKAGE = Path(__file__).parent
# A wheel carries templates, static files, packs and migrations inside the package; a checkout has them beside it.
RESOURCES = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent


def _default_database_url() -> str:
    return f"sqlite:///{user_data_path('tableside', appauthor=False) / 'tableside.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TABLESIDE_", env_ignore_empty=True)

    database_url: str = Field(default_factory=_default_database_url)
    originals_folder: Path | None = None  # for PDFs, with PostgreSQL
    public_url: str | None = Field(None, pattern=r"^https?://[^/\s]+/?$")
    create_password: str | None = None
    creators: Literal["host", "local", "anyone"] | None = None  # who starts campaigns, if there is no password
    rate_limits: bool = True
    daily_backups: int = Field(7, ge=0)
    host_page: bool | None = None  # by default, when the server is started in a terminal
    trusted_proxies: str = "127.0.0.1,::1"

    @property
    def who_creates(self) -> str:
        return self.creators or ("host" if self.public_url else "local")

    @field_validator("trusted_proxies")
    @classmethod
    def _networks(cls, listed: str) -> str:
        # uvicorn would take a typo for a name, and quietly trust nobody.
        for network in listed.split(","):
            ip_network(network.strip())
        return listed
