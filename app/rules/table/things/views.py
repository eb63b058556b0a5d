"""The stash, the shop and what allies carry, as every seat sees them."""

from app.rules.core.documents import Table
from app.rules.core.values import Value
from app.rules.core.words import plural
from app.rules.table.figures import Figure
from app.rules.table.inventory import Bearer, Flame, Inventory, Supply, Thing
from app.rules.table.things.containers import CARRIERS
from app.rules.table.things.money import STASH, Stash
from app.rules.table.things.shop import Shop
from app.rules.table.things.stash import SCENE, Container, Loot, load_in


class LootView(Value):
    id: str
    name: str
    detail: str
    quantity: int = 1
    place: str  # "stash", "scene" or a container's id


class LoadView(Value):
    """How full an ally or a container is."""

    load: int
    capacity: int | None
    in_words: str  # "3 of 6 slots". Empty without a capacity
    is_mount: bool = False


def _load_view(inventory: Inventory, load: int, capacity: int | None, *, is_mount: bool = False) -> LoadView:
    in_words = "" if capacity is None else f"{load} of {plural(capacity, inventory.load_noun)}"
    return LoadView(load=load, capacity=capacity, in_words=in_words, is_mount=is_mount)


class StashView(Value):
    money: int = 0
    items: tuple[LootView, ...] = ()  # those in containers too
    containers: dict[str, str] = {}  # names, by id
    loads: dict[str, LoadView] = {}  # of the containers, by id
    load_noun: str = Inventory.load_noun
    carriers: dict[str, str] = {}  # the campaign's list of mounts and containers: what each holds, by name
    in_scene: tuple[LootView, ...] = ()

    @property
    def in_use(self) -> bool:
        return bool(self.money or self.items or self.containers)


def stash_view(table: Table, inventory: Inventory) -> StashView:
    stash = table.find(Stash, STASH)
    containers = table.all(Container)
    things = [
        LootView(id=each.id, name=each.name, detail=each.thing.detail, quantity=each.thing.how_many, place=each.place)
        for each in table.all(Loot)
    ]
    return StashView(
        money=stash.money if stash else 0,
        items=tuple(thing for thing in things if thing.place != SCENE),
        containers={each.id: each.name for each in containers},
        loads={
            each.id: _load_view(inventory, load_in(table, each.id), each.capacity, is_mount=each.is_mount)
            for each in containers
        },
        load_noun=inventory.load_noun,
        carriers={each.name: plural(each.capacity or 0, inventory.load_noun) for each in CARRIERS.rows(table)},
        in_scene=tuple(thing for thing in things if thing.place == SCENE),
    )


class CarriedView(Value):
    id: str
    name: str
    title: str  # with how many there are
    detail: str
    quantity: int
    uses: int | None
    can_be_reloaded: bool
    supply: Supply | None
    flame: Flame | None

    @classmethod
    def of(cls, thing: Thing) -> "CarriedView":
        return cls(
            id=thing.id,
            name=thing.name,
            title=thing.title,
            detail=thing.detail,
            quantity=thing.how_many,
            uses=thing.uses,
            can_be_reloaded=thing.can_be_reloaded,
            supply=thing.supply,
            flame=thing.flame,
        )


class KitView(Value):
    """What an ally carries. Its money is in the figure's own view."""

    things: tuple[CarriedView, ...] = ()
    load: LoadView | None = None  # None where allies carry only money


def kit_view(foe: Figure, inventory: Inventory) -> KitView:
    if not isinstance(foe, Bearer):
        return KitView()
    return KitView(things=tuple(map(CarriedView.of, foe.things)), load=_load_view(inventory, foe.load, foe.capacity))


class ShopView(Value):
    name: str


def shop_view(table: Table) -> ShopView | None:
    shop = table.find(Shop, Shop.kind)
    return ShopView(name=shop.name) if shop and shop.is_open else None
