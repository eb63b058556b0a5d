"""File names that Windows, macOS and Obsidian's links all take, and that none of them confuses with another."""

import re
import unicodedata
from itertools import count

MOST_BYTES = 100  # so that a whole path stays well within Windows' 260 characters
UNTITLED = "Untitled"

# What Windows forbids, and what ends a link, or begins a comment, code or a formula inside one.
_FORBIDDEN = re.compile(r'[<>:"/\\|?*#^\[\]%`$]')
_WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *(?:\.|$))", re.IGNORECASE)
_EXTENSION = re.compile(r"\.(?=\w{1,6}$)")  # with one, a link would be taken for that of another kind of file


class FileNames:
    """No two are alike even in different folders, so a link needs no path."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def new(self, title: str) -> str:
        """Without an extension."""
        stem = _safe(title)
        options = (f"{stem} ({nth})" if nth > 1 else stem for nth in count(1))
        name = next(option for option in options if _as_compared(option) not in self._taken)
        self._taken.add(_as_compared(name))
        return name


def _safe(title: str) -> str:
    printable = "".join(char if char.isprintable() else " " for char in unicodedata.normalize("NFC", title))
    name = " ".join(_FORBIDDEN.sub(" ", printable).split())
    name = name.encode()[:MOST_BYTES].decode(errors="ignore").strip(". ")
    name = " ".join(_EXTENSION.sub(" ", name).split())
    if device := _WINDOWS_DEVICE.match(name):
        return f"{device[0]}_{name[device.end() :]}"
    return name or UNTITLED


def _as_compared(name: str) -> str:
    """Both systems ignore case, and macOS also how an accent is encoded."""
    return unicodedata.normalize("NFKD", name.upper().casefold())
