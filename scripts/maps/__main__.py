"""Draws the maps of Tableside's own adventures, and writes their pins: python scripts/maps"""

import json
from pathlib import Path

import barrow
import harrow_pass
import saleroom
import salt_house
from sheet import Sheet

PACKS = Path(__file__).parents[2] / "packs"


def save(name: str, sheet: Sheet) -> None:
    picture = PACKS / f"{name}-plan.webp"
    sheet.finished().save(picture, quality=60, method=6)
    listing = picture.parent / "maps" / f"{Path(name).name}-adventure.json"
    listing.parent.mkdir(exist_ok=True)
    packed = {"name": sheet.name, "picture": picture.name, "adventure": sheet.adventure, "pins": sheet.pins}
    listing.write_text(json.dumps([packed], ensure_ascii=False) + "\n", encoding="utf-8")


save("luck", saleroom.draw())
save("stress", salt_house.draw())
save("burn", harrow_pass.draw())
save("stress/cairn", barrow.draw())
