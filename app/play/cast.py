"""Whose history an entry belongs to: those it was done for, and those it names.

It goes by the words and not by the sheets that changed, so that a filter can tell a reader nothing that the
entry itself does not.
"""

import re
from collections.abc import Iterable

from app.play.entry import Entry
from app.rules.core.documents import Table
from app.rules.core.events import spoken
from app.rules.table.figures import Figure


def cast_of(entry: Entry, table: Table) -> dict[str, str]:
    """The characters in an entry, with their names. `table` is as the entry found it."""
    names = {figure.id: figure.name for figure in table.all(Figure) if figure.is_character}
    names |= {c.id: c.after["name"] for c in entry.changes if c.kind == "character" and c.after and c.whole}
    mentioned = named_in("\n".join(spoken(event.parts) for event in entry.events), names.values())
    involved = entry.touches & names.keys()
    # Of two namesakes, it is the one who took part.
    settled = {names[character] for character in involved}
    return {
        character: name
        for character, name in names.items()
        if character in entry.subjects or (name in mentioned and (character in involved or name not in settled))
    }


def named_in(text: str, names: Iterable[str]) -> set[str]:
    """The names that stand as whole words. The longest wins, so “Big Tom” does not name Tom."""
    present = sorted({name for name in names if name in text}, key=len, reverse=True)
    return set(re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, present))})(?!\w)", text)) if present else set()
