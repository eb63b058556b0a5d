"""Bringing what a file holds to the table. It is one action, so it is all or nothing, and one undo takes it back."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import GM_ONLY
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Forbidden, Malformed, validated
from app.rules.core.tape import Tape
from app.rules.core.values import Id, Json, Name, Value
from app.rules.core.words import label, listed, plural
from app.rules.table.books.documents import Page, Section
from app.rules.table.content import Content
from app.rules.table.figures import Figure
from app.rules.table.files.arriving_maps import ArrivingMaps
from app.rules.table.files.books import Notes, by_book, chosen_for, import_book
from app.rules.table.files.fixes import MOST_FIXES, Fix, put_right
from app.rules.table.files.originals import Original
from app.rules.table.files.outcomes import NEWS, Change, Outcome, may_replace
from app.rules.table.files.packed import MOST_PAGES, PackedEncounter, PackedPage, encounter_fields
from app.rules.table.files.packed_maps import PackedMap
from app.rules.table.files.pieces import (
    MOST_IN_A_PACK,
    Piece,
    blamed_on,
    content_from,
    import_content,
    refuse_twins,
    with_doubts,
)
from app.rules.table.files.portable import PortableCharacter, import_character
from app.rules.table.files.ready_made import Offered
from app.rules.table.house_rules import HouseRules, change_house_rules
from app.rules.table.labels import Labels, labels_of, labels_to_change
from app.rules.table.maps.documents import Map
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.encounters import Encounter
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.sheets.portraits import require_sight_of
from app.rules.table.variant.editing import replace_game
from app.rules.table.variant.preset import Preset, Variant, keeping_edits, preset_of, variant_of

_NOUNS = {Creature.kind: "foe", "gear": "item", "class": "character type", "fallout": "fallout result"}
_VERBS: dict[Change, str] = {
    "new": "Added",
    "updated": "Updated",
    "removed": "Removed",
    "kept": "Kept as the GM has it",
}


class Import(Value):
    character: PortableCharacter | None = None
    content: Annotated[tuple[Piece, ...], Field(max_length=MOST_IN_A_PACK)] = ()
    pages: Annotated[tuple[PackedPage, ...], Field(max_length=MOST_PAGES)] = ()
    book: Annotated[Id | None, Field(description="The book that the pages are a new version of.")] = None
    original: Annotated[Original | None, Field(description="The PDF that the pages were read from.")] = None
    fixes: Annotated[
        tuple[Fix, ...], Field(max_length=MOST_FIXES, description="Made in order, if the pages become one new book.")
    ] = ()
    encounters: Annotated[tuple[PackedEncounter, ...], Field(max_length=Encounter.most)] = ()
    maps: Annotated[tuple[PackedMap, ...], Field(max_length=Map.most)] = ()
    game: Annotated[Variant | None, Field(description="The names, look, fields and rule tables of a preset.")] = None
    house_rules: Annotated[Json | None, Field(description="Those that are left out stay as they are.")] = None
    money: Annotated[Name | None, Field(description="What to call it, if the campaign has not said.")] = None
    replace: Annotated[
        tuple[Id, ...],
        Field(
            max_length=MOST_IN_A_PACK,
            description="What the GM has written or edited is kept, unless its id is here. `preset` stands for their "
            "edits to the game and its house rules, and `all` for everything.",
        ),
    ] = ()


@action("import")
def import_all(act: Act, params: Import) -> None:
    """Add a character, or add and update content and pages. `POST /campaigns/{id}/imports` does this with a file."""
    bring_in(act, params)
    put_right(act, params.fixes)


def bring_in(act: Act, params: Import) -> list[Outcome]:
    has_content = any((params.content, params.pages, params.encounters, params.maps, params.game, params.house_rules))
    if not (params.character or has_content):
        raise Malformed("There is nothing in that to import.")
    if params.character and has_content:
        raise Malformed("Import the character and the content separately.")
    if params.character:
        if params.character.portrait:
            require_sight_of(act, params.character.portrait)
        import_character(act, params.character)
        return []
    if not act.actor.is_gm:
        raise Forbidden("That holds foes or other content, which only the GM can import.")
    changes_the_game = _import_variant(act, params)
    outcomes = _import_prep(act, params)
    arrivals = [each.theirs for each in outcomes if each.change in NEWS and isinstance(each.theirs, Content)]
    for kind in {type(content) for content in arrivals}:
        kind.check_room(act)
    _try_ready_made(act, arrivals)
    if changes_the_game:
        act.announce("The GM applies a preset")
    adventure = next((page.adventure for page in params.pages if page.adventure), "content")
    has_news = changes_the_game or any(outcome.change in NEWS for outcome in outcomes)
    act.announce(f"The GM imports {adventure if has_news else 'nothing new'}", to=GM_ONLY)
    for change, verb in _VERBS.items():
        if summary := _summary([outcome for outcome in outcomes if outcome.change == change]):
            act.say(f"{verb}: {summary}", to=GM_ONLY)
    _name_money(act, params.money)
    act.created = [each for each in act.created if act.find(Page, each) or act.find(Content, each)]
    return outcomes


def _import_prep(act: Act, params: Import) -> list[Outcome]:
    books = by_book(params.pages)
    chosen = chosen_for(act, books, params.book)
    ids: dict[str, str] = {}
    outcomes = []
    for title, pages in books.items():
        pieces = [piece for piece in params.content if _owner_of(piece) == title]
        book, its_outcomes = import_book(act, pages, pieces, chosen.get(title), params.replace, params.original)
        ids[title] = book.id
        outcomes += its_outcomes
        act.report(book=params.book or book.id)
    notes = Notes(act, [page for page in params.pages if not page.adventure], params.replace)
    outcomes += notes.outcomes
    loose = [piece for piece in params.content if _owner_of(piece) not in books]
    for batch in (loose, _encounter_pieces(act, params.encounters, ids)):  # which name the foes before them
        contents = [(piece, content_from(act, piece, notes.place_of(piece))) for piece in batch]
        refuse_twins(contents)
        outcomes += with_doubts(import_content(act, [content for _, content in contents], params.replace), contents)
    return [*outcomes, *ArrivingMaps(act, ids, params.replace).bring_in(params.maps)]


def _owner_of(piece: Piece) -> str:
    return piece.adventure if piece.kind in (Creature.kind, RandomTable.kind) else ""


def _name_money(act: Act, money: str | None) -> None:
    is_unnamed = labels_of(act).money == Labels().money != money
    if money and is_unnamed and not any(figure.money for figure in act.all(Figure)):
        labels_to_change(act).money = money
        act.say(f"Money is now counted in {money}", to=GM_ONLY)


def _import_variant(act: Act, params: Import) -> bool:
    if not may_replace(params.replace, Preset.kind):
        params = with_the_gms_edits(act, params)
    with blamed_on("House rules"):
        has_new_rules = change_house_rules(act, params.house_rules or {})
    with blamed_on("The game"):
        return bool(params.game and replace_game(act, params.game)) or has_new_rules


def with_the_gms_edits(act: Act, params: Import) -> Import:
    """The file's game and house rules, but for each one that the GM has changed since the campaign began."""
    preset = preset_of(act)
    game = params.game
    if game:
        game = Variant(**keeping_edits(*(each.model_dump() for each in (preset.game, variant_of(act), game))))
    rules = act.one(HouseRules)
    usual = validated(type(rules), preset.house_rules)
    edited = {name for name, value in vars(rules).items() if value != getattr(usual, name)}
    house_rules = params.house_rules and {
        name: getattr(rules, name) if name in edited else value for name, value in params.house_rules.items()
    }
    return params.model_copy(update={"game": game, "house_rules": house_rules})


def _try_ready_made(act: Act, contents: Sequence[Content]) -> None:
    """On a scratch table, so that a bad sheet is refused now, and not when a player takes it."""
    offered = [each for each in contents if isinstance(each, Offered)]
    so_far = Table({document.id: document for document in act.all(Document)} if offered else {})
    for each in offered:
        with blamed_on(f"The ready-made character “{each.name}”"):
            import_character(Act(act.game, so_far, act.actor, Tape(lambda sides: 1), "trial"), each.character)


def _encounter_pieces(act: Act, encounters: Sequence[PackedEncounter], books: Mapping[str, str]) -> Iterator[Piece]:
    for packed in encounters:
        with blamed_on(f"The encounter “{packed.name}”"):
            yield Piece(kind=Encounter.kind, fields=encounter_fields(act, packed, books))


def _summary(outcomes: Sequence[Outcome]) -> str:
    """A book is counted in sections, as its preview is. Only a note, which comes with its text, counts as a page."""
    counts = Counter(outcome.kind for outcome in outcomes if outcome.kind != Page.kind or outcome.theirs is not None)
    counts[Section.kind] += sum(outcome.sections for outcome in outcomes)
    nouns = {Page.kind: "page", Section.kind: "section", Map.kind: "map"}
    parts = [plural(count, noun) for kind, noun in nouns.items() if (count := counts.pop(kind, 0))]
    if counts.total() > 12:
        parts.append(listed(plural(count, _NOUNS.get(kind) or label(kind).lower()) for kind, count in counts.items()))
    elif counts:
        parts.append(listed(outcome.name for outcome in outcomes if outcome.kind in counts))
    return "; ".join(parts)
