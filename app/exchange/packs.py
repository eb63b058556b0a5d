"""The content pack: classes, gear, foes, pages and the like, as a file that GMs can share."""

import json
from typing import Annotated

from pydantic import Field

from app.exchange import portraits
from app.exchange.files import ExportedFile, Upload
from app.exchange.pictures import Picture
from app.exchange.reading import ParsedFile, contents_of
from app.play.campaign import Seat
from app.play.campaigns import Campaigns, NewCampaign, NewSeat
from app.play.campaigns.pictures import MAX_PICTURES, keep
from app.play.rates import NEW_CAMPAIGNS
from app.rules.core.audience import require_gm
from app.rules.core.errors import Malformed, validated
from app.rules.core.upgrades import VERSION
from app.rules.core.values import Json, Value
from app.rules.core.words import excerpt, listed
from app.rules.registry import GAMES
from app.rules.table.books.pictures import pictures_for
from app.rules.table.content import Content
from app.rules.table.files.packs import OTHER_SECTIONS, import_of, pack_of, sections
from app.rules.table.files.pieces import blamed_on
from app.rules.table.game import Game
from app.rules.table.house_rules import HouseRules
from app.rules.table.labels import labels_of
from app.rules.table.prep.encounters import foes_needed
from app.rules.table.sheets.portraits import PictureId
from app.rules.table.variant.preset import variant_of

FORMAT = "tableside.pack"

_DESCRIPTION = ("name", "about")


class Illustrated(Value, extra="ignore"):
    pictures: Annotated[dict[PictureId, str], Field(max_length=MAX_PICTURES)] | None = None  # as data URLs


def export_pack(campaigns: Campaigns, seat: Seat, *, with_starter: bool, as_preset: bool = False) -> ExportedFile:
    require_gm(seat.viewer)
    campaign = seat.campaign
    table = campaign.table
    needed = foes_needed(table)
    contents = (
        each for each in table.all(Content) if with_starter or as_preset or not each.starter or each.id in needed
    )
    body = pack_of(campaign.game, table, contents)
    if as_preset:
        variant = variant_of(table).model_dump(mode="json", exclude_defaults=True)
        body |= {"game": {"title": ""} | variant, "house_rules": table.one(HouseRules).model_dump(exclude={"id"})}
    written = json.dumps(body)
    found = (portraits.find(campaigns, seat, each) for each in sorted(pictures_for(table)) if each in written)
    body["pictures"] = {picture.id: picture.text for picture in found if picture}
    name = (as_preset and labels_of(table).title) or campaign.name
    heading = {"format": FORMAT, "version": VERSION, "rules": campaign.game.key, "name": name}
    return ExportedFile.of_json(
        f"{name} {'preset' if as_preset else 'pack'}", heading | {key: each for key, each in body.items() if each}
    )


def read_pack(upload: Upload, game: Game) -> ParsedFile | None:
    pack = contents_of(upload, game, FORMAT, "pack")
    if pack is None:
        return None
    known = [*sections(game), *OTHER_SECTIONS, "pictures"]
    unknown = [f"“{excerpt(key)}”" for key in pack if key not in (*known, *_DESCRIPTION)]
    warning = f"Left out: {listed(unknown[:10])}. A pack for this game can hold {listed(known)}."
    name = f" called “{excerpt(pack['name'], 80)}”" if isinstance(pack.get("name"), str) else ""
    pictures = _pictures(validated(Illustrated, pack).pictures or {})
    pack = _renamed(pack, {old: picture.id for old, picture in pictures.items() if picture.id != old})
    return ParsedFile(
        f"a {'preset' if pack.get('game') else 'content pack'}{name}",
        **vars(import_of(game, pack)),
        warnings=(warning,) if unknown else (),
        illustrations=tuple(pictures.values()),
    )


def start_from_preset(campaigns: Campaigns, upload: Upload, new: Json, address: str, token: str | None) -> NewSeat:
    """`new` are the fields of a `NewCampaign`, but for those that the file settles."""
    campaigns.require_password(str(new.get("password", "")), address)
    campaigns.limiter.check(NEW_CAMPAIGNS, address)
    rules = upload.json.get("rules") if isinstance(upload.json, dict) else None
    parsed = read_pack(
        upload, GAMES[rules] if isinstance(rules, str) and rules in GAMES else next(iter(GAMES.values()))
    )
    if parsed is None:
        raise Malformed("That file is not a preset. A GM can download one from their Edit the game page.")
    wanted = validated(NewCampaign, new | {"rules": rules, "starter": parsed.game is None})
    seated = campaigns.create(wanted, address, token, pack=parsed.params)
    keep(campaigns, seated.campaign.id, [picture.data for picture in parsed.illustrations])
    return seated


def _pictures(given: dict[str, str]) -> dict[str, Picture]:
    pictures = {}
    for number, (picture_id, text) in enumerate(given.items(), 1):
        with blamed_on(f"Pictures, number {number}"):
            pictures[picture_id] = Picture.as_stored(text)
    return pictures


def _renamed(pack: Json, new_ids: dict[str, str]) -> Json:
    """A picture that had to be converted has another id now."""
    written = json.dumps(pack | {"pictures": None})
    for old, new in new_ids.items():
        written = written.replace(old, new)
    renamed: Json = json.loads(written)
    return renamed
