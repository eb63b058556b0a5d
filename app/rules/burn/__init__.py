"""Commit & Burn: no dice, only the cards in your hand."""

from app.rules.burn import (
    advancement,
    bestiary,
    catalogue,
    challenges,
    commitment,
    creation,
    editing,
    foes,
    layouts,
    piles,
    portable,
    previews,
    scenes,
    views,
)
from app.rules.burn.bestiary import BurnCreature
from app.rules.burn.catalogue import Design, LevelCard
from app.rules.burn.decks import decks
from app.rules.burn.foes import Foe
from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.sheet import Character
from app.rules.table.game import SHARED_DOCUMENTS, SHARED_MODULES, Game


class CommitAndBurn(Game):
    key = "burn"
    name = "Commit & Burn"
    blurb = "No dice. Play, burn or discard the cards in your hand."
    documents = (*SHARED_DOCUMENTS, BurnHouseRules, Character, Foe, BurnCreature, Design, LevelCard)
    modules = (
        *SHARED_MODULES,
        *(creation, editing, advancement, catalogue, foes),
        *(piles, commitment, challenges, scenes, previews),
    )

    dialect = bestiary.DIALECT
    layouts = layouts.LAYOUTS

    character_view = staticmethod(views.character_view)
    foe_view = staticmethod(views.foe_view)
    pack_sheet = staticmethod(portable.pack_sheet)
    unpack_sheet = staticmethod(portable.unpack_sheet)
    library = staticmethod(views.library)
    decks = staticmethod(decks)
    scene_ended = staticmethod(scenes.start_afresh)
