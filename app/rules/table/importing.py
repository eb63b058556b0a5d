"""Bringing what a file holds to the table. It is one action, so it is all or nothing, and one undo takes it back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import GM_ONLY
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Forbidden, Malformed, Refusal, validated
from app.rules.core.tape import Tape
from app.rules.core.values import Json, Line, Name, Value
from app.rules.core.words import excerpt, label, listed, plural
from app.rules.table.content import Content
from app.rules.table.figures import Figure
from app.rules.table.house_rules import change_house_rules
from app.rules.table.labels import Labels, labels_of, labels_to_change
from app.rules.table.portable import PortableCharacter, import_character
from app.rules.table.prep.encounters import Encounter
from app.rules.table.prep.notebook import MAX_GM_PAGES
from app.rules.table.prep.packed import PackedEncounter, PackedPage, encounter_fields, import_pages
from app.rules.table.steps.starter import as_starter
from app.rules.table.variant.editing import Variant, replace_game
from app.rules.table.variant.ready_made import Offered

MOST_PIECES = 2_000


class Piece(Value):
    """One piece of content. It replaces the campaign's own of that kind and name, if there is one."""

    kind: Annotated[Name, Field(description="A kind of this game's content, such as `gear` or `creature`.")]
    fields: Json
    where: Annotated[Line, Field(description="Its place in the file, such as “Row 7”, for a refusal to name.")] = ""


class Import(Value):
    character: PortableCharacter | None = None
    content: Annotated[tuple[Piece, ...], Field(max_length=MOST_PIECES)] = ()
    pages: Annotated[tuple[PackedPage, ...], Field(max_length=MAX_GM_PAGES)] = ()
    encounters: Annotated[tuple[PackedEncounter, ...], Field(max_length=Encounter.most)] = ()
    game: Annotated[Variant | None, Field(description="Replaces all edits to the game.")] = None
    house_rules: Annotated[Json | None, Field(description="Those that are left out stay as they are.")] = None
    money: Annotated[Name | None, Field(description="What to call it, if the campaign has not said.")] = None


@action("import")
def import_all(act: Act, params: Import) -> None:
    """Add a character, or add and update content and pages. `POST /campaigns/{id}/imports` does this with a file."""
    has_content = bool(params.content or params.pages or params.encounters or params.game or params.house_rules)
    if not (params.character or has_content):
        raise Malformed("There is nothing in that to import.")
    if params.character and has_content:
        raise Malformed("Import the character and the content separately.")
    if params.character:
        import_character(act, params.character)
        return
    if not act.actor.is_gm:
        raise Forbidden("That holds foes or other content, which only the GM can import.")
    changes_the_game = _import_variant(act, params)
    pages = Counter(import_pages(act, params.pages))
    added, updated = _import_content(act, params.content)
    more_added, more_updated = _import_content(act, list(_encounter_pieces(act, params.encounters)))
    news = {"Added": (pages["new"], added + more_added), "Updated": (pages["updated"], updated + more_updated)}
    _try_ready_made(act, added + updated)
    if changes_the_game:
        act.announce("The GM applies a preset")
    adventure = next((page.adventure for page in params.pages if page.adventure), "content")
    has_news = changes_the_game or any(page_count or contents for page_count, contents in news.values())
    act.announce(f"The GM imports {adventure if has_news else 'nothing new'}", to=GM_ONLY)
    for verb, (page_count, contents) in news.items():
        parts = [plural(page_count, "page")] * bool(page_count) + ([_summary(contents)] if contents else [])
        if parts:
            act.say(f"{verb}: {'; '.join(parts)}", to=GM_ONLY)
    _name_money(act, params.money)


def _name_money(act: Act, money: str | None) -> None:
    is_unnamed = labels_of(act).money == Labels().money != money
    if money and is_unnamed and not any(figure.money for figure in act.all(Figure)):
        labels_to_change(act).money = money
        act.created = [each for each in act.created if each != Labels.kind]
        act.say(f"Money is now counted in {money}", to=GM_ONLY)


def _import_variant(act: Act, params: Import) -> bool:
    with blamed_on("House rules"):
        has_new_rules = change_house_rules(act, params.house_rules or {})
    with blamed_on("The game"):
        return bool(params.game and replace_game(act, params.game)) or has_new_rules


def _try_ready_made(act: Act, contents: Sequence[Content]) -> None:
    """On a scratch table, so that a bad sheet is refused now, and not when a player takes it."""
    offered = [each for each in contents if isinstance(each, Offered)]
    so_far = Table({document.id: document for document in act.all(Document)} if offered else {})
    for each in offered:
        with blamed_on(f"The ready-made character “{each.name}”"):
            import_character(Act(act.game, so_far, act.actor, Tape(lambda sides: 1), "trial"), each.character)


def _encounter_pieces(act: Act, encounters: Sequence[PackedEncounter]) -> Iterator[Piece]:
    for packed in encounters:
        with blamed_on(f"The encounter “{packed.name}”"):
            yield Piece(kind=Encounter.kind, fields=encounter_fields(act, packed))


def _import_content(act: Act, pieces: Sequence[Piece]) -> tuple[list[Content], list[Content]]:
    """Returns what was added, and what was updated."""
    known = {content.key: content for content in act.all(Content)}
    wanted: dict[tuple[str, str], Content] = {}
    for piece in pieces:
        with blamed_on(piece.where or str(piece.fields.get("name") or "")):
            content = content_from(act, piece)
            if wanted.setdefault(content.key, content) is not content:
                raise Malformed(f"“{content.name}” is there twice. Rename or remove one.")
    added = [act.add(new) for key, new in wanted.items() if key not in known]
    updated = [new for key, new in wanted.items() if key in known and _update(act, known[key], new)]
    for kind in {type(content) for content in (*added, *updated)}:
        kind.check_room(act)
    return added, updated


def content_from(act: Act, piece: Piece) -> Content:
    kind = act.game.kinds.get(piece.kind)
    if kind is None or not issubclass(kind, Content):
        raise Malformed(f"{act.game.name} has no content of the kind “{piece.kind}”.")
    return validated(kind, {**piece.fields, "id": act.new_id(), "starter": False})


def _update(act: Act, old: Content, new: Content) -> bool:
    if old.starter and not old.differences(as_starter(act.game, new)):  # the starter pack's file has no steps
        return False
    changes = old.differences(new)
    if not changes:
        return False
    old.starter = False
    for name, value in changes.items():
        setattr(old, name, value)
    return True


def _summary(contents: Sequence[Content]) -> str:
    if len(contents) <= 12:
        return listed(content.name for content in contents)
    counts = Counter(label(content.kind).lower() for content in contents)
    return f"{plural(len(contents), 'thing')} ({', '.join(f'{kind}: {count}' for kind, count in counts.items())})"


@contextmanager
def blamed_on(place: str) -> Iterator[None]:
    """A refusal from within names the part of the file that it is about."""
    try:
        yield
    except Refusal as refusal:
        if place and not str(refusal).startswith(place):
            refusal.args = (f"{excerpt(place, 200)}: {refusal}",)
        raise
