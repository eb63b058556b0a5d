"""The content pack: classes, gear, foes and the like, as a file that GMs can share."""

from app.exchange.files import ExportedFile, Upload
from app.exchange.reading import ParsedFile, contents_of
from app.play.campaign import Seat
from app.rules.core.audience import require_gm
from app.rules.core.words import excerpt, listed
from app.rules.table.content import Content
from app.rules.table.game import Game
from app.rules.table.packs import pack_of, pieces_in, sections

FORMAT = "tableside.pack"
VERSION = 2

_DESCRIPTION = ("name", "about")


def export_pack(seat: Seat, *, with_starter: bool) -> ExportedFile:
    require_gm(seat.viewer)
    campaign = seat.campaign
    game = seat.campaign.game
    contents = (content for content in campaign.table.all(Content) if with_starter or not content.starter)
    heading = {"format": FORMAT, "version": VERSION, "rules": game.key, "name": campaign.name}
    return ExportedFile.of_json(f"{campaign.name} pack", heading | pack_of(game, contents))


def read_pack(upload: Upload, game: Game) -> ParsedFile | None:
    pack = contents_of(upload, game, FORMAT, VERSION, "pack")
    if pack is None:
        return None
    known = sections(game)
    unknown = [f"“{excerpt(key)}”" for key in pack if key not in (*known, *_DESCRIPTION)]
    warning = f"Left out: {listed(unknown[:10])}. A pack for {game.name} can hold {listed(known)}."
    name = f" called “{excerpt(pack['name'], 80)}”" if isinstance(pack.get("name"), str) else ""
    return ParsedFile(f"a content pack{name}", tuple(pieces_in(game, pack)), (warning,) if unknown else ())
