"""What people add to a recap: stars on lines of the log, and the GM's own words. The rest is read from the log."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Self

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY, Viewer
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Missing, Refusal
from app.rules.core.values import Id, Line, Paragraph, Value, Whole
from app.rules.table.time.clock import Clock
from app.rules.text.withholding import withheld

MOST_STARS = 1_000  # of each seat, so that nobody can count the stars on lines that they may not read
MOST_LEFT_OUT = 500  # of one session


class Star(Document):
    """One for each line, so that any of them can be undone without the others."""

    kind: ClassVar[str] = "star"

    by: str  # a seat

    def visible_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm


def _star_id(entry: str) -> str:
    return f"star-{entry}"


def entry_of_star(star_id: str) -> str:
    return star_id.removeprefix("star-")


def is_starred(table: Table, entry: str) -> bool:
    return table.find(Star, _star_id(entry)) is not None


def add_star(act: Act, entry: str) -> None:
    """For an entry that the actor may read. Two people may tap at once, so a second star is no mistake."""
    if not is_starred(act.before, entry):
        if sum(star.by == act.actor.seat for star in act.before.all(Star)) >= MOST_STARS:
            raise Refusal(f"You can star at most {MOST_STARS:,} lines. Take the star off an older one first.")
        act.add(Star(id=_star_id(entry), by=act.actor.seat))
    _tell_the_actor(act, "stars a line for the recap")


def remove_star(act: Act, entry: str) -> None:
    if star := act.find(Star, _star_id(entry)):
        act.remove(star)
    _tell_the_actor(act, "takes the star off a line")


def _tell_the_actor(act: Act, deed: str) -> None:
    """Anyone else would learn that there is a line to star."""
    act.announce(f"{act.actor.name} {deed}", to=GM_ONLY if act.actor.is_gm else (act.actor.seat,))


class RecapEdits(Document):
    """A session has one once the GM has edited its recap."""

    kind: ClassVar[str] = "recap"

    title: Line = ""
    text: Paragraph = ""
    left_out: Annotated[tuple[Id, ...], Field(max_length=MOST_LEFT_OUT)] = ()  # entries

    def visible_to(self, viewer: Viewer) -> bool:
        return viewer.is_gm

    def as_read_by(self, viewer: Viewer) -> Self:
        """A GM may write a secret into anything."""
        words = {"title": self.title, "text": self.text}
        return self if viewer.is_gm else self.model_copy(update=withheld(words))


def _edits_id(session: int) -> str:
    return f"recap-{session}"


def edits_of(table: Table, session: int) -> RecapEdits:
    return table.find(RecapEdits, _edits_id(session)) or RecapEdits(id=_edits_id(session))


def entries_left_out(table: Table) -> set[str]:
    """Of every session, because an entry falls back to the one before if the start of its own is undone."""
    return {entry for edits in table.all(RecapEdits) for entry in edits.left_out}


class EditRecap(Value):
    session: Annotated[Whole | None, Field(description="Without it, the present one.")] = None
    title: Annotated[Line, Field(max_length=80)] | None = None
    text: Annotated[Paragraph | None, Field(description="Markdown, which is read before the story.")] = None
    told: Annotated[
        Mapping[Id, bool],
        Field(max_length=MOST_LEFT_OUT, description="By entry: false leaves it out, and true puts it back."),
    ] = {}


@action("recap.edit", Who.GM)
def edit_recap(act: Act, params: EditRecap) -> None:
    """Give a session's recap a title, write in it, or leave entries out of it. What is not sent stays as it is."""
    latest = act.one(Clock).session
    session = latest if params.session is None else params.session
    if not 1 <= session <= latest:
        raise Missing("This campaign has had no such session.")
    edits = act.find(RecapEdits, _edits_id(session)) or act.add(RecapEdits(id=_edits_id(session)))
    if params.title is not None:
        edits.title = params.title
    if params.text is not None:
        edits.text = params.text.strip()
    newly_left_out = (entry for entry, is_told in params.told.items() if not is_told)
    edits.left_out = tuple(dict.fromkeys((*edits.left_out, *newly_left_out)))
    _put_back(act, {entry for entry, is_told in params.told.items() if is_told})
    act.announce(f"The GM edits the recap of session {session}", to=GM_ONLY)


def _put_back(act: Act, entries: set[str]) -> None:
    for edits in act.all(RecapEdits) if entries else ():
        edits.left_out = tuple(entry for entry in edits.left_out if entry not in entries)
