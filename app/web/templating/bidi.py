"""Keeping sums the right way round beside names in scripts that run from right to left."""

import re

from markupsafe import Markup, escape

_LETTER = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"  # Hebrew, Arabic and their neighbours
_RUN = re.compile(rf"({_LETTER}(?:[^A-Za-z]*{_LETTER})?)")


def isolated(text: str) -> str:
    """A browser would draw the numbers after such a name backwards too, so that "3 → 5" read as "5 → 3"."""
    if len(pieces := _RUN.split(text)) == 1:
        return escape(text)  # an entry keeps the words that it was written in
    return Markup().join(Markup("<bdi>%s</bdi>") % piece if at % 2 else piece for at, piece in enumerate(pieces))
