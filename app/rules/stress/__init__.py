"""Stress & Fallout: roll under an ability, and mind what you carry."""

from app.rules.core.act import Act
from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.stress import (
    bestiary,
    casualties,
    catalogue,
    creation,
    declaring,
    deprivation,
    editing,
    fallout,
    foes,
    foreign,
    harm,
    inventory,
    layouts,
    pack,
    portable,
    rest,
    rounds,
    saves,
    views,
)
from app.rules.stress.bestiary import StressCreature
from app.rules.stress.catalogue import Fallout, Gear
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.sheet import Character, Foe
from app.rules.stress.sides import Declaration, SideFight
from app.rules.stress.tactics import StressTactics
from app.rules.table import turns
from app.rules.table.game import SHARED_DOCUMENTS, SHARED_MODULES, Game


class StressAndFallout(Game):
    key = "stress"
    name = "Stress & Fallout"
    blurb = "Roll under an ability. Every attack hits, and a full pack can kill you."
    documents = (
        *SHARED_DOCUMENTS,
        StressHouseRules,
        Character,
        Foe,
        StressCreature,
        Gear,
        Fallout,
        SideFight,
        Declaration,
    )
    modules = (
        *(module for module in SHARED_MODULES if module is not turns),  # sides take turns here, not combatants
        *(creation, editing, inventory, pack, catalogue, foes),
        *(saves, harm, casualties, fallout, rounds, declaring, rest, deprivation),
    )

    dialect = bestiary.DIALECT
    layouts = layouts.LAYOUTS
    foreign_formats = foreign.FORMATS
    tactics = StressTactics()

    character_view = staticmethod(views.character_view)
    foe_view = staticmethod(views.foe_view)
    pack_sheet = staticmethod(portable.pack_sheet)
    unpack_sheet = staticmethod(portable.unpack_sheet)
    fight_view = staticmethod(views.fight_view)

    def library(self, table: Table, viewer: Viewer) -> views.Library:
        return views.library(table)

    def time_passed(self, act: Act) -> None:
        casualties.count_down(act)
        deprivation.wear_down(act)
