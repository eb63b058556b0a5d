"""Making a character, and changing their sheet by hand."""

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.values import Count, Name, Value
from app.rules.table.editing import edit_of, given, revise
from app.rules.table.figures import ForCharacter
from app.rules.table.roster import add_character
from app.rules.wick.sheet import Character, Knack

HP_AND_KNACK = 5


class Sheet(Value):
    name: Name
    knack: Knack = 1


class Create(Value):
    sheet: Sheet


@action("character.create")
def create(act: Act, params: Create) -> None:
    """Make a character. Each point of Knack costs 1 HP."""
    hp = HP_AND_KNACK - params.sheet.knack
    add_character(act, Character(id=act.new_id(), hp=hp, max_hp=hp, **vars(params.sheet)))


class Changes(Value):
    name: Name | None = None
    knack: Knack | None = None
    hp: Count | None = None
    max_hp: Count | None = None


class Edit(ForCharacter):
    sheet: Changes


@action("character.edit")
def edit(act: Act, params: Edit) -> None:
    """Change any values on a sheet."""
    character = act.own(Character, params.character)
    with edit_of(act, character):
        revise(act, character, given(params.sheet))
