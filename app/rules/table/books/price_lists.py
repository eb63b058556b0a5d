"""Opening the shop: with the campaign's gear, or with tables of prices in a book."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action, preview
from app.rules.core.audience import GM_ONLY, Viewer, require_gm
from app.rules.core.documents import Table
from app.rules.core.errors import Malformed, Missing, Refusal
from app.rules.core.values import Count, Id, Name, Value
from app.rules.core.words import excerpt, listed, plural
from app.rules.table.books.copies import title_for_players
from app.rules.table.books.documents import Page, Section
from app.rules.table.books.library import Library, library_of
from app.rules.table.hooks import Hooks, hooks
from app.rules.table.inventory import Inventory
from app.rules.table.labels import labels_of
from app.rules.table.things.money import MAX_AT_ONCE
from app.rules.table.things.shop import (
    MAX_WARES,
    USUAL_NAME,
    Ware,
    WareView,
    has_wares,
    priced_gear,
    shop_of,
    stock,
    ware_view,
)
from app.rules.text.finding.prices import METALS, PricedRow, prices_in, unit_of
from app.rules.text.sections import headings_over, without_key

MOST_LISTED = 40  # of one book's tables, in the GM's menu


class Found(NamedTuple):
    section: str
    block: int
    title: str
    rows: tuple[PricedRow, ...]


def price_lists_in(table: Table, section: Section) -> list[Found]:
    if "|" not in section.text:
        return []
    library = library_of(table)
    return list(_on_page(library, library.page_of(section.id), only=section.id))


def _on_page(library: Library, page: Page, only: str | None = None) -> Iterator[Found]:
    sections = library.sections_of(page)
    over = headings_over(sections, page.title, library.title_of(page.book))
    for section, titles in zip(sections, over, strict=True):
        if only not in (None, section.id):
            continue
        for each in prices_in(section.text, titles):
            yield Found(section.id, each.block, title_for_players(without_key(section.title) or page.title), each.rows)


def _in_book(library: Library, book: str) -> list[Found]:
    return [each for page in library.shelves[book] for each in _on_page(library, page)]


class Source(Value):
    """With none of these, the campaign's gear."""

    book: Annotated[Id | None, Field(description="Every table of prices in this book.")] = None
    section: Annotated[Id | None, Field(description="Every table of prices in this section.")] = None
    block: Annotated[Count | None, Field(description="Only the table that is this block of the section.")] = None


class Goods(NamedTuple):
    name: str
    wares: list[Ware]  # none, if they are the campaign's gear
    left_out: list[str]


def _goods(table: Table, inventory: Inventory, source: Source) -> Goods:
    if not inventory.is_on_sheets:
        raise Refusal("In this game sheets have no inventory, so there is no shop.")
    if source == Source():
        if not priced_gear(table, inventory):
            raise Refusal("None of the campaign’s gear has a price. Give it some in the Library.")
        return Goods(USUAL_NAME, [], [])
    name, found = _tables(table, source)
    wares: list[Ware] = []
    left_out = []
    for each in found:
        unit = _unit_to_pay_in(each.rows, labels_of(table).money)
        for row in each.rows:
            if row.price is None or row.price > MAX_AT_ONCE or row.unit not in ("", unit):
                left_out.append(f"{excerpt(row.name)}: {excerpt(row.as_written)}")
                continue
            words = {"name": excerpt(row.name, 200), "text": excerpt(row.text, 500), "shelf": each.title}
            is_service = row.is_service and inventory.ware_called(table, row.name) is None
            wares.append(Ware(id="", price=row.price, is_service=is_service, **words))
    if not wares:
        money = labels_of(table).money
        raise Refusal(
            f"No price there is a whole number of {money}." if left_out else "There is no table of prices there."
        )
    return Goods(name, wares, left_out)


def _tables(table: Table, source: Source) -> tuple[str, list[Found]]:
    """With a name for the shop that sells them."""
    library = library_of(table)
    if source.section and not source.book:
        found = price_lists_in(table, library.section(source.section))
        found = [each for each in found if source.block in (None, each.block)]
        return found[0].title if found else "", found
    if source.section or source.block is not None or not source.book:
        raise Malformed("Name a book, or a section and perhaps one of its blocks.")
    if source.book not in library.shelves:
        raise Missing("That book is no longer in the campaign.")
    return title_for_players(library.title_of(source.book)), library.for_book(_in_book, source.book)


def _unit_to_pay_in(rows: Sequence[PricedRow], money: str) -> str:
    """A campaign has one kind of money, and only the table knows how many silver pieces make a gold one."""
    ours = unit_of(money)
    units = Counter(row.unit for row in rows if row.unit)
    if ours in units or (ours in METALS and METALS & units.keys()):
        return ours
    return max(units, key=units.__getitem__, default=ours)


class Open(Source):
    name: Annotated[Name | None, Field(description="What the players know it by.")] = None
    add: Annotated[bool, Field(description="Sell these as well as what the open shop sells.")] = False


@action("shop.open", Who.GM)
def open_shop(act: Act, params: Open) -> None:
    """Put the campaign's gear on sale, or a copy of a book's prices, in place of what was."""
    source = Source(book=params.book, section=params.section, block=params.block)
    goods = _goods(act.before, hooks(act).inventory, source)
    old = shop_of(act.before)
    is_added = params.add and old.is_open
    kept = old.wares if is_added else ()
    held = {ware.model_copy(update={"id": ""}) for ware in kept}
    new = [ware.model_copy(update={"id": act.new_id()}) for ware in goods.wares if ware not in held]
    sells_gear = not goods.wares or (is_added and old.sells_gear)
    if is_added and not new and sells_gear == old.sells_gear:
        raise Refusal(f"{old.name} sells all of that already.")
    name = old.name if is_added else title_for_players(params.name or goods.name)
    stock(act, name, [*kept, *new], sells_gear=sells_gear)
    act.announce(f"{name} has more for sale" if is_added else f"{name} is open")
    if goods.left_out:
        act.say(f"Left out, for want of a plain price: {listed(goods.left_out[:12])}", to=GM_ONLY)
    if new:
        act.reveal("The players may have read its prices.")


class Choice(Value):
    title: str
    source: Source
    detail: str


class ShopToOpen(Value):
    source: Source
    name: str
    wares: tuple[WareView, ...]
    left_out: tuple[str, ...]
    whole_book: Choice | None  # if it has more tables of prices


@preview("price_list")
def what_would_be_sold(table: Table, viewer: Viewer, params: Source, game: Hooks) -> ShopToOpen:
    """Just what `shop.open` would put on sale."""
    require_gm(viewer)
    goods = _goods(table, game.inventory, params)
    wares = goods.wares or priced_gear(table, game.inventory)
    library = library_of(table)
    return ShopToOpen(
        source=params,
        name=goods.name,
        wares=tuple(ware_view(table, game.inventory, ware) for ware in wares[:MAX_WARES]),
        left_out=tuple(goods.left_out[:MOST_LISTED]),
        whole_book=_whole_book(library, library.page_of(params.section).book) if params.section else None,
    )


def _whole_book(library: Library, book: str) -> Choice | None:
    count = len(library.for_book(_in_book, book)) if book else 0
    title = f"All of {library.title_of(book)}"
    return Choice(title=title, source=Source(book=book), detail=plural(count, "table")) if count > 1 else None


class Choices(Value):
    open_now: str | None  # its name
    choices: tuple[Choice, ...]


@preview("price_lists")
def what_could_be_opened(table: Table, viewer: Viewer, params: Nothing, game: Hooks) -> Choices:
    """The campaign's gear, and the tables of prices in its books and notes."""
    require_gm(viewer)
    library = library_of(table)
    choices = []
    if gear := priced_gear(table, game.inventory):
        choices.append(Choice(title="The campaign’s gear", source=Source(), detail=plural(len(gear), "thing")))
    for book in library.shelves if game.inventory.is_on_sheets else ():
        choices += filter(None, [_whole_book(library, book)])
        for each in library.for_book(_in_book, book)[:MOST_LISTED]:
            detail = " · ".join(filter(None, [library.title_of(book), plural(len(each.rows), "thing")]))
            choices.append(
                Choice(title=each.title, source=Source(section=each.section, block=each.block), detail=detail)
            )
    return Choices(open_now=shop_of(table).name if has_wares(table, game.inventory) else None, choices=tuple(choices))
