"""Commit & Burn: no dice, only the cards in your hand."""

from app.rules.burn import (
    advancement,
    allies,
    challenges,
    commitment,
    conditions,
    falling,
    health,
    piles,
    previews,
    scenes,
    views,
)
from app.rules.burn.characters import creation, editing
from app.rules.burn.files import layouts, portable, printing
from app.rules.burn.files.upgrades import UPGRADES
from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.prep import bench, bestiary, card_steps, catalogue, foes, variant, verbs
from app.rules.burn.prep import decks as named_decks
from app.rules.burn.prep.bestiary import BurnCreature
from app.rules.burn.prep.catalogue import Design, LevelCard
from app.rules.burn.sheet import Character, Foe
from app.rules.burn.starter import content as starter
from app.rules.burn.starter.demo import DEMO
from app.rules.burn.terms import ATTRIBUTES
from app.rules.burn.weakness import Weakness
from app.rules.core.act import Act
from app.rules.table.game import SHARED_DOCUMENTS, SHARED_MODULES, Game
from app.rules.table.things import carrying


class CommitAndBurn(Game):
    key = "burn"
    name = "Commit & Burn"
    blurb = "No dice. Play, burn or discard the cards in your hand."
    retold = (*Game.retold, "Challenge", "Down")
    documents = (
        *SHARED_DOCUMENTS,
        BurnHouseRules,
        Character,
        Foe,
        BurnCreature,
        Design,
        LevelCard,
        named_decks.NamedDeck,
        Weakness,
    )
    modules = (
        *SHARED_MODULES,
        *(carrying, allies),
        *(creation, editing, advancement, catalogue, foes, health, falling),
        *(piles, commitment, challenges, scenes, previews, verbs),
        *(named_decks, bench, variant, conditions),
    )

    dialect = bestiary.DIALECT
    upgrades = (*Game.upgrades, *UPGRADES)
    layouts = layouts.LAYOUTS
    demo = DEMO
    tallied = ("drawn", "played", "burned", "discarded")
    starter_additions = starter.ADDITIONS
    suggest_steps = card_steps.suggested

    character_view = staticmethod(views.character_view)
    foe_view = staticmethod(views.foe_view)
    export_sheet = staticmethod(portable.export_sheet)
    import_sheet = staticmethod(portable.import_sheet)
    library = staticmethod(views.library)
    has_initiative = False
    shifted = "all attributes"
    shiftable = tuple(ATTRIBUTES)
    edges = {"better": "deal 1 more harm", "worse": "deal 1 less harm"}
    checks_need_a_choice = True
    costs = staticmethod(views.table_costs)
    decks = staticmethod(printing.decks)
    scene_ended = staticmethod(scenes.start_afresh)
    party_slept = staticmethod(scenes.sleep)

    def tidy_up(self, act: Act) -> None:
        health.follow_new_name(act)
        falling.follow_health(act)
