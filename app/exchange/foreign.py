"""Characters and creatures from other tools. Each game knows which of their formats it can read, and how."""

from copy import deepcopy

from app.exchange.files import Upload
from app.exchange.reading import ParsedFile, wrong_game
from app.rules.core.errors import Malformed
from app.rules.registry import GAMES
from app.rules.table.foreign import Fields, Format, foundry
from app.rules.table.game import Game
from app.rules.table.importing import Piece
from app.rules.table.prep.bestiary import Creature

MAX_ACTOR_VALUES = 20_000


def read_foreign(upload: Upload, game: Game) -> ParsedFile | None:
    file = Fields(upload.json)
    for its_game in (game, *GAMES.values()):
        for known in its_game.foreign_formats:
            if not known.marks(file):
                continue
            if its_game is not game:
                raise wrong_game(f"That file, {known.name},", its_game, game)
            if _size(upload.json) > MAX_ACTOR_VALUES:
                raise Malformed(
                    f"That file holds more than {MAX_ACTOR_VALUES:,} values, which is too many for one sheet."
                )
            return _converted(known, Fields(deepcopy(upload.json)))  # converting uses its fields up
    if foundry.is_document(file):
        raise Malformed("That is a Foundry VTT file, but not an actor of a system that Tableside reads.")
    return None


def _size(node: object) -> int:
    children = node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()
    return 1 + sum(map(_size, children))


def _converted(known: Format, file: Fields) -> ParsedFile:
    converted = known.convert(file)
    if converted.foe is None:
        return ParsedFile(known.name, warnings=converted.warnings, character=converted.character)
    sheet = converted.foe.model_dump(mode="json")
    creature = Piece(kind=Creature.kind, fields=Creature.fields_from(sheet))
    return ParsedFile(known.name, content=(creature,), warnings=converted.warnings)
