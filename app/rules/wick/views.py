"""Last Wick as one seat sees it."""

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.table.views import FigureView, Health, figure_fields
from app.rules.wick.sheet import Character, Foe


class CharacterView(FigureView):
    knack: int
    hp: int
    max_hp: int


def character_view(table: Table, character: Character, viewer: Viewer) -> CharacterView:
    return CharacterView(
        **figure_fields(table, character, viewer),
        knack=character.knack,
        hp=character.hp,
        max_hp=character.max_hp,
        conditions=("Gone out",) if character.out_of_play else (),
    )


class FoeView(Health, FigureView):
    special: str


def foe_view(table: Table, foe: Foe, viewer: Viewer) -> FoeView:
    return FoeView(
        **figure_fields(table, foe, viewer),
        **vars(Health.of(table, viewer, foe.hp, foe.max_hp)),
        special=foe.special if viewer.is_gm else "",
    )
