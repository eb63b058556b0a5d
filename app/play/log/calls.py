"""The GM's latest call for rolls, and the entries that answer it."""

from app.play.log.entry import Entry
from app.rules.table.prompts import Prompt


def call_after(call: tuple[Entry, ...], entry: Entry) -> tuple[Entry, ...]:
    """The latest call and its replies, once this entry has followed."""
    if not entry.in_effect or entry.status != "live":
        return call
    if entry.actor.is_gm and _is_call(entry):
        return (entry,)
    if call and entry.replay and entry.replay.params.get("prompt") in call[0].created:
        return (*call, entry)
    return call


def _is_call(entry: Entry) -> bool:
    return len(entry.changes) > 1 and all(c.kind == Prompt.kind and c.before is None for c in entry.changes)
