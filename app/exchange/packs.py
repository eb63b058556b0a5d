"""The content pack: classes, gear, foes, pages and the like, as a file that GMs can share."""

import json
from typing import Annotated

from pydantic import Field

from app.exchange import portraits
from app.exchange.files import ExportedFile, Upload
from app.exchange.pictures import Picture
from app.exchange.reading import ParsedFile, contents_of
from app.play.campaign import Seat
from app.play.campaigns import Campaigns
from app.play.campaigns.pictures import MAX_PICTURES
from app.rules.core.audience import require_gm
from app.rules.core.errors import validated
from app.rules.core.values import Json, Value
from app.rules.core.words import excerpt, listed
from app.rules.table.content import Content
from app.rules.table.game import Game
from app.rules.table.importing import blamed_on
from app.rules.table.packs import pack_of, pieces_in, sections
from app.rules.table.portraits import PictureId
from app.rules.table.prep.encounters import Encounter
from app.rules.table.prep.packed import PackedEncounter, PackedPage, packed_encounters, packed_pages
from app.rules.table.prep.pictures import pictures_for

FORMAT = "tableside.pack"
VERSION = 2

_DESCRIPTION = ("name", "about")


class Extras(Value):
    """What a pack holds beside each game's own sections."""

    pages: tuple[PackedPage, ...] = ()
    encounters: tuple[PackedEncounter, ...] = ()
    pictures: Annotated[dict[PictureId, str], Field(max_length=MAX_PICTURES)] = {}  # as data URLs


def export_pack(campaigns: Campaigns, seat: Seat, *, with_starter: bool) -> ExportedFile:
    require_gm(seat.viewer)
    campaign = seat.campaign
    table = campaign.table
    needed = {group.creature for encounter in table.all(Encounter) for group in encounter.groups}
    contents = (each for each in table.all(Content) if with_starter or not each.starter or each.id in needed)
    body = pack_of(campaign.game, contents)
    body |= {"pages": list(packed_pages(table)), "encounters": list(packed_encounters(table))}
    written = json.dumps(body)
    found = (portraits.find(campaigns, seat, each) for each in sorted(pictures_for(table)) if each in written)
    body["pictures"] = {picture.id: picture.text for picture in found if picture}
    heading = {"format": FORMAT, "version": VERSION, "rules": campaign.game.key, "name": campaign.name}
    return ExportedFile.of_json(f"{campaign.name} pack", heading | {key: each for key, each in body.items() if each})


def read_pack(upload: Upload, game: Game) -> ParsedFile | None:
    pack = contents_of(upload, game, FORMAT, VERSION, "pack")
    if pack is None:
        return None
    known = [*sections(game), *Extras.model_fields]
    unknown = [f"“{excerpt(key)}”" for key in pack if key not in (*known, *_DESCRIPTION)]
    warning = f"Left out: {listed(unknown[:10])}. A pack for {game.name} can hold {listed(known)}."
    name = f" called “{excerpt(pack['name'], 80)}”" if isinstance(pack.get("name"), str) else ""
    pictures = _pictures(_extras(pack, "pictures"))
    pack = _renamed(pack, {old: picture.id for old, picture in pictures.items() if picture.id != old})
    extras = _extras(pack, "pages", "encounters")
    content = tuple(pieces_in(game, pack))
    return ParsedFile(
        f"a content pack{name}",
        content,
        (warning,) if unknown else (),
        pages=extras.pages,
        encounters=extras.encounters,
        illustrations=tuple(pictures.values()),
    )


def _extras(pack: Json, *keys: str) -> Extras:
    return validated(Extras, {key: pack[key] for key in keys if pack.get(key) is not None})


def _pictures(extras: Extras) -> dict[str, Picture]:
    pictures = {}
    for number, (picture_id, text) in enumerate(extras.pictures.items(), 1):
        with blamed_on(f"Pictures, number {number}"):
            pictures[picture_id] = Picture.from_text(text, keeps_shape=True)
    return pictures


def _renamed(pack: Json, new_ids: dict[str, str]) -> Json:
    """A picture that had to be converted has another id now."""
    written = json.dumps(pack | {"pictures": None})
    for old, new in new_ids.items():
        written = written.replace(old, new)
    renamed: Json = json.loads(written)
    return renamed
