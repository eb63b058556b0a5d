"""Giving a campaign the procedures and backgrounds that its game or preset comes with, if it began without them."""

from collections.abc import Iterable

from app.play.campaign import Seat
from app.play.campaigns.service import Campaigns
from app.play.shipped import preset_content, starter_content
from app.play.writing.request import Request
from app.rules.core.audience import require_gm
from app.rules.core.errors import Refusal
from app.rules.table.content import Content
from app.rules.table.files.importing import import_all
from app.rules.table.labels import labels_of
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.procedures.procedure import Procedure
from app.rules.table.procedures.seasons import tables_called
from app.rules.table.time.conditions.catalogue import OwnCondition


def add_own_procedures(campaigns: Campaigns, seat: Seat, request_key: str | None = None) -> None:
    """With the tables that they roll on, and a preset's conditions. As with any import, the GM's edits stay."""
    require_gm(seat.viewer)
    shipped = _of_its_preset(seat) or starter_content(seat.campaign.game)
    procedures = [each for each in shipped if isinstance(each, Procedure)]
    tables = [each for each in shipped if isinstance(each, RandomTable)]
    needed = {it.name: it for each in procedures for step in each.rolls for it in tables_called(step.name, tables)}
    conditions = [each for each in shipped if isinstance(each, OwnCondition)]
    if not (procedures or conditions):
        raise Refusal("This game comes with no procedures. Write your own.")
    campaigns.act(seat, _import_of([*procedures, *needed.values(), *conditions]), request_key)


def add_own_backgrounds(campaigns: Campaigns, seat: Seat, request_key: str | None = None) -> None:
    require_gm(seat.viewer)
    known = {each.key for each in seat.campaign.table.all(Content)}
    if lacking := [each for each in _of_its_preset(seat) if each.kind == "background" and each.key not in known]:
        campaigns.act(seat, _import_of(lacking), request_key)


def _of_its_preset(seat: Seat) -> tuple[Content, ...]:
    return preset_content(seat.campaign.game, labels_of(seat.campaign.table).preset)


def _import_of(contents: Iterable[Content]) -> Request:
    pieces = [{"kind": each.kind, "fields": each.fields_from(each.as_item())} for each in contents]
    return Request(action=import_all.name, params={"content": pieces})
