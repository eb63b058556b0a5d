"""Looking through all that a seat may see of the table. What it may not see is dropped before anything is matched."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.words import excerpt
from app.rules.table.books.search import Results, search_prep
from app.rules.table.chat.recaps import edits_of
from app.rules.table.figures import Figure
from app.rules.table.hooks import Hooks
from app.rules.table.journal.views import journal_of
from app.rules.table.maps.documents import Map
from app.rules.table.maps.naming import public_name_of
from app.rules.table.search.results import Candidate, Found, best_of
from app.rules.table.sheets.notes import Note, note_id
from app.rules.table.things.money import STASH
from app.rules.table.things.stash import SCENE, Container, Loot
from app.rules.table.time.clock import Clock
from app.rules.text.withholding import withheld

T = TypeVar("T")


def search_table(
    game: Hooks, table: Table, viewer: Viewer, terms: Sequence[str], open_page: str | None = None
) -> list[list[Found]]:
    """A group for each kind of thing, the likeliest to be wanted first."""
    sources = (_cards, _handouts, _figures, _things, _notes, _maps, _recaps)
    groups = [best_of(source(table, viewer), terms) for source in sources]
    if not viewer.is_gm:
        return [*groups, best_of(_gear(game, table, viewer), terms)]
    sections, *pieces = _prep(search_prep(game, table, terms, open_page))
    return [sections, *pieces, *groups]


def _as_read_by(viewer: Viewer, written: T) -> T:
    return written if viewer.is_gm else withheld(written)


def _cards(table: Table, viewer: Viewer) -> Iterator[Candidate]:
    for card in journal_of(table, viewer).cards.values():
        where = "Done" if card.done else f"From {card.giver.name}" if card.giver else ""
        yield Candidate(card.kind, card.name, card.id, card.text, where)


def _handouts(table: Table, viewer: Viewer) -> Iterator[Candidate]:
    for handout in journal_of(table, viewer).handouts.values():
        yield Candidate("handout", handout.title, handout.id, handout.text)


def _maps(table: Table, viewer: Viewer) -> Iterator[Candidate]:
    for map_ in table.all(Map):
        if viewer.is_gm or map_.shown:
            yield Candidate("map", map_.name if viewer.is_gm else public_name_of(map_), map_.id)


def _figures(table: Table, viewer: Viewer) -> Iterator[Candidate]:
    for figure in table.all(Figure):
        if viewer.is_gm and figure.true_name:
            yield Candidate(figure.kind, figure.true_name, figure.id, f"Known as {figure.name}")
        elif figure.visible_to(viewer):
            yield Candidate(figure.kind, _as_read_by(viewer, figure.name), figure.id)


def _things(table: Table, viewer: Viewer) -> Iterator[Candidate]:
    """What characters carry and can do, and what is in the stash or the scene."""
    for character in (figure for figure in table.all(Figure) if figure.is_character):
        in_hand = character.playables() if character.belongs_to(viewer) else ()
        holder = _as_read_by(viewer, character.name)
        for thing in _as_read_by(viewer, [*character.usables(), *in_hand]):
            yield Candidate("thing", thing.name, character.id, thing.text, holder)
    places = {STASH: "In the stash", SCENE: "In the scene"} | {it.id: it.name for it in table.all(Container)}
    for loot in table.all(Loot):
        thing, where = _as_read_by(viewer, (loot.thing, places[loot.place]))
        yield Candidate("loot", thing.name, "", thing.text, where)


def _gear(game: Hooks, table: Table, viewer: Viewer) -> Iterator[Candidate]:
    for ware in game.inventory.wares(table):
        if ware.visible_to(viewer):
            known = withheld({"name": ware.name, "text": getattr(ware, "text", "")})
            yield Candidate("gear", known["name"], ware.id, known["text"])


def _notes(table: Table, viewer: Viewer) -> Iterator[Candidate]:
    for card in journal_of(table, viewer).cards.values():
        for written in card.notes:
            yield Candidate("note", excerpt(written.text), card.id, written.text, f"On {card.name}")
    for character in table.all(Figure):
        if character.belongs_to(viewer) and (note := table.find(Note, note_id(character.id))):
            yield Candidate("sheet_notes", f"{_as_read_by(viewer, character.name)}’s notes", character.id, note.text)


def _recaps(table: Table, viewer: Viewer) -> Iterator[Candidate]:
    """By what the GM wrote. The rest of a recap is found where it came from."""
    for session in range(1, table.one(Clock).session + 1):
        edits = edits_of(table, session).as_read_by(viewer)
        if edits.title or edits.text:
            name = f"Session {session}"
            yield Candidate("recap", edits.title or name, str(session), edits.text, name if edits.title else "")


def _prep(found: Results) -> list[list[Found]]:
    return [
        [Found(kind="section", title=it.place.title, id=it.place.section, **vars(it)) for it in found.sections],
        [Found(kind="creature", title=it.piece.name, id=it.piece.id, where=it.source, piece=it) for it in found.foes],
        [Found(kind="encounter", title=it.encounter.name, id=it.encounter.id, piece=it) for it in found.encounters],
        [Found(kind="table", title=it.piece.name, id=it.piece.id, where=it.source, piece=it) for it in found.tables],
        [Found(kind="gear", title=it.name, id=it.id, context=it.text, piece=it) for it in found.gear],
    ]
