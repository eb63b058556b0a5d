"""What a reader makes of a file, and the heading that Tableside's own files share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from app.exchange.files import Upload
from app.exchange.pdf.conversion import Doubt
from app.exchange.pictures import Picture
from app.play.upgrading.campaign import UNFORESEEN
from app.rules.core.errors import Malformed
from app.rules.core.upgrades import VERSION, after, upgraded_json, without
from app.rules.core.values import Json
from app.rules.registry import GAMES
from app.rules.table.files.fixes import Fix
from app.rules.table.files.importing import Import
from app.rules.table.files.originals import Original
from app.rules.table.files.packed import PackedEncounter, PackedPage
from app.rules.table.files.packed_maps import PackedMap
from app.rules.table.files.pieces import Piece
from app.rules.table.files.portable import PortableCharacter
from app.rules.table.game import Game
from app.rules.table.variant.preset import Variant


@dataclass(frozen=True)
class ParsedFile:
    format: str  # for people, as in “It was read as a content pack”
    content: tuple[Piece, ...] = ()
    warnings: tuple[str, ...] = ()
    warned_of: Mapping[str, Sequence[str]] = field(default_factory=dict)  # as an `Adventure` has them
    doubts: tuple[Doubt, ...] = ()  # about its printed pages
    character: PortableCharacter | None = None
    picture: Picture | None = None  # the one that its portrait names
    pages: tuple[PackedPage, ...] = ()
    original: Original | None = None
    pdf: Path | None = None  # where that original is
    encounters: tuple[PackedEncounter, ...] = ()
    maps: tuple[PackedMap, ...] = ()
    illustrations: tuple[Picture, ...] = ()  # those that its pages, foes and maps name
    game: Variant | None = None
    house_rules: Json | None = None
    money: str | None = None
    filename: str = ""
    # The GM chooses these, and not the file.
    book: str | None = None
    replace: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()

    @property
    def params(self) -> Json:
        """Of the action `import`."""
        return {name: getattr(self, name) for name in Import.model_fields}


# None for a file that is not in its format, and a refusal for one that is and cannot be used.
Reader = Callable[[Upload, Game], ParsedFile | None]


def contents_of(upload: Upload, game: Game, file_format: str, noun: str) -> Json | None:
    """What follows `format`, `version` and `rules`, upgraded. None if the file is in another format."""
    if not isinstance(upload.json, dict) or upload.json.get("format") != file_format:
        return None
    version = upload.json.get("version")
    rules = upload.json.get("rules")
    if isinstance(version, bool) or not (isinstance(version, int | float) and version >= 1):
        raise Malformed(f"That {noun} file does not give its version as a number.")
    if version > VERSION:
        raise Malformed(f"That {noun} file is from a newer version of Tableside. Update this server to import it.")
    if not isinstance(rules, str) or rules not in GAMES:
        raise Malformed(f"That {noun} file is not for any game that this server knows.")
    if rules not in (each.key for each in game.lineage()):
        raise wrong_game(f"That {noun}", GAMES[rules])
    contents = without(upload.json, "format", "version", "rules")
    try:
        return cast("Json", upgraded_json(contents, after(version, game.upgrades)))
    except UNFORESEEN:
        return contents  # it is damaged, and reading it will say where


def wrong_game(subject: str, its_game: Game) -> Malformed:
    return Malformed(f"{subject} is for {its_game.name}, and this campaign plays another game.")
