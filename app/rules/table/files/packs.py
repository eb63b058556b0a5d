"""A content pack's body: a list of items for each kind of content that has a `section`."""

from collections.abc import Iterable, Iterator

from app.rules.core.documents import Table
from app.rules.core.errors import Malformed, validated
from app.rules.core.ruleset import Ruleset
from app.rules.core.values import Json
from app.rules.core.words import capital, excerpt
from app.rules.table.content import Content
from app.rules.table.files.importing import Import
from app.rules.table.files.packed import Packer
from app.rules.table.files.pieces import MOST_IN_A_PACK, Origin, Piece, blamed_on
from app.rules.table.prep.printed import Printed


def sections(game: Ruleset) -> dict[str, type[Content]]:
    return {kind.section: kind for kind in game.documents if issubclass(kind, Content) and kind.section}


OTHER_SECTIONS = ("pages", "encounters", "maps", "game", "house_rules")  # the last two make it a preset


def import_of(game: Ruleset, pack: Json) -> Import:
    others = {key: pack[key] for key in OTHER_SECTIONS if pack.get(key) is not None}
    for key, value in others.items():
        with blamed_on(f"“{key}”"):
            validated(Import, {key: value})
    return validated(Import, {"content": tuple(pieces_in(game, pack)), **others})


def pieces_in(game: Ruleset, pack: Json) -> Iterator[Piece]:
    """Keys that are not this game's sections are passed over."""
    room = MOST_IN_A_PACK
    for section, kind in sections(game).items():
        items = [] if pack.get(section) is None else pack[section]
        if not isinstance(items, list):
            raise Malformed(f"“{section}” must be a list, in square brackets.")
        if (room := room - len(items)) < 0:
            raise Malformed(f"A pack can hold at most {MOST_IN_A_PACK:,} things.")
        for number, item in enumerate(items, 1):
            yield _piece(kind, item, f"{capital(section.replace('_', ' '))}, number {number}")


def _piece(kind: type[Content], item: object, place: str) -> Piece:
    if not isinstance(item, dict):
        raise Malformed(f"{place}: it must be an object, in curly brackets.")
    if isinstance(item.get("name"), str):
        place += f" (“{excerpt(item['name'])}”)"
    with blamed_on(place):
        given = {key: value for key, value in item.items() if value is not None}
        origin = {key: given.pop(key) for key in Origin.model_fields if key in given and issubclass(kind, Printed)}
        return validated(Piece, {"kind": kind.kind, "fields": kind.fields_from(given), "where": place, **origin})


def pack_of(game: Ruleset, table: Table, contents: Iterable[Content]) -> Json:
    packer = Packer(table)
    pack: dict[str, list[Json]] = {section: [] for section in sections(game)}
    for content in contents:
        if content.section:
            pack[content.section].append(packer.item(content))
    return pack | {"pages": list(packer.pages()), "encounters": list(packer.encounters()), "maps": list(packer.maps())}
