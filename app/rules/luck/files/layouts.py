"""Foes and gear in a spreadsheet."""

import re

from app.rules.core.errors import Malformed
from app.rules.core.values import Json
from app.rules.core.words import excerpt
from app.rules.luck.prep.bestiary import DIALECT, STEPS, LuckCreature
from app.rules.luck.prep.catalogue import Equipment
from app.rules.table import columns
from app.rules.table.columns import Column, Layout
from app.rules.text import cells


def _armor_step(cell: str) -> int | None:
    die = re.fullmatch(r"-? ?1?(d\d+)", cells.plainly(cell))
    if die and die[1] not in STEPS:
        raise Malformed(f"“{excerpt(cell)}” is not −d2, −d4 or −d6.")
    return STEPS[die[1]] if die else cells.whole(cell)


def _with_category(gear: Json) -> Json:
    if "dice" in gear and "category" not in gear:
        raise Malformed("It has damage dice, so its Category must say whether it is melee or ranged.")
    return {"category": "armor" if gear.get("step") else "gear", **gear}


_CATEGORY = cells.one_of("melee", "ranged", "armor", "shield", "gear", armour="armor")

LAYOUTS = (
    Layout(
        LuckCreature,
        (
            columns.name_column("foe", "monster", "creature"),
            columns.stat_column("HP", "hp", DIALECT),
            columns.stat_column("Morale", "morale", DIALECT),
            columns.stat_column("Initiative", "initiative", DIALECT),
            columns.stat_column("Armor", "armor", DIALECT, _armor_step),
            Column("Shield", "shield", cells.yes_or_no),
            columns.attacks_column(DIALECT),
            columns.notes_column("Special", "special"),
        ),
        (
            ("Wild boar", "9", "7", "10", "d2", "no", "Gore d6, Trample d4", "Charges at anything that runs."),
            ("Bouncer", "8", "9", "", "", "", "Fists d4", ""),
        ),
    ),
    Layout(
        Equipment,
        (
            columns.name_column("item", "gear", "equipment", "weapon"),
            Column("Category", "category", _CATEGORY, ("type", "kind")),
            Column("Dice", "dice", cells.notation, ("damage", "dmg", "damage dice")),
            Column("Armor", "step", _armor_step, ("armour", "step", "armor step")),
            Column("Ammo", "max_uses", cells.whole, ("ammunition", "shots")),
            columns.PRICE,
        ),
        (
            ("Nail gun", "ranged", "d4", "", "12", "90"),
            ("Biker leathers", "armor", "", "d2", "", "120"),
            ("Road atlas", "gear", "", "", "", "8"),
        ),
        _with_category,
        name_is_enough=True,
    ),
)
