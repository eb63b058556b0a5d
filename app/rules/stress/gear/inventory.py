"""Taking, changing, using, handing over and dropping items."""

from typing import Annotated, ClassVar

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import Forbidden, Refusal, validated
from app.rules.core.values import Id, Name, Value
from app.rules.stress.gear.slots import leave_in_scene, repack, require_room
from app.rules.stress.prep.catalogue import Gear, new_item
from app.rules.stress.sheet import Character, Foe, Item, ItemFields
from app.rules.table.content import named
from app.rules.table.editing import differences, given, row, with_row, without_row
from app.rules.table.figures import Figure, ForCharacter
from app.rules.table.prompts import Prompt, Topic, ask, open_prompts
from app.rules.table.things.carrying import ForItem, carried, give, hand_over
from app.rules.table.things.stash import SCENE
from app.rules.table.things.uses import spend_use


class MayFill(Value):
    fill: Annotated[bool, Field(description="Go ahead even if it fills the last slot, and so drops HP to 0.")] = False


class Add(ForCharacter, MayFill):
    fields: ItemFields


@action("item.add")
def add(act: Act, params: Add) -> None:
    """Write a new item into the inventory."""
    _take(act, act.own(Character, params.character), params.fields, fill=params.fill)


class Take(ForCharacter, MayFill):
    gear: Name


@action("item.take")
def take(act: Act, params: Take) -> None:
    """Take something from the campaign's list of gear."""
    _take(act, act.own(Character, params.character), named(act.all(Gear), params.gear, "gear"), fill=params.fill)


class ItemChanges(ItemFields):
    is_partial: ClassVar[bool] = True

    name: Name = ""  # like the others, it stays unless it is sent


class Edit(ForItem, MayFill):
    fields: ItemChanges


@action("item.edit")
def edit(act: Act, params: Edit) -> None:
    """Change the fields that are sent. Fatigue and fallout take a new name and text, and nothing else."""
    character, old = _carried(act, params)
    editable = None if old.kind == "gear" else {"name", "text"}
    changes = {name: value for name, value in given(params.fields).items() if editable is None or name in editable}
    new = validated(Item, vars(old) | changes)
    if new == old:
        raise Refusal("That is what it says already.")
    require_room(act, character, new.slots - old.slots, fill=params.fill)
    act.announce(f"{character.name}’s {old.name} is changed")
    for line in differences(act.words, "item", vars(old), vars(new)):
        act.say(line)
    repack(act, character, with_row(character.items, new))


class Move(ForItem):
    before: Id | None = None


@action("item.move")
def move(act: Act, params: Move) -> None:
    """Put an item just before another in the inventory, or last."""
    character, item = _carried(act, params)
    others = without_row(character.items, item)
    at = others.index(row(others, params.before, "item")) if params.before else len(others)
    if character.items[at] == item:
        raise Refusal(f"{item.name} is there already.")
    act.announce(f"{character.name} moves {item.name} in the inventory", to=character.confidants)
    repack(act, character, (*others[:at], item, *others[at:]))


@action("item.use")
def use(act: Act, params: ForItem) -> None:
    """Spend one of an item's uses."""
    character = act.own(Figure, params.character)
    item = carried(character, params.item)
    if not item.uses:
        raise Refusal(f"{item.name} has no uses {'to count' if item.uses is None else 'left'}.")
    act.announce(f"{character.name} uses {item.name}")
    spend_use(act, character, item)


@action("item.drop")
def drop(act: Act, params: ForItem) -> None:
    """Leave an item in the scene. Only the GM can strike out fatigue or fallout."""
    if act.find(Foe, params.character):
        give(act, {**vars(params), "to": SCENE})
        return
    character, item = _carried(act, params)
    if item.kind == "purse":
        raise Refusal("The purse takes its slot for as long as it is heavy. Spend some money, or put it in the stash.")
    if item.kind != "gear" and not act.actor.is_gm:
        lasts = "goes with a night of safe sleep" if item.kind == "fatigue" else "is permanent"
        raise Forbidden(f"{item.kind.capitalize()} {lasts}. Only the GM can strike it out.")
    act.announce(f"{character.name} {'drops' if item.kind == 'gear' else 'is rid of'} {item.name}")
    repack(act, character, without_row(character.items, item))
    if item.kind == "gear":
        leave_in_scene(act, item)


def offer(act: Act, giver: Figure, item: Item, taker: Character) -> None:
    if any(prompt.settled["item"] == item.id for prompt in open_prompts(act, taker, "gift")):
        raise Refusal(f"{taker.name} has been offered that already.")
    question = f"{giver.name} offers {item.name} to {taker.name}"
    act.announce(question)
    shown = {"cost": f"Fills the last slot: {act.words.hp} drops to 0", "harmless_with": item.slots + 1}  # slots free
    ask(act, taker, "gift", question, accept, {"giver": giver.id, "item": item.id}, shown, optional=True)


def _can_still_be_taken(act: Act, prompt: Prompt) -> bool:
    giver = act.find(Figure, prompt.settled["giver"])
    taker = act.find(Character, prompt.character)
    things = giver.usables() if giver and not giver.hidden else ()
    offered = [item for item in things if isinstance(item, Item) and item.id == prompt.settled["item"]]
    return bool(offered and taker and offered[0].slots <= taker.slots_free)


GIFT_PROMPT = Topic("gift", _can_still_be_taken)


class Accept(ForItem):
    giver: Id


@action("item.accept", Who.PROMPTED)
def accept(act: Act, params: Accept) -> None:
    """Take an item that was offered, even into the last slot."""
    taker = act.own(Character, params.character)
    giver = act.get(Figure, params.giver)
    hand_over(act, giver, carried(giver, params.item), taker)


def _take(act: Act, character: Character, fields: ItemFields, *, fill: bool) -> None:
    require_room(act, character, fields.slots, fill=fill)
    act.announce(f"{character.name} takes {fields.name}")
    repack(act, character, (*character.items, new_item(act, fields)))


def _carried(act: Act, params: ForItem) -> tuple[Character, Item]:
    character = act.own(Character, params.character)
    return character, row(character.items, params.item, "item")
