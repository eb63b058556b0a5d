"""Static files. Each is fingerprinted and compressed when it is first asked for, so there is no build step."""

import gzip
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath

from markupsafe import Markup

from app import game_files
from app.rules.registry import GAMES
from app.web.assets.stylesheets import joined_stylesheet

_TEXT = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".LICENSE": "text/plain"}
_PACKED = {".png": "image/png", ".webp": "image/webp", ".woff2": "font/woff2"}


@dataclass(frozen=True)
class Asset:
    fingerprint: str
    media_type: str
    body: bytes
    gzipped: bytes | None


@cache
def files() -> dict[str, Path]:
    """Tableside's own and those of games' packages, by name. A package cannot replace one of Tableside's."""
    folders = [root / "static" for root in reversed(game_files.roots())]
    found = {path.relative_to(folder).as_posix(): path for folder in folders for path in folder.rglob("*")}
    return {name: path for name, path in found.items() if path.suffix in _TEXT | _PACKED}


def exists(name: str) -> bool:
    return name in files() or name in (f"games/{key}.css" for key in GAMES)


@cache
def asset(name: str) -> Asset:
    body = _contents(name)
    suffix = PurePosixPath(name).suffix
    gzipped = gzip.compress(body, mtime=0) if suffix in _TEXT else None
    # Modules import each other by relative addresses, so they share one fingerprint.
    fingerprint = _fingerprint(_all_modules() if name.startswith("js/") else body)
    return Asset(fingerprint, (_TEXT | _PACKED)[suffix], body, gzipped)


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
    if not name.endswith(".css"):
        return files()[name].read_bytes()
    sheets = _sheets_of_game(PurePosixPath(name).stem) if name.startswith("games/") else [name]
    return "".join(joined_stylesheet(sheet, _read, static_url) for sheet in sheets).encode()


def _sheets_of_game(key: str) -> list[str]:
    """What all games share, then the styles of each game that this one extends, and its own last."""
    sheets = [f"games/{each}.css" for each in reversed(game_files.lineage_of(key))]
    return ["css/seated.css", *(sheet for sheet in sheets if sheet in files())]


def _all_modules() -> bytes:
    return b"".join(path.read_bytes() for name, path in sorted(files().items()) if name.startswith("js/"))


def _fingerprint(contents: bytes) -> str:
    return sha256(contents).hexdigest()[:10]


def _read(name: str) -> str:
    return files()[name].read_text(encoding="utf-8")
