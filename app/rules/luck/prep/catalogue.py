"""The campaign's classes and equipment, which the GM edits."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, Field, model_validator

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.values import Id, Name, Paragraph, Value, Whole
from app.rules.dice import DiceText
from app.rules.luck.sheet import Character, Trait, Traits
from app.rules.luck.terms import Ability, ArmorStep, LuckPoints
from app.rules.table import content
from app.rules.table.inventory import ThingFields

CLASSLESS_LUCK = 2


class ClassFields(BaseModel, extra="forbid"):
    name: Name
    text: Paragraph = ""
    abilities: Mapping[Ability, Annotated[Whole, Field(ge=-3, le=3)]] = {}
    hp: Annotated[Whole, Field(ge=-20, le=20)] = 0
    luck: LuckPoints = CLASSLESS_LUCK
    powers: Traits = ()
    tags: Traits = ()


class CharacterClass(ClassFields, content.Content):
    kind: ClassVar[str] = "class"
    saved_by: ClassVar[str] = "class.save"
    section: ClassVar[str] = "classes"
    usable_lists: ClassVar[tuple[str, ...]] = ("powers", "tags")


class EquipmentFields(ThingFields):
    category: Literal["melee", "ranged", "armor", "shield", "gear"] = "gear"
    dice: DiceText | None = None
    step: ArmorStep = 0
    pierce: bool = False

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.category in ("melee", "ranged") and not self.dice:
            raise ValueError("A weapon needs its damage dice, such as d6.")
        if self.category == "armor" and not self.step:
            raise ValueError("Armor needs a step from 1 to 3.")
        return self


class Equipment(EquipmentFields, content.Content):
    kind: ClassVar[str] = "equipment"
    saved_by: ClassVar[str] = "equipment.save"
    section: ClassVar[str] = "gear"


def powers_left(classes: Iterable[CharacterClass], character: Character) -> list[Trait]:
    known = {power.name for power in character.powers}
    classes = list(classes)
    class_name = content.name_now(classes, character.class_name)
    tables = (each.powers for each in classes if each.name == class_name)
    return [power for power in next(tables, ()) if power.name not in known]


class SaveClass(Value):
    content: Id | None = None  # the class to replace
    fields: ClassFields


@action("class.save", Who.GM)
def save_class(act: Act, params: SaveClass) -> None:
    """Add a class to the campaign, or rewrite one."""
    old_name = act.get(CharacterClass, params.content).name if params.content else None
    saved = content.save(act, CharacterClass, params.content, params.fields)
    for character in act.all(Character):
        if character.class_name == old_name:  # so that its members can still learn its Powers
            character.class_name = saved.name


class SaveEquipment(Value):
    content: Id | None = None
    fields: EquipmentFields


@action("equipment.save", Who.GM)
def save_equipment(act: Act, params: SaveEquipment) -> None:
    """Add a weapon, armor or piece of gear to the campaign's list, or rewrite one."""
    content.save(act, Equipment, params.content, params.fields)
