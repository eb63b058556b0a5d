"""Naming a download."""

import re
import unicodedata
from urllib.parse import quote

from app.rules.core.matching import folded


def attachment(title: str, extension: str) -> str:
    """A Content-Disposition header. The plain name is for programs that do not read the other."""
    stem = "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", title).lower())) or "tableside"
    plain = "-".join(re.findall(r"[a-z0-9]+", folded(stem))) or "tableside"
    header = f'attachment; filename="{plain}.{extension}"'
    return header if plain == stem else f"{header}; filename*=UTF-8''{quote(stem)}.{extension}"
