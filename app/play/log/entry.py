"""A log entry as it is stored: what was said, what changed, and what it takes to run it again."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from app.rules.core.audience import Audience, Viewer
from app.rules.core.changes import Change
from app.rules.core.events import Event
from app.rules.core.offers import Amendment, Offer
from app.rules.core.tape import Die
from app.rules.core.values import Json, Value
from app.rules.table.chat.recaps import edit_recap

Visibility = Literal["public", "private", "blind"]
Status = Literal["live", "undone", "superseded"]

UNDO = "undo"
REVEAL = "reveal"
STAR = "entry.star"
UNSTAR = "entry.unstar"


class StatusChange(Value):
    """A change to another entry's status."""

    entry: str
    before: Status
    after: Status


class Replay(Value):
    action: str
    params: Json
    actor: Viewer
    seed: str
    setting: tuple[Change, ...]  # the house rules and the clock as they were
    tape: tuple[Die, ...]
    wrote: tuple[Change, ...]  # by the action itself, without what amendments cost
    amendments: tuple[Amendment, ...] = ()
    costs: tuple[Event, ...] = ()
    shared: tuple[str, ...] = ()  # documents that it also changed, as `Act.share` explains


class Entry(Value):
    """A campaign's file holds entries in this shape too.

    - `seq` rises, with gaps.
    - `events` are its lines. Their `parts` are text, dice, rules' names, verdicts and speech. An event's `audience`
      lists the players' seats that may read it, and without one they all may.
    - `changes` give each document's `id` and `kind`, and its fields `before` and `after`. Null stands for a document
      that does not exist.
    - `marks` are the earlier entries that it makes undone, superseded or live. An entry's status is its last mark.
    - `offers` say what can still be done about it, and `replay` has the parameters and dice to run it again.
    - `uses` are the documents that it depends on, and `subjects` those that it was done for.
    """

    id: str
    seq: int
    at: datetime
    action: str
    actor: Viewer
    status: Status = "live"
    visibility: Visibility = "public"
    roller: str  # the seat that a private or blind entry belongs to
    events: tuple[Event, ...] = ()
    result: Json = {}
    created: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    marks: tuple[StatusChange, ...] = ()
    uses: tuple[str, ...] = ()
    subjects: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    rolled: bool = False
    revealed: str | None = None
    replay: Replay | None = None
    cast: dict[str, str] = {}  # the characters in it, by id, under the names that they had then
    in_fight: bool = False
    sealed: bool = False  # an upgrade could not translate its changes, so they cannot be put back
    version: int = 1  # from 2, its events name their figures by id

    @property
    def audience(self) -> Audience:
        if self.visibility == "public":
            return None
        return (self.roller,) if self.visibility == "private" else ()

    @property
    def is_public(self) -> bool:
        """Some of its lines may still be secret."""
        return self.visibility == "public"

    @property
    def has_secrets(self) -> bool:
        return not self.is_public or any(event.audience is not None for event in self.events)

    @property
    def is_a_redo(self) -> bool:
        """An undo that brings a deed back. Its marks for deeds come before those for earlier undos."""
        turned = (mark for mark in self.marks if "undone" in (mark.before, mark.after))
        return next((mark.before == "undone" for mark in turned), False)

    @property
    def supersedes(self) -> str | None:
        return self.marks[0].entry if self.marks and self.action != UNDO else None

    @property
    def first_version(self) -> str:
        """The id that it had before it was amended or revealed."""
        return self.replay.seed if self.replay else self.supersedes or self.id

    @property
    def is_about_the_log(self) -> bool:
        """It tells of no play, only of what was done with other entries."""
        return self.action in (UNDO, STAR, UNSTAR, edit_recap.name)

    @property
    def can_be_starred(self) -> bool:
        return self.status != "undone" and not self.is_about_the_log

    @property
    def in_effect(self) -> bool:
        """An undo and what it undid cancel out, so neither stands in the way of anything."""
        return self.status != "undone" and self.action != UNDO

    @property
    def touches(self) -> set[str]:
        """The ids through which it could conflict with another entry."""
        return {*self.uses, *(change.id for change in self.changes), *(mark.entry for mark in self.marks)}

    def builds_on(self, earlier: "Entry", its_changes: Iterable[Change]) -> bool:
        """Whether putting back these changes of an earlier entry would pull the ground from under this one."""
        if self.supersedes == earlier.id or any(c.after is None and c.id in earlier.uses for c in self.changes):
            return True
        for theirs in its_changes:
            if theirs.before is None and theirs.id in self.uses:
                return True
            if any(f"{theirs.id}.{field}" in self.uses for field in theirs.after or ()):
                return True
            if any(_overlap(theirs, ours) for ours in self.changes):
                return True
        return False


def _overlap(first: Change, second: Change) -> bool:
    if first.id != second.id:
        return False
    return first.whole or second.whole or not set(first.after or ()).isdisjoint(second.after or ())
