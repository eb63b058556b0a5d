"""Gear, foes and other content from a file. Each is a new version of the campaign's own of its name."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, NamedTuple

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.errors import Malformed, Refusal, validated
from app.rules.core.matching import fingerprint
from app.rules.core.values import MAX_LIST, Json, Line, Name, Value
from app.rules.core.words import excerpt
from app.rules.table.content import Content
from app.rules.table.files.outcomes import NEWS, Change, Outcome, may_replace
from app.rules.table.files.starter import as_starter
from app.rules.table.hooks import hooks
from app.rules.table.labels import title_of

MOST_PIECES = 2_000  # in a spreadsheet or a compendium
MOST_IN_A_PACK = 3 * MOST_PIECES  # all of a campaign's foes, tables and other content


class Origin(Value):
    """Where a foe or a table comes from, among the pages that are imported with it."""

    adventure: Annotated[Line, Field(description="The book that owns it.")] = ""
    printed_as: Annotated[Line, Field(description="Its name in the text.")] = ""
    printed_in: Annotated[tuple[Line, ...], Field(max_length=MAX_LIST, description="Sections' fingerprints.")] = ()


class Piece(Origin):
    kind: Annotated[Name, Field(description="A kind of this game's content, such as `gear` or `creature`.")]
    fields: Json
    where: Annotated[Line, Field(description="Its place in the file, such as “Row 7”, for a refusal to name.")] = ""
    doubts: Annotated[tuple[str, ...], Field(description="What its reader was unsure of, for a preview to show.")] = ()


class Pasted(NamedTuple):
    """What a game finds of its own content in a text."""

    pieces: tuple[Piece, ...] = ()
    warnings: tuple[str, ...] = ()
    is_the_whole_text: bool = False


def content_from(act: Act, piece: Piece, place: Json) -> Content:
    """`place` are the fields that say which book owns it, for a kind that has them."""
    with blamed_on(piece.where or str(piece.fields.get("name") or "")):
        kind = act.game.kinds.get(piece.kind)
        if kind is None or not issubclass(kind, Content):
            raise Malformed(f"{title_of(act.game, act)} has no content of the kind “{piece.kind}”.")
        local = {"id": act.new_id(), "starter": False, "imported": ""}
        return validated(kind, piece.fields | local | {key: it for key, it in place.items() if key in kind.local})


def refuse_twins(pieces: Sequence[tuple[Piece, Content]]) -> None:
    seen: set[tuple[str, ...]] = set()
    for piece, content in pieces:
        if content.key in seen:
            with blamed_on(piece.where or content.name):
                raise Malformed(f"“{content.name}” is there twice. Rename or remove one.")
        seen.add(content.key)


def import_content(act: Act, contents: Sequence[Content], replace: Collection[str]) -> Iterator[Outcome]:
    known = {content.key: content for content in act.before.all(Content)}
    for new in contents:
        old = known.get(new.key)
        change = _change_to(act, old, new, replace)
        if change in NEWS:
            take(act.get(Content, old.id) if old else act.add(new), new)
        yield Outcome(new.kind, new.name, change, old.id if old else None, mine=old, theirs=new)


def _change_to(act: Act, old: Content | None, new: Content, replace: Collection[str]) -> Change:
    if old is None:
        return "new"
    is_still_starter = old.starter and not old.differences(as_starter(hooks(act), new))  # whose file has no steps
    if is_still_starter or not old.differences(new):
        return "unchanged"
    return "kept" if old.is_the_gms_work and not may_replace(replace, old.id) else "updated"


def with_doubts(outcomes: Iterable[Outcome], pieces: Sequence[tuple[Piece, Content]]) -> list[Outcome]:
    doubts = {content.id: piece.doubts for piece, content in pieces}
    return [it._replace(doubts=doubts[it.theirs.id]) if isinstance(it.theirs, Content) else it for it in outcomes]


def take(content: Content, new: Content) -> None:
    for name, value in content.differences(new).items():
        setattr(content, name, value)
    content.starter = False
    content.imported = fingerprint(content.as_item())


@contextmanager
def blamed_on(place: str) -> Iterator[None]:
    """A refusal from within names the part of the file that it is about."""
    try:
        yield
    except Refusal as refusal:
        if place and not str(refusal).startswith(place):
            refusal.args = (f"{excerpt(place, 200)}: {refusal}",)
        raise
