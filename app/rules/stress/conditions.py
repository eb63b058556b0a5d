"""Conditions in Stress & Fallout: the game's own traits, and its list."""

from collections.abc import Mapping

from app.rules.core.act import Act
from app.rules.core.documents import Table
from app.rules.core.terms import Wording
from app.rules.stress.sheet import Fighter
from app.rules.table.time.conditions.catalogue import KnownCondition, held, in_cover
from app.rules.table.time.conditions.effects import Effects
from app.rules.table.time.conditions.marks import has_trait
from app.rules.table.usage import Step

NO_HP = "no_hp"
SLOW = "slow"
HOLDS_BACK = "holds_back"
FLEES = "flees"
FLEEING = "Fleeing"

TRAITS: Mapping[str, Wording] = {
    NO_HP: lambda words: f"{words.hp} counts as 0",
    SLOW: "misses the first turn of a fight",
    HOLDS_BACK: "does not join in when the foes attack",
    FLEES: "gets away when the fight ends",
}

KNOWN = (
    held(Effects(attacks_by="worse", save=Step(do="save", ability="str"), save_takes_action=True)),
    KnownCondition(
        name="Bleeding",
        effects=Effects(each_round=(Step(do="pierce", amount="1"),), save=Step(do="save", ability="str")),
    ),
    in_cover(),
    KnownCondition(name=FLEEING, effects=Effects(traits=(HOLDS_BACK, FLEES))),
)


def hp_that_count(table: Act | Table, fighter: Fighter) -> int:
    """A condition only masks them, so they are back when it ends."""
    return 0 if has_trait(table, fighter, NO_HP) else fighter.hp_now
