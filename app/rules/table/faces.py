"""Changing the face of a character, a foe, a journal card or a book. Pictures have actions of their own."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action, preview
from app.rules.core.audience import GM_ONLY, Viewer
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Forbidden, Missing, Refusal
from app.rules.core.values import Id, Value
from app.rules.core.words import without_number
from app.rules.table.books.documents import Book
from app.rules.table.books.handouts import reference_to
from app.rules.table.books.holders import holders_of
from app.rules.table.emblems.catalogue import EmblemName
from app.rules.table.emblems.suiting import Subject, groups_for
from app.rules.table.figures import Figure
from app.rules.table.journal.cards import JournalCard
from app.rules.table.prep.bestiary import Creature
from app.rules.table.sheets.portraits import picture_of
from app.rules.text.withholding import withheld_from

Wearer = Figure | Creature | JournalCard | Book
Pictured = Literal["character", "foe", "card"]  # each has actions of its own for its picture


class ForWearer(Value):
    on: Annotated[Id, Field(description="A character, a foe on the table or in the bestiary, a card or a book.")]


class SetEmblem(ForWearer):
    emblem: Annotated[EmblemName | None, Field(description="Without one, it gets the one that suits its name.")] = None
    namesakes: Annotated[bool, Field(description="Of “Wolf 1” on the table: every other Wolf gets it too.")] = False


@action("emblem.set")
def set_emblem(act: Act, params: SetEmblem) -> None:
    """Choose an emblem. A player can for their own character or ally. One for an alias lasts until the unmasking."""
    found = _wearer(act.before, act.actor, params.on)
    others = _namesakes(act.before, act.actor, found) if params.namesakes else []
    changing = [each for each in (found, *others) if _chosen_by(each) != params.emblem]
    if not changing:
        raise Refusal(f"{_name_of(found)} has that emblem already.")
    for each in changing:
        _put_on(act.get(type(each), each.id), params.emblem)
    if isinstance(found, JournalCard):
        act.announce("The GM changes the emblem of", reference_to(found), to=holders_of(found))
    elif isinstance(found, Figure):
        act.announce(f"{found.name} has a new emblem", to=found.sheet_readers)
    else:
        act.announce(f"{_name_of(found)} has a new emblem", to=GM_ONLY)


def _wearer(table: Table, viewer: Viewer, wearer_id: str) -> Wearer:
    """A secret one is refused just as a missing one is."""
    found = table.find(Document, wearer_id)
    if not (isinstance(found, Wearer) and found.visible_to(viewer)):
        raise Missing("That is not at this table.")
    if not (viewer.is_gm or (isinstance(found, Figure) and found.belongs_to(viewer))):
        raise Forbidden("That is not yours to change.")
    return found


def _namesakes(table: Table, viewer: Viewer, wearer: Wearer) -> list[Figure]:
    if not isinstance(wearer, Figure) or wearer.is_character or not viewer.is_gm:
        return []
    foes = (each for each in table.all(Figure) if not each.is_character and each.id != wearer.id)
    return [foe for foe in foes if without_number(foe.name) == without_number(wearer.name)]


def _name_of(wearer: Wearer) -> str:
    return wearer.name if isinstance(wearer, Figure | Creature) else wearer.title


def _chosen_by(wearer: Wearer) -> str | None:
    return wearer.chosen_emblem if isinstance(wearer, Figure) else wearer.emblem


def _put_on(wearer: Wearer, emblem: str | None) -> None:
    if isinstance(wearer, Figure) and wearer.true_name:
        wearer.alias_emblem = emblem
    else:
        wearer.emblem = emblem
    if isinstance(wearer, Creature):
        wearer.starter = False


class FaceChoices(Value):
    id: str
    name: str
    subject: Subject
    emblem: str
    is_chosen: bool
    picture: str | None = None
    picture_of: Pictured | None = None  # if this seat may change the picture
    namesakes: int = 0
    is_disguised: bool = False
    groups: dict[str, tuple[str, ...]]  # every emblem, the likeliest first


@preview("face")
def face_choices(table: Table, viewer: Viewer, params: ForWearer) -> FaceChoices:
    """Its picture and emblem, and the emblems that it could have."""
    wearer = _wearer(table, viewer, params.on)
    subject = _subject_of(wearer)
    return FaceChoices(
        id=wearer.id,
        name=_name_of(wearer) if viewer.is_gm else withheld_from(_name_of(wearer)),
        subject=subject,
        emblem=wearer.shown_emblem,
        is_chosen=_chosen_by(wearer) is not None,
        picture=_picture(table, wearer),
        picture_of=_picture_actions(wearer, viewer),
        namesakes=len(_namesakes(table, viewer, wearer)),
        is_disguised=viewer.is_gm and isinstance(wearer, Figure) and bool(wearer.true_name),
        groups=groups_for(subject),
    )


def _subject_of(wearer: Wearer) -> Subject:
    if isinstance(wearer, JournalCard):
        return wearer.card_kind
    if isinstance(wearer, Book):
        return "book"
    return "character" if isinstance(wearer, Figure) and wearer.is_character else "foe"


def _picture(table: Table, wearer: Wearer) -> str | None:
    if isinstance(wearer, JournalCard):
        return wearer.face
    return wearer.picture if isinstance(wearer, Creature) else picture_of(table, wearer.id)


def _picture_actions(wearer: Wearer, viewer: Viewer) -> Pictured | None:
    if isinstance(wearer, Figure) and wearer.is_character:
        return "character"
    if isinstance(wearer, Book) or not viewer.is_gm:
        return None
    return "card" if isinstance(wearer, JournalCard) else "foe"
