"""Stress & Fallout: roll under an ability, and mind what you carry."""

from app.rules.core.act import Act
from app.rules.stress import (
    casualties,
    conditions,
    costs,
    deprivation,
    fallout,
    harm,
    hirelings,
    house_rules,
    morale,
    rest,
    saves,
    scars,
    traps,
    views,
)
from app.rules.stress.characters import creation, editing
from app.rules.stress.combat import declaring, opening, real_dice, rounds
from app.rules.stress.combat.sides import Declaration, SideFight
from app.rules.stress.combat.views import fight_view
from app.rules.stress.files import foreign, layouts, portable
from app.rules.stress.files.backgrounds import backgrounds_in
from app.rules.stress.files.upgrades import UPGRADES
from app.rules.stress.gear import carrying, inventory, purse, slots
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.prep import backgrounds, bestiary, catalogue, foes, variant, verbs
from app.rules.stress.prep.bestiary import StressCreature
from app.rules.stress.prep.catalogue import Fallout, Gear
from app.rules.stress.prep.library import library
from app.rules.stress.prep.tactics import StressTactics
from app.rules.stress.sheet import Character, Foe
from app.rules.stress.starter import content as starter
from app.rules.stress.starter.cairn_demo import CAIRN_DEMO
from app.rules.stress.starter.demo import DEMO
from app.rules.stress.terms import ABILITIES
from app.rules.table.game import SHARED_DOCUMENTS, SHARED_MODULES, Game
from app.rules.table.things import carrying as shared_carrying
from app.rules.table.things import food, light
from app.rules.table.time import turns


class StressAndFallout(Game):
    key = "stress"
    name = "Stress & Fallout"
    blurb = "Roll under an ability. Every attack hits, and a full pack can kill you."
    retold = (*Game.retold, "Retirement", "Fate", "Retreat")
    documents = (
        *SHARED_DOCUMENTS,
        StressHouseRules,
        Character,
        Foe,
        StressCreature,
        Gear,
        Fallout,
        backgrounds.Background,
        SideFight,
        Declaration,
        carrying.StressLoot,
    )
    modules = (
        *(module for module in SHARED_MODULES if module is not turns),  # sides take turns here, not combatants
        *(shared_carrying, food, light),
        *(creation, editing, inventory, slots, carrying, purse, catalogue, foes, verbs),
        *(saves, harm, casualties, fallout, opening, rounds, declaring, real_dice, rest, deprivation),
        *(scars, traps, backgrounds, variant, conditions),
        hirelings,
    )

    inventory = carrying.Slots()
    dialect = bestiary.DIALECT
    upgrades = (*Game.upgrades, *UPGRADES)
    layouts = layouts.LAYOUTS
    demo = DEMO
    preset_demos = {"cairn": CAIRN_DEMO}
    starter_additions = starter.ADDITIONS
    foreign_formats = foreign.FORMATS
    content_in = staticmethod(backgrounds_in)
    tactics = StressTactics()
    shifted = "all saves"
    shiftable = tuple(ABILITIES)
    edges = {"better": "are enhanced", "worse": "are impaired"}
    condition_traits = conditions.TRAITS
    unused = staticmethod(house_rules.unused)

    character_view = staticmethod(views.character_view)
    foe_view = staticmethod(views.foe_view)
    library = staticmethod(library)
    costs = staticmethod(costs.table_costs)
    export_sheet = staticmethod(portable.export_sheet)
    import_sheet = staticmethod(portable.import_sheet)
    fight_view = staticmethod(fight_view)
    fight_differs_by_seat = False
    deadline_reached = staticmethod(casualties.die_untreated)
    time_passed = staticmethod(deprivation.wear_down)
    thing_used = staticmethod(verbs.thing_used)
    action_spent = staticmethod(verbs.action_spent)
    side_changed = staticmethod(rounds.change_sides)
    mealtime = staticmethod(rest.mealtime)
    party_slept = staticmethod(rest.party_slept)
    moves_on = (*Game.moves_on, "sleep.party", "rest.week", "side.resolve")

    def tidy_up(self, act: Act) -> None:
        purse.weigh_purses(act)

    def after_action(self, act: Act) -> None:
        morale.check_morale(act)
        opening.open_if_now_ready(act)
        rounds.resolve_if_now_ready(act)
