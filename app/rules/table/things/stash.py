"""Things that nobody is carrying: in the party's stash, in one of its containers, or lying in the scene."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Missing, Refusal, validated
from app.rules.core.matching import called
from app.rules.core.values import Id, Json, Name, Value, Whole
from app.rules.core.words import listed
from app.rules.table.content import Content
from app.rules.table.figures import Figure, ForCharacter
from app.rules.table.hooks import hooks
from app.rules.table.inventory import Holds, Stack, Thing, require_able_to_carry
from app.rules.table.things.money import STASH

SCENE = "scene"
MAX_THINGS_IN_STASH = 200
MAX_THINGS_IN_SCENE = 100

Fill = Annotated[bool, Field(description="Go ahead even if it fills the last slot, where there are slots.")]
Place = Annotated[Id, Field(description="`stash`, `scene` or a container.")]


class Container(Document):
    kind: ClassVar[str] = "container"

    name: Name
    capacity: Holds = None
    is_mount: bool = False  # a horse or a mule, which eats when the party does. A cart does not


def mounts(table: Act | Table) -> list[Container]:
    return [container for container in table.all(Container) if container.is_mount]


class Loot(Document):
    """A thing while it is on no sheet. It has the thing's own id."""

    kind: ClassVar[str] = "loot"

    place: str
    thing: Any  # each game narrows this to its own things

    @property
    def name(self) -> str:
        return str(self.thing.name)


class PlainLoot(Loot):
    """For a game whose sheets carry nothing."""

    thing: Stack


def is_place(act: Act, place: str) -> bool:
    return place in (STASH, SCENE) or act.find(Container, place) is not None


def name_of(act: Act, place: str) -> str:
    return f"the {place}" if place in (STASH, SCENE) else act.get(Container, place).name


def has_room(act: Act, place: str) -> bool:
    in_scene = place == SCENE
    there = sum((loot.place == SCENE) == in_scene for loot in act.all(Loot))
    return there < (MAX_THINGS_IN_SCENE if in_scene else MAX_THINGS_IN_STASH)


def _require_room(act: Act, place: str) -> None:
    if not has_room(act, place):
        where, most = ("scene", MAX_THINGS_IN_SCENE) if place == SCENE else ("stash", MAX_THINGS_IN_STASH)
        raise Refusal(f"The {where} holds at most {most} things. Take or remove some first.")


def load_in(table: Act | Table, place: str) -> int:
    return sum(loot.thing.load for loot in table.all(Loot) if loot.place == place)


def _require_capacity(act: Act, place: str, thing: Thing) -> None:
    container = act.find(Container, place)
    if container and container.capacity is not None:
        act.rely_on(container, "capacity")
        hooks(act).inventory.require_capacity(container.name, container.capacity, load_in(act, place), thing)


def put_down(act: Act, thing: Thing | Json, place: str) -> None:
    _require_room(act, place)
    if isinstance(thing, Thing) and thing.flame:
        thing = thing.model_copy(update={"flame": None})
    thing_id = thing.id if isinstance(thing, Thing) else thing["id"]
    loot = validated(act.game.kinds[Loot.kind], {"id": thing_id, "place": place, "thing": thing})
    assert isinstance(loot, Loot)
    _require_capacity(act, place, loot.thing)
    act.add(loot)


def new_things(act: Act, name: str, ware: Content | None, count: int) -> list[Thing]:
    things = hooks(act).inventory.new_things(name, ware, count)
    return [thing.model_copy(update={"id": act.new_id()}) for thing in things]


def get_loot(act: Act, loot_id: str) -> Loot:
    if act.find(Loot, loot_id) is None:
        raise Missing("That is no longer there. Someone may have just taken it.")
    return act.get(Loot, loot_id)


class AddLoot(Value):
    name: Annotated[Name, Field(description="If the campaign has gear of this name, it is that gear.")]
    count: Annotated[Whole, Field(ge=1, le=20)] = 1
    to: Place = STASH


@action("stash.add")
def add_loot(act: Act, params: AddLoot) -> None:
    """Put something new in the stash or the scene."""
    where = name_of(act, params.to)
    known = called(hooks(act).inventory.wares(act), params.name)
    for thing in new_things(act, params.name, known[0] if known else None, params.count):
        put_down(act, thing, params.to)
    what = params.name if params.count == 1 else f"{params.name} ×{params.count}"
    act.announce(f"In {where}: {what}")


class TakeLoot(ForCharacter):
    item: Id
    fill: Fill = False


@action("stash.take")
def take_loot(act: Act, params: TakeLoot) -> None:
    """Have a character or an ally take something from the stash, or pick it up from the scene."""
    character = act.own(Figure, params.character)
    require_able_to_carry(character)
    loot = get_loot(act, params.item)
    if loot.place == SCENE:
        act.announce(f"{character.name} picks up {loot.name}")
    else:
        act.announce(f"{character.name} takes {loot.name} from {name_of(act, loot.place)}")
    act.remove(loot)
    hooks(act).inventory.put_on(act, character, loot.thing, fill=params.fill)


class ForLoot(Value):
    item: Id


class MoveLoot(ForLoot):
    to: Place


@action("stash.move")
def move_loot(act: Act, params: MoveLoot) -> None:
    """Move something between the stash, its containers and the scene."""
    loot = get_loot(act, params.item)
    where = name_of(act, params.to)
    if loot.place == params.to:
        raise Refusal(f"{loot.name} is there already.")
    if SCENE in (loot.place, params.to):
        _require_room(act, params.to)
    _require_capacity(act, params.to, loot.thing)
    loot.place = params.to
    act.announce(f"{act.actor.name} moves {loot.name} to {where}")


@action("stash.remove")
def remove_loot(act: Act, params: ForLoot) -> None:
    """Strike out something that has been eaten or lost."""
    loot = get_loot(act, params.item)
    act.remove(loot)
    act.announce(f"{act.actor.name} strikes out {loot.name}")


@action("scene.clear", Who.GM)
def leave_behind(act: Act, params: Nothing) -> None:
    """Remove all that lies in the scene."""
    lying = [loot for loot in act.all(Loot) if loot.place == SCENE]
    if not lying:
        raise Refusal("Nothing is lying in the scene.")
    for loot in lying:
        act.remove(loot)
    act.announce(f"Left behind: {listed(dict.fromkeys(loot.name for loot in lying))}")
