"""What an import would do, or has done."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, SerializeAsAny

from app.rules.core.terms import Words
from app.rules.core.values import Value
from app.rules.core.words import plural
from app.rules.table.books.documents import Page
from app.rules.table.books.views import BookTitle
from app.rules.table.content import Content
from app.rules.table.files.outcomes import Change, Outcome
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.printed import Printed
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.views import FigureView
from app.rules.text.differences import Difference, differences
from app.rules.text.tree import plain_words


class PieceView(Value):
    """One thing in the file. If it is `kept`, the GM's own version stays unless its `id` is sent as `replace`.

    `clash` says that the file has changed it too.
    """

    kind: str
    name: str
    change: Change
    id: str | None = None  # of the campaign's own version, if it has one
    clash: bool = False
    fields: tuple[str, ...] = ()  # those in which the file's version differs
    differences: tuple[Difference, ...] = ()  # of a text
    sheet: SerializeAsAny[Value] | None = None  # a creature's
    detail: str = ""
    doubts: tuple[str, ...] = ()  # the report's warnings have them too, each after its name
    is_in_the_new_book: Annotated[bool, Field(exclude=True)] = False

    @property
    def is_sure(self) -> bool:
        return not self.doubts and self.change != "kept"


class Report(Value):
    """What a file holds. Send its `book` with a later import, to make that a new version of the book."""

    format: str
    character: SerializeAsAny[FigureView] | None  # as the importer will see it
    content: tuple[PieceView, ...]
    warnings: tuple[str, ...]
    book: str | None = None  # its id. In a preview, only that of a book which the campaign has
    namesakes: tuple[BookTitle, ...] = ()  # books that it may be a new version of
    created: tuple[str, ...] = ()  # the ids of the new characters, pages and content; none in a preview
    entry: str | None = None  # the one to undo
    to_the_game: tuple[str, ...] = ()  # what a preset changes in its names, rule tables and house rules
    holds_a_book: bool = False
    # For the page, which shows each doubt beside its thing.
    other_warnings: Annotated[tuple[str, ...], Field(exclude=True)] = ()
    filename: Annotated[str, Field(exclude=True)] = ""
    is_a_new_book: Annotated[bool, Field(exclude=True)] = False

    @property
    def changes_anything(self) -> bool:
        return bool(self.character or self.to_the_game) or any(piece.change != "unchanged" for piece in self.content)

    @property
    def kept(self) -> list[PieceView]:
        return [piece for piece in self.content if piece.change == "kept"]


def piece_view(outcome: Outcome, words: Words, new_book: str | None) -> PieceView:
    mine, theirs = outcome.mine, outcome.theirs
    differs = outcome.change != "unchanged"
    shown = theirs or mine
    is_text = outcome.id is not None and isinstance(shown, str)
    my_words, their_words = (plain_words(str(it or "")) if differs and is_text else "" for it in (mine, theirs))
    fields = tuple(map(words.label, _fields_that_differ(mine, theirs))) if differs else ()
    if differs and is_text and mine != theirs and my_words == their_words:
        fields = ("layout, links, pictures or secret marks",)
    return PieceView(
        kind=outcome.kind,
        name=outcome.name,
        change=outcome.change,
        id=outcome.id,
        clash=outcome.clash,
        fields=fields,
        differences=differences(my_words, their_words) if my_words != their_words else (),
        sheet=shown.sheet if isinstance(shown, Creature) else None,
        detail=f"{shown.dice}, {plural(len(shown.rows), 'row')}" if isinstance(shown, RandomTable) else outcome.detail,
        doubts=outcome.doubts,
        is_in_the_new_book=new_book is not None and _is_in(new_book, outcome),
    )


def _is_in(book: str, outcome: Outcome) -> bool:
    if isinstance(outcome.theirs, Printed):
        return outcome.theirs.book == book
    return outcome.kind == Page.kind and outcome.theirs is None  # a note comes with its text


def _fields_that_differ(old: object, new: object) -> Iterable[str]:
    if isinstance(old, Creature) and isinstance(new, Creature):
        changed = [name for name, value in vars(new.sheet).items() if value != vars(old.sheet)[name]]
        return [*changed, "picture"] if "picture" in old.differences(new) else changed
    return old.differences(new) if isinstance(old, Content) and isinstance(new, Content) else ()
