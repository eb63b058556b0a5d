"""Characters, creatures and tables from other tools. Each game knows which of their sheets it can read, and how."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace
from itertools import islice
from typing import Any

from app.exchange.files import Upload, read_json
from app.exchange.reading import ParsedFile, wrong_game
from app.rules.core.errors import Malformed, Refusal
from app.rules.core.terms import Words
from app.rules.core.values import Json
from app.rules.core.words import excerpt
from app.rules.registry import GAMES
from app.rules.table.files.pieces import MOST_PIECES, Piece, blamed_on
from app.rules.table.foreign import Fields, Format, foundry, roll_tables
from app.rules.table.game import Game
from app.rules.table.prep.bestiary import Creature
from app.rules.table.prep.random_tables import RandomTable

MAX_ACTOR_VALUES = 20_000


def read_foreign(upload: Upload, game: Game, words: Words, sheet_fields: tuple[str, ...] = ()) -> ParsedFile | None:
    read = _read_document(upload.json, game, words, sheet_fields)
    return read and _with_missing_links(read)


def read_compendium(upload: Upload, game: Game, words: Words) -> ParsedFile | None:
    """Foundry's `.db` has one document to a line. A later line replaces an earlier one with the same id."""
    lines = upload.text.strip().split("\n")
    first_two = list(islice(filter(str.strip, lines), 2))
    if len(first_two) < 2 or not all(line.startswith("{") and '"_id"' in line for line in first_two):
        return None
    if len(lines) > MOST_PIECES:
        raise Malformed(f"That compendium holds more than {MOST_PIECES:,} things, which is too many to import at once.")
    documents = {}
    for number, line in enumerate(lines, 1):
        with blamed_on(f"Line {number}"):
            document = read_json(line) if line.strip() else None
        if isinstance(document, dict) and "_id" in document:
            documents[str(document["_id"])] = document
    pieces: dict[tuple[str, str], Piece] = {}
    warnings: dict[str, None] = {}
    for document in documents.values():
        if not document.get("$$deleted"):
            warnings |= dict.fromkeys(_take(document, game, words, pieces))
    if not pieces:
        raise Malformed(
            f"That Foundry VTT compendium has no creature or roll table to import. {next(iter(warnings), '')}"
        )
    return _with_missing_links(ParsedFile("a Foundry VTT compendium", tuple(pieces.values()), tuple(warnings)))


def _with_missing_links(read: ParsedFile) -> ParsedFile:
    tables = [piece.fields for piece in read.content if piece.kind == RandomTable.kind]
    return replace(read, warnings=(*roll_tables.missing_links(tables), *read.warnings))


def _take(document: Json, game: Game, words: Words, pieces: dict[tuple[str, str], Piece]) -> Iterable[str]:
    """Add one document of a compendium to the pieces, and return what there is to say about it."""
    name = excerpt(str(document.get("name") or "Unnamed"), 80)
    try:
        read = _read_document(document, game, words)
    except Refusal as trouble:
        return [f"{name} was left out. {trouble}"]
    if read is None or not read.content:
        return [f"{name} was left out: it is neither a creature nor a roll table."]
    doubts = tuple(warning for warning in read.warnings if warning != foundry.SETTINGS_STAY)
    piece = read.content[0].model_copy(update={"doubts": doubts})
    if pieces.setdefault((piece.kind, piece.fields["name"].casefold()), piece) is not piece:
        return [f"{name}: a second of this name was left out."]
    return [warning for warning in read.warnings if warning not in doubts]


def _read_document(document: Any, game: Game, words: Words, sheet_fields: tuple[str, ...] = ()) -> ParsedFile | None:
    if roll_tables.is_roll_table(document):
        with blamed_on("That Foundry VTT roll table"):
            piece = Piece(kind=RandomTable.kind, fields=roll_tables.table_fields(document))
        return ParsedFile("a Foundry VTT roll table", (piece,))
    file = Fields(document)
    for its_game in (game, *GAMES.values()):
        for known in its_game.foreign_formats:
            if not known.marks(file):
                continue
            if its_game is not game:
                raise wrong_game(f"That file, {known.name},", its_game)
            if _size(document) > MAX_ACTOR_VALUES:
                raise Malformed(
                    f"That file holds more than {MAX_ACTOR_VALUES:,} values, which is too many for one sheet."
                )
            return _converted(known, Fields(deepcopy(document), words), sheet_fields)  # converting uses it up
    if foundry.is_document(file):
        raise Malformed("That is a Foundry VTT file, but not an actor of a system that Tableside reads.")
    return None


def _size(node: object) -> int:
    children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    return 1 + sum(map(_size, children))


def _converted(known: Format, file: Fields, sheet_fields: tuple[str, ...]) -> ParsedFile:
    converted = known.convert_for(file, sheet_fields) if known.convert_for else known.convert(file)
    if converted.foe is None:
        return ParsedFile(known.name, warnings=converted.warnings, character=converted.character)
    sheet = converted.foe.model_dump(mode="json")
    creature = Piece(kind=Creature.kind, fields=Creature.fields_from(sheet))
    return ParsedFile(known.name, content=(creature,), warnings=converted.warnings)
