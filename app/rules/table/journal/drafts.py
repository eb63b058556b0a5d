"""What the forms of the journal start with. A draft holds nothing that players may not read."""

import re

from app.rules.core.action import preview
from app.rules.core.audience import Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Missing
from app.rules.core.matching import called
from app.rules.core.values import Id, Line, Paragraph, Value
from app.rules.core.words import excerpt, without_number
from app.rules.table.books.cast import cast_of
from app.rules.table.books.copies import copy_of
from app.rules.table.books.handouts import Part
from app.rules.table.books.library import Screen, library_of
from app.rules.table.books.stand_ins import stand_ins
from app.rules.table.figures import Figure
from app.rules.table.journal.cards import CardKind, ForCard, JournalCard, JournalNote
from app.rules.table.journal.notes import ForNote
from app.rules.table.journal.pages import Opened, opened
from app.rules.table.journal.views import journal_of
from app.rules.table.prep.bestiary import Creature
from app.rules.table.sheets.portraits import picture_of
from app.rules.text.secrets import for_players
from app.rules.text.sections import key_in, without_key
from app.rules.text.tree import blocks_of, pictures_in

LONGEST_NAME = 6  # words. A longer selection is something to tell of them

_A_ROLE = re.compile(r"\s*(?:[,(:]|\s[-–—]\s).*")  # of “Marta Vane (secretly a spy)”


class Source(Value):
    """Whom or what to introduce. With none of these, the GM types the name."""

    section: Id | None = None
    words: Paragraph | None = None  # selected in that section
    foe: Id | None = None  # on the table, or in the bestiary
    name: Line = ""
    kind: CardKind | None = None


class Draft(Value):
    """Parameters for `journal.add`."""

    kind: CardKind = "person"
    name: str = ""
    text: str = ""
    face: str | None = None
    emblem: str | None = None
    section: str | None = None
    creature: str | None = None
    here: bool = False


@preview("introduce")
def draft_of(table: Table, viewer: Viewer, params: Source) -> Draft:
    """What `journal.add` might be sent for a section, some of its words, or a foe."""
    if params.section or params.foe:
        require_gm(viewer)
    if params.foe:
        return _of_a_foe(table, params.foe)
    if params.section:
        return _of_a_section(table, params.section, params.words)
    return Draft(kind=(params.kind or "person") if viewer.is_gm else "lead", name=params.name[:80])


def _of_a_foe(table: Table, foe_id: str) -> Draft:
    if creature := table.find(Creature, foe_id):
        name, face, emblem = creature.name, creature.picture, creature.emblem
    elif (foe := table.find(Figure, foe_id)) and not foe.is_character:
        creature = next(iter(called(table.all(Creature), without_number(foe.true_name or foe.name))), None)
        name = without_number(foe.name)
        face = None if foe.true_name else picture_of(table, foe.id)  # which would give a disguise away
        emblem = foe.chosen_emblem
    else:
        raise Missing("That foe is not at this table.")
    return Draft(
        name=for_players(name),
        face=face,
        emblem=emblem,
        creature=creature.id if creature else None,
        section=next(filter(library_of(table).place, creature.sections), None) if creature else None,
    )


def _of_a_section(table: Table, section_id: str, words: str | None) -> Draft:
    screen = library_of(table).screen(section_id)
    foes = [it for each in screen.sections for it in cast_of(table).printed_in(each.id) if isinstance(it, Creature)]
    selected = copy_of(table, Part(section=section_id, words=words)).text if words else ""
    if selected and len(selected.split()) <= LONGEST_NAME:
        name = excerpt(selected.strip(".,;:!?“”\"'"), 80)
        creature = next(iter(called(foes, name) or called(table.all(Creature), name)), None)
        return Draft(name=name, section=section_id, creature=creature.id if creature else None)
    title = for_players(screen.title)
    is_a_room = bool(key_in(title))
    name = excerpt(_A_ROLE.sub("", without_key(title)), 80)
    # Those of this section who are known already may be known by another name.
    earlier = next((it for it in table.all(JournalCard) if it.section == screen.lead.id and not is_a_room), None)
    return Draft(
        kind=earlier.card_kind if earlier else "place" if is_a_room else "person",
        name=earlier.title if earlier else name,
        text=selected or _read_aloud(screen),
        face=None if is_a_room else _first_picture(table, screen),
        section=screen.lead.id,
        creature=foes[0].id if len(foes) == 1 and not is_a_room else None,
        here=is_a_room,
    )


def _first_picture(table: Table, screen: Screen) -> str | None:
    """That is no secret, and no map."""
    pictures = (picture for section in screen.sections for picture in pictures_in(for_players(section.text)))
    return next((picture for picture in pictures if picture not in stand_ins(table)), None)


def _read_aloud(screen: Screen) -> str:
    """The rest of a section is written to the GM, even where it is not marked as secret."""
    blocks = (block for section in screen.sections for block in blocks_of(section.text))
    passages = (for_players(block.text) for block in blocks if block.kind == "blockquote" and not block.is_secret)
    passage = next(filter(None, passages), "")
    return re.sub(r"^ {0,3}> ?(?:\[![\w-]+\][+-]? ?)?", "", passage, flags=re.MULTILINE).strip()


class NoteToRewrite(ForNote, ForCard):
    """Parameters for `journal.note`."""

    text: str
    private: bool


@preview("note_editor")
def note_editor(table: Table, viewer: Viewer, params: ForNote) -> NoteToRewrite:
    """One of this seat's own notes."""
    note = table.find(JournalNote, params.note)
    if note is None or not note.belongs_to(viewer) or note.card not in journal_of(table, viewer).titles:
        raise Missing("That is not in your journal.")
    return NoteToRewrite(note=note.id, card=note.card, text=note.text, private=note.private)


@preview("journal_editor")
def card_editor(table: Table, viewer: Viewer, params: ForCard) -> Opened:
    """A card, to write on."""
    if table.find(JournalCard, params.card) is None:
        raise Missing("That is not in your journal.")
    return opened(table, viewer, params.card)
