"""The campaign's content and the game's fixed lists, as one seat sees them."""

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.values import Value
from app.rules.stress import scars, terms
from app.rules.stress.casualties import FATES
from app.rules.stress.characters.creation import READY_MADE, Sheet
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.prep.backgrounds import Background
from app.rules.stress.prep.catalogue import Fallout, Gear
from app.rules.stress.prep.foes import ORDINARY_HP, ORDINARY_SCORE
from app.rules.stress.prep.variant import words_at
from app.rules.stress.terms import AbilityName
from app.rules.table.emblems.suiting import suiting
from app.rules.table.labels import labels_of


class Reference(Value):
    """The game's fixed lists, so that no page has to repeat them."""

    abilities: dict[AbilityName, str] = terms.ABILITIES
    slots: int = terms.SLOTS
    impaired_die: str = terms.IMPAIRED_DIE
    enhanced_die: str = terms.ENHANCED_DIE
    ordinary_score: int = ORDINARY_SCORE
    ordinary_hp: int = ORDINARY_HP
    fates: tuple[str, ...] = FATES
    ready_made: tuple[Sheet, ...] = READY_MADE
    rules: StressHouseRules = StressHouseRules()
    scars: tuple[tuple[str, str], ...] = ()  # if the campaign has them: each row's name and gain


class BackgroundView(Value):
    """What a player knows of one before its tables are rolled."""

    id: str
    name: str
    text: str

    @property
    def shown_emblem(self) -> str:
        return suiting("character", self.name)


class Library(Value):
    backgrounds: tuple[Background | BackgroundView, ...]
    gear: tuple[Gear, ...]
    fallout: tuple[Fallout, ...]
    reference: Reference


def library(table: Table, viewer: Viewer) -> Library:
    rules = table.one(StressHouseRules)
    reference = Reference(
        ready_made=READY_MADE if labels_of(table).built_in_characters else (),
        rules=rules,
        scars=tuple((row.name, row.gain(words_at(table))) for row in scars.TABLE if rules.scars),
    )
    backgrounds = (
        each if viewer.is_gm else BackgroundView(id=each.id, name=each.name, text=each.text)
        for each in table.all(Background)
    )
    return Library(
        backgrounds=tuple(backgrounds),
        gear=tuple(table.all(Gear)),
        fallout=tuple(table.all(Fallout)),
        reference=reference,
    )
