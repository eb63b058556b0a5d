"""Luck & Nerve: roll a d20 against a Difficulty Rating, and spend Luck when it goes wrong."""

from app.rules.core.act import Act
from app.rules.luck import (
    ability_tests,
    broken,
    combat,
    conditions,
    costs,
    damage,
    freeze,
    fumbles,
    injuries,
    levels,
    morale,
    recovery,
    spending,
    treatment,
    views,
)
from app.rules.luck.characters import builds, creation, editing
from app.rules.luck.files import foreign, layouts, portable
from app.rules.luck.files.upgrades import UPGRADES
from app.rules.luck.gear import carrying, kit
from app.rules.luck.house_rules import LuckHouseRules
from app.rules.luck.prep import bestiary, broken_table, catalogue, foes, new_skills, variant, verbs
from app.rules.luck.prep.bestiary import LuckCreature
from app.rules.luck.prep.catalogue import CharacterClass, Equipment
from app.rules.luck.prep.tactics import LuckTactics
from app.rules.luck.requirements import require_free_to_act
from app.rules.luck.sheet import Character, Foe
from app.rules.luck.starter import content as starter
from app.rules.luck.starter.demo import DEMO
from app.rules.luck.terms import ABILITIES
from app.rules.table.figures import Figure
from app.rules.table.game import SHARED_DOCUMENTS, SHARED_MODULES, Game
from app.rules.table.things import carrying as shared_carrying
from app.rules.table.things import food, light
from app.rules.table.usage import Usable


class LuckAndNerve(Game):
    key = "luck"
    name = "Luck & Nerve"
    blurb = "Roll a d20 against a difficulty. Spend Luck when it goes wrong."
    retold = (*Game.retold, "Broken")
    documents = (
        *SHARED_DOCUMENTS,
        LuckHouseRules,
        Character,
        Foe,
        LuckCreature,
        CharacterClass,
        Equipment,
        carrying.LuckLoot,
    )
    modules = (
        *SHARED_MODULES,
        *(shared_carrying, food, light),
        *(variant, new_skills, broken_table, injuries),
        *(builds, creation, editing, kit, carrying, catalogue, foes, verbs, conditions),
        *(ability_tests, fumbles, freeze, combat, damage, morale, broken, treatment, spending, recovery, levels),
    )

    inventory = carrying.Kit()
    dialect = bestiary.DIALECT
    upgrades = (*Game.upgrades, *UPGRADES)
    layouts = layouts.LAYOUTS
    demo = DEMO
    starter_additions = starter.ADDITIONS
    foreign_formats = foreign.FORMATS
    tactics = LuckTactics()
    shiftable = tuple(ABILITIES)
    edges = {"better": "hit more easily", "worse": "hit less easily"}

    character_view = staticmethod(views.character_view)
    foe_view = staticmethod(views.foe_view)
    library = staticmethod(views.library)
    costs = staticmethod(costs.table_costs)
    export_sheet = staticmethod(portable.export_sheet)
    import_sheet = staticmethod(portable.import_sheet)
    means = staticmethod(spending.purses)
    buttons = staticmethod(spending.buttons)
    revealed = staticmethod(ability_tests.grant_withheld_luck)
    deadline_reached = staticmethod(broken.meet_fate)
    scene_ended = staticmethod(freeze.thaw_all)
    fight_ended = staticmethod(freeze.thaw_all)
    mealtime = staticmethod(recovery.mealtime)
    party_slept = staticmethod(recovery.party_slept)
    moves_on = (*Game.moves_on, "rest.party")

    def initiative(self, act: Act, figure: Figure) -> int:
        if isinstance(figure, Character):
            return combat.roll_initiative(act, figure)
        assert isinstance(figure, Foe)
        return figure.initiative

    def thing_used(self, act: Act, user: Figure, thing: Usable) -> None:
        if isinstance(user, Character):
            require_free_to_act(act, user)

    def action_spent(self, act: Act, figure: Figure, deed: str) -> None:
        if isinstance(figure, Character):
            require_free_to_act(act, figure)

    def turn_began(self, act: Act, figure: Figure) -> None:
        if isinstance(figure, Character):
            freeze.begin_turn(act, figure)

    def turn_ended(self, act: Act, figure: Figure) -> None:
        if isinstance(figure, Character):
            freeze.end_turn(act, figure)
            combat.lose_free_attack(act, figure)
