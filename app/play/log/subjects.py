"""Whose history an entry belongs to: those it was done for or to, and those whom its events are about."""

import re
from collections.abc import Iterable

from app.play.log.entry import Entry
from app.rules.core.documents import Table
from app.rules.core.events import Event, spoken
from app.rules.table.figures import Figure


def cast_of(entry: Entry, table: Table) -> dict[str, str]:
    """The characters in an entry, with their names. `table` is as the entry found it."""
    names = {c.id: c.after["name"] for c in entry.changes if c.kind == "character" and c.after and c.whole}
    involved = [*entry.subjects, *entry.uses, *(figure for event in entry.events for figure in event.figures)]
    figures = filter(None, (table.find(Figure, figure) for figure in involved))
    return {figure.id: figure.name for figure in figures if figure.is_character} | names


def cast_in(entry: Entry, events: list[Event]) -> set[str]:
    """As far as a reader of just these events knows, so that a filter tells them nothing more than the entry does."""
    if entry.version == 1:
        named = named_in("\n".join(spoken(event.parts) for event in events), entry.cast.values())
        return {character for character, name in entry.cast.items() if name in named or character in entry.subjects}
    return entry.cast.keys() & {*entry.subjects, *entry.uses, *(each for event in events for each in event.figures)}


def named_in(text: str, names: Iterable[str]) -> set[str]:
    """For entries of version 1, which have only their words. The longest name wins, so “Big Tom” does not name Tom."""
    present = sorted({name for name in names if name in text}, key=len, reverse=True)
    return set(re.findall(rf"(?<!\w)(?:{'|'.join(map(re.escape, present))})(?!\w)", text)) if present else set()
