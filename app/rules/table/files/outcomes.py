"""What an import does with each thing in its file. The preview and the log both tell of these."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from app.rules.table.content import Content

Change = Literal["new", "updated", "removed", "unchanged", "kept"]  # what is kept is the GM's own version

NEWS = ("new", "updated", "removed")
EVERYTHING = "all"


class Outcome(NamedTuple):
    kind: str
    name: str
    change: Change
    id: str | None = None  # of the campaign's own version, if it has or had one
    clash: bool = False  # the GM and the publisher have both changed it
    mine: Content | str | None = None  # the campaign's version, before the import
    theirs: Content | str | None = None
    detail: str = ""
    doubts: tuple[str, ...] = ()
    sections: int = 0  # of a new book's page, since they have no outcomes of their own


def may_replace(chosen: Collection[str], *ids: str) -> bool:
    return any(each in chosen for each in (EVERYTHING, *ids))


def merged(published: str | None, mine: str | None, theirs: str | None, *, replace: bool) -> tuple[Change, bool]:
    """From three fingerprints, with None for a version that lacks the thing. Gives the change, and any clash."""
    if mine == theirs:
        return "unchanged", False
    if mine != published and not replace:
        return "kept", theirs != published
    return "new" if mine is None else "removed" if theirs is None else "updated", False
