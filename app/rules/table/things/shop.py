"""The shop: a price list that the GM opens and closes, and buying from it."""

import re
from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action, preview
from app.rules.core.audience import Viewer
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Missing, Refusal
from app.rules.core.matching import called, folded, same_name, search_terms
from app.rules.core.values import Id, Line, Name, Paragraph, Value
from app.rules.core.words import excerpt, listed, plural
from app.rules.table.content import Content
from app.rules.table.figures import Figure, ForCharacter, Money
from app.rules.table.hooks import Hooks, hooks
from app.rules.table.inventory import Inventory, Thing
from app.rules.table.labels import labels_of
from app.rules.table.things.containers import CARRIERS, ContainerFields, add_container
from app.rules.table.things.money import move_money
from app.rules.table.things.stash import Fill
from app.rules.table.time.conditions.marks import require_able_to_handle_things
from app.rules.text.printed_things import parted
from app.rules.text.withholding import withheld

MAX_WARES = 300
MAX_WARES_SHOWN = 120
USUAL_NAME = "The shop"

_HOLDS = re.compile(r"\(.*\+(\d{1,3}) slots\b")  # “Mule (+6 slots)”


class Ware(Value):
    id: str
    name: Line  # as it is printed, with its brackets
    price: Money
    shelf: Line = ""  # the heading that it stands under
    text: Paragraph = ""
    is_service: bool = False  # it is paid for, and there is nothing to carry


class Shop(Document):
    """A campaign has one only once the GM has opened or closed it. Until then its gear is for sale."""

    kind: ClassVar[str] = "shop"

    id: str = "shop"
    name: Name = USUAL_NAME
    is_open: bool = True
    sells_gear: bool = True  # all of the campaign's that has a price
    wares: Annotated[tuple[Ware, ...], Field(max_length=MAX_WARES)] = ()  # a copy of a book's rows


_USUAL = Shop()


def shop_of(table: Act | Table) -> Shop:
    return table.find(Shop, Shop.kind) or _USUAL


def priced_gear(table: Table, inventory: Inventory) -> list[Ware]:
    gear = sorted(inventory.wares(table), key=lambda each: folded(each.name))
    prices = ((each, getattr(each, "price", None)) for each in gear)
    return [Ware(id=each.id, name=each.name, price=price) for each, price in prices if price is not None]


def for_sale(table: Table, inventory: Inventory) -> list[Ware]:
    shop = shop_of(table)
    return [*(priced_gear(table, inventory) if shop.sells_gear else ()), *shop.wares]


def has_wares(table: Table, inventory: Inventory) -> bool:
    shop = shop_of(table)
    prices = (getattr(each, "price", None) for each in inventory.wares(table))
    return bool(shop.wares) or (shop.sells_gear and any(price is not None for price in prices))


def stock(act: Act, name: str, wares: Sequence[Ware], *, sells_gear: bool) -> None:
    """Open the shop with just these."""
    if len(wares) > MAX_WARES:
        raise Refusal(f"That is {len(wares)} things, and a shop sells at most {MAX_WARES}. Open fewer tables.")
    shop = _shop_to_change(act)
    shop.name = name
    shop.is_open = True
    shop.sells_gear = sells_gear
    shop.wares = tuple(wares)


@action("shop.close", Who.GM)
def close(act: Act, params: Nothing) -> None:
    """Nobody can buy until a shop is opened again."""
    if not shop_of(act).is_open:
        raise Refusal("No shop is open.")
    shop = _shop_to_change(act)
    shop.is_open = False
    shop.sells_gear = False
    shop.wares = ()
    act.announce(f"{shop.name} is closed")


def _shop_to_change(act: Act) -> Shop:
    return act.find(Shop, Shop.kind) or act.add(Shop())


class Buy(ForCharacter):
    gear: Annotated[Name, Field(description="The name or id of something that is for sale.")]
    fill: Fill = False


@action("shop.buy")
def buy(act: Act, params: Buy) -> None:
    """Pay the open shop's price for something, and take it."""
    buyer = act.own(Figure, params.character)
    require_able_to_handle_things(act, buyer)
    inventory = hooks(act).inventory
    ware = _wanted(act.before, inventory, params.gear)
    goods = _goods_of(act.before, inventory, ware)
    name = goods.name if goods else ware.name
    price = labels_of(act).amount(ware.price)
    act.announce(f"{buyer.name} buys {name} for {price}" if goods else f"{buyer.name} pays {price} for {name}")
    move_money(act, buyer, -ware.price)
    if isinstance(goods, Thing):
        inventory.put_on(act, buyer, goods.model_copy(update={"id": act.new_id()}), fill=params.fill)
    elif goods:
        with act.as_part():
            add_container(act, goods.model_dump(exclude_defaults=True))


def _wanted(table: Table, inventory: Inventory, wanted: str) -> Ware:
    shop = shop_of(table)
    if not shop.is_open:
        raise Refusal("No shop is open. The GM can open one.")
    wares = for_sale(table, inventory)
    found = (
        [ware for ware in wares if ware.id == wanted]
        or called(wares, wanted)
        or [ware for ware in wares if same_name(parted(ware.name).name, wanted)]
    )
    if len({(ware.name, ware.price) for ware in found}) > 1:
        choices = (f"{ware.name} for {labels_of(table).amount(ware.price)}" for ware in found[:6])
        raise Refusal(f"That could be {listed(choices, 'or')}. Choose one from the list.")
    if found:
        return found[0]
    if shop.sells_gear and (unpriced := called(inventory.wares(table), wanted)):
        raise Refusal(f"{unpriced[0].name} has no price. The GM can give it one in the Library.")
    raise Missing(f"{shop.name} does not sell that.")


def _goods_of(table: Table, inventory: Inventory, ware: Ware) -> Thing | ContainerFields | None:
    """Something to carry, or something that carries, or for a service nothing."""
    if ware.is_service:
        return None
    if gear := table.find(Content, ware.id):
        return inventory.new_things(gear.name, gear, 1)[0]
    name = excerpt(parted(ware.name).name)
    if holds := _HOLDS.search(ware.name):
        return ContainerFields(name=name, capacity=int(holds[1]))
    if carriers := called(CARRIERS.rows(table), name):
        return carriers[0]
    return inventory.as_printed(table, ware.name, ware.text).model_copy(update={"price": ware.price})


class Browsing(Value):
    character: Id
    q: Line = ""


class WareView(Value):
    id: str
    name: str
    detail: str
    price: str
    shelf: str
    affordable: bool = True


def ware_view(table: Table, inventory: Inventory, ware: Ware) -> WareView:
    """It tells what the buyer would get, which the campaign's gear may know more of than the row did."""
    goods = _goods_of(table, inventory, ware)
    if isinstance(goods, ContainerFields):
        detail = f"holds {plural(goods.capacity or 0, inventory.load_noun)}"
    else:
        detail = goods.detail if goods else ""
    return WareView(
        id=ware.id,
        name=goods.name if goods else ware.name,
        detail=" · ".join(filter(None, [detail, ware.text])),
        price=labels_of(table).amount(ware.price),
        shelf=ware.shelf,
    )


class Shelves(Value):
    character: str
    purse: str
    is_open: bool
    wares: tuple[WareView, ...]
    more: int  # that were found, and are not listed


@preview("shop")
def browse(table: Table, viewer: Viewer, params: Browsing, game: Hooks) -> Shelves:
    """What is for sale, and mentions every word."""
    buyer = table.find(Figure, params.character)
    if buyer is None or not buyer.belongs_to(viewer):
        raise Missing("You have no such character.")
    terms = search_terms(params.q)
    found = []
    for ware in for_sale(table, game.inventory):
        view = withheld(ware_view(table, game.inventory, ware))
        if all(term in folded(f"{view.name} {view.detail} {view.shelf}") for term in terms):
            found.append(view.model_copy(update={"affordable": ware.price <= buyer.money}))
    shown = tuple(found[:MAX_WARES_SHOWN])
    purse = labels_of(table).amount(buyer.money)
    is_open = shop_of(table).is_open
    return Shelves(character=buyer.id, purse=purse, is_open=is_open, wares=shown, more=len(found) - len(shown))
