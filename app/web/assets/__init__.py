"""Static files. Each is joined, fingerprinted and compressed when it is first asked for, so there is no build step."""

import gzip
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import PurePosixPath

from markupsafe import Markup

from app.rules.registry import GAMES
from app.settings import RESOURCES
from app.web.assets.joining import joined_script, joined_stylesheet

STATIC = RESOURCES / "static"

_TEXT = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".LICENSE": "text/plain"}
_PACKED = {".png": "image/png", ".woff2": "font/woff2"}


@dataclass(frozen=True)
class Asset:
    fingerprint: str
    media_type: str
    body: bytes
    gzipped: bytes | None


@cache
def names() -> frozenset[str]:
    files = {path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*") if path.suffix in _TEXT | _PACKED}
    return frozenset(files | {f"games/{key}.css" for key in GAMES})


@cache
def asset(name: str) -> Asset:
    body, suffix = _contents(name), PurePosixPath(name).suffix
    gzipped = gzip.compress(body, mtime=0) if suffix in _TEXT else None
    return Asset(sha256(body).hexdigest()[:10], (_TEXT | _PACKED)[suffix], body, gzipped)


@cache
def static_url(name: str) -> str:
    """An address that changes whenever the file does, or anything that it imports."""
    return f"/static/{asset(name).fingerprint}/{name}"


@cache
def data_url(name: str) -> str:
    """For a file that is smaller than a request for it."""
    return f"data:{asset(name).media_type};base64,{b64encode(asset(name).body).decode()}"


@cache
def theme_script() -> Markup:
    """Goes in the page itself: it must run before the first paint, even in a browser too old for the rest."""
    return Markup(_read("js/first.js"))


def theme_script_hash() -> str:
    """By which the content security policy allows that script, and no other, in a page."""
    return f"'sha256-{b64encode(sha256(theme_script().encode()).digest()).decode()}'"


def _contents(name: str) -> bytes:
    if name.startswith("games/"):  # what all games share, and then the game's own rules if it has any
        sheets = ["css/seated.css", name] if (STATIC / name).exists() else ["css/seated.css"]
        return "".join(joined_stylesheet(sheet, _read, static_url) for sheet in sheets).encode()
    if name.startswith("css/"):
        return joined_stylesheet(name, _read, static_url).encode()
    if name.startswith("js/"):
        return joined_script(name, _read).encode()
    return (STATIC / name).read_bytes()


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")
