"""Changing a character's sheet by hand."""

from collections.abc import Mapping
from typing import Literal

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import Refusal
from app.rules.core.values import Count, Id, Line, Modifier, Name, Value
from app.rules.core.words import signed
from app.rules.luck import broken
from app.rules.luck.damage import set_hp
from app.rules.luck.prep.variant import require_listed
from app.rules.luck.requirements import require_alive
from app.rules.luck.sheet import Character, Profession, Traits
from app.rules.luck.terms import (
    HIGHEST_SCORE,
    MOST_LUCK,
    Ability,
    AbilityName,
    ArmorStep,
    LuckPoints,
    Rank,
    Score,
    Skill,
)
from app.rules.table.editing import edit_of, given, revise, row, without_row
from app.rules.table.figures import ForCharacter
from app.rules.table.prompts import open_prompts


class Changes(Value):
    """Only the fields that are sent change."""

    name: Name | None = None
    class_name: Line | None = None
    level: Count | None = None
    abilities: Mapping[Ability, Score] = {}  # as the sheet shows them: after injuries
    skills: Mapping[Skill, Rank] = {}
    profession: Profession | None = None
    powers: Traits = ()
    tags: Traits = ()
    hp: Count = 0
    max_hp: Count = 1
    luck: LuckPoints | None = None
    max_luck: LuckPoints | None = None
    armor: ArmorStep = 0
    max_armor: ArmorStep = 0
    armor_name: Line = ""
    shield: bool | None = None
    fed: bool | None = None


class Edit(ForCharacter):
    sheet: Changes


@action("character.edit")
def edit(act: Act, params: Edit) -> None:
    """Change any values on a sheet."""
    character = act.own(Character, params.character)
    require_listed(act, (skill for skill, rank in params.sheet.skills.items() if rank))
    with edit_of(act, character):
        changes = given(params.sheet)
        for ability, score in changes.pop("abilities", {}).items():
            _set_score(act, character, ability, score)

        max_hp = changes.get("max_hp", character.max_hp)
        hp = changes.pop("hp", min(character.hp, max_hp))
        if hp > max_hp:
            raise Refusal(f"{act.words.hp} cannot be {hp} when the maximum is {max_hp}. Raise the maximum first.")
        if hp != character.hp:
            require_alive(character)
        if hp > character.hp:
            _require_no_roll_owed(act, character)
        if "max_armor" in changes:  # different armor, so undamaged
            changes.setdefault("armor", changes["max_armor"])
        if changes.get("armor", 0) > changes.get("max_armor", character.max_armor):
            changes["max_armor"] = changes["armor"]

        if hp < character.hp and max_hp:
            set_hp(act, character, hp)
        revise(act, character, changes)
        set_hp(act, character, hp)


def _require_no_roll_owed(act: Act, character: Character) -> None:
    """Regaining HP would withdraw the Broken roll, and only the GM can let someone off it."""
    is_owed = open_prompts(act, character, "broken") or broken.roll_was_put_off(act.before, character)
    if is_owed and not act.actor.is_gm:
        raise Refusal(f"{character.name} must make the Broken roll first. If this is a slip, undo it or ask the GM.")


def _set_score(act: Act, character: Character, ability: AbilityName, score: int) -> None:
    if score != character.score(ability):
        act.say(f"{act.words[ability]}: {signed(character.score(ability))} → {signed(score)}")
        character.abilities = {**character.abilities, ability: score - character.injury_penalty(ability)}


class Adjust(ForCharacter):
    field: Literal["hp", "luck"]
    by: Modifier


@action("character.adjust")
def adjust(act: Act, params: Adjust) -> None:
    """Move HP or Luck up or down from wherever it now stands."""
    character = act.own(Character, params.character)
    require_alive(character)
    name, most = (act.words.hp, character.max_hp) if params.field == "hp" else (act.words.luck, MOST_LUCK)
    before: int = getattr(character, params.field)
    after = min(max(before + params.by, 0), most)
    if after == before:
        raise Refusal(f"{name} stays between 0 and {most}.")
    if params.field == "hp" and after > before:
        _require_no_roll_owed(act, character)
    act.announce(f"{character.name} {'gains' if after > before else 'loses'} {abs(after - before)} {name}")
    if params.field == "hp":
        set_hp(act, character, after)
    else:
        revise(act, character, {"luck": after})


class SetStatus(ForCharacter):
    status: Literal["ok", "dead"]


@action("character.status")
def set_status(act: Act, params: SetStatus) -> None:
    """Kill a character outright, or put them back on their feet with 1 HP."""
    character = act.own(Character, params.character)
    if character.status == params.status:
        raise Refusal(f"{character.name} is already {'dead' if character.out_of_play else 'on their feet'}.")
    if params.status == "ok":
        _require_no_roll_owed(act, character)
    act.announce(f"{act.actor.name} edits {character.name}’s sheet")
    if params.status == "dead":
        broken.die(act, character)
    else:
        broken.wake(act, character, 1)


class ForInjury(ForCharacter):
    injury: Id


@action("injury.remove")
def remove_injury(act: Act, params: ForInjury) -> None:
    """Strike an injury off the sheet, if the story heals it."""
    character = act.own(Character, params.character)
    injury = row(character.injuries, params.injury, "injury")
    character.injuries = without_row(character.injuries, injury)
    if injury.ability and character.score(injury.ability) > HIGHEST_SCORE:
        highest = HIGHEST_SCORE - character.injury_penalty(injury.ability)
        character.abilities = {**character.abilities, injury.ability: highest}
    act.announce(f"{character.name} is rid of an injury: {injury.name}")
