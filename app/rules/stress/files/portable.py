"""The sheet in a character file."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed, validated
from app.rules.core.values import MAX_LIST, Count, Json, Line, Name, Value
from app.rules.core.words import listed
from app.rules.stress.casualties import fall, retire
from app.rules.stress.gear.slots import repack
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.sheet import Character, Deprivation, ItemFields, ItemKind, ScarFields, Status
from app.rules.stress.terms import ABILITIES, SLOTS, Ability, Capacity, Score
from app.rules.table.files.portable import Minutes, TimeLeft, arrive, shared_fields
from app.rules.table.time.clock import Clock, now


class PortableItem(ItemFields, frozen=True):
    kind: ItemKind = "gear"


class Deprived(Value):
    minutes: Minutes = 0  # so far
    fatigue_gained: Minutes = 0


class PortableSheet(Value):
    name: Name
    background: Line = ""
    abilities: Mapping[Ability, Score]
    max_abilities: Mapping[Ability, Score] = {}
    may_swap: bool = False
    hp: Count  # as it is with a slot free
    max_hp: Count
    armor: Score = 0  # before items
    stability: Score = 0
    capacity: Capacity = SLOTS
    items: Annotated[tuple[PortableItem, ...], Field(max_length=MAX_LIST)] = ()
    deprived: Deprived | None = None
    status: Status = "ok"
    dies_in: TimeLeft | None = None
    fate: Line = ""
    scars: Annotated[tuple[ScarFields, ...], Field(max_length=MAX_LIST)] = ()


def export_sheet(table: Table, character: Character) -> PortableSheet:
    spell = character.deprivation
    minute = table.one(Clock).minutes
    return PortableSheet(
        **shared_fields(character, PortableSheet, but=("items", "scars")),
        scars=tuple(ScarFields(**shared_fields(scar, ScarFields)) for scar in character.scars),
        items=tuple(PortableItem(**shared_fields(item, PortableItem)) for item in character.items),
        deprived=Deprived(minutes=minute - spell.since, fatigue_gained=spell.fatigue_gained) if spell else None,
        dies_in=TimeLeft.until(character.until, table) if character.until else None,
    )


def import_sheet(act: Act, sheet: Json) -> Character:
    read = validated(PortableSheet, sheet, act.words)
    if lacking := [act.words[ability] for ability in ABILITIES if ability not in read.abilities]:
        raise Malformed(f"The abilities lack {listed(lacking)}.")
    abilities = {ability: read.abilities[ability] for ability in ABILITIES}
    fields = {
        **shared_fields(read, Character),
        "id": act.new_id(),
        "abilities": abilities,
        "max_abilities": abilities | dict(read.max_abilities),
        "items": [{"id": act.new_id(), **vars(item)} for item in read.items],
        "scars": [{"id": act.new_id(), **vars(scar)} for scar in read.scars],
    }
    character = arrive(act, validated(Character, fields, act.words))
    repack(act, character, character.items)  # this table may have its own rule for a full inventory
    scores = [
        f"{act.words[ability]} {score}/{character.max_abilities[ability]}" for ability, score in abilities.items()
    ]
    vitals = [
        f"{character.hp_now}/{character.max_hp} {act.words.hp}",
        f"{character.slots_used}/{character.capacity} slots",
    ]
    act.say(" · ".join(scores + vitals))
    if spell := read.deprived:
        character.deprivation = Deprivation(since=now(act).minutes - spell.minutes, fatigue_gained=spell.fatigue_gained)
    if act.one(StressHouseRules).is_the_end_of(character) and read.status != "retired":
        retire(act, character)
    elif read.status == "critical" and read.dies_in:
        character.until = read.dies_in.deadline(act)
    elif read.status == "critical":
        fall(act, character)
    return character
