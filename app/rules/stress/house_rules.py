"""Where the rulebook can be read two ways, or its relatives differ from it, the campaign chooses."""

from typing import Annotated, Literal

from pydantic import Field

from app.rules.core.values import Whole
from app.rules.stress.sheet import Fighter
from app.rules.stress.terms import Protection
from app.rules.table.house_rules import HouseRules, house_rule


class StressHouseRules(HouseRules):
    full_inventory: Annotated[
        Literal["drains", "masks"],
        house_rule(
            "A full inventory",
            "With every slot full, HP is 0. This decides what happens when a slot is freed.",
            drains="The HP is gone until a rest",
            masks="The old HP comes straight back",
        ),
    ] = "drains"
    opening: Annotated[
        Literal["bonus_turn", "lose_first_round"],
        house_rule(
            "The opening DEX save",
            "What is at stake in the save that every character makes as a fight begins.",
            bonus_turn="Success wins an extra turn",
            lose_first_round="Failure loses the first round",
        ),
    ] = "bonus_turn"
    short_rest: Annotated[
        Literal["d6", "full"],
        house_rule(
            "A short rest",
            "The rules give HP back after a brief pause in one place, and only a die’s worth in another.",
            d6="Restores d6 HP",
            full="Restores all HP",
        ),
    ] = "d6"
    stress: Annotated[
        bool,
        house_rule(
            "Harm to the mind",
            "Whether the game has stress, stability and fallout.",
            true="It is stress, and can leave fallout",
            false="It comes straight off CTRL",
        ),
    ] = True
    armor_cap: Annotated[
        Whole,
        Field(ge=0, le=99),
        house_rule("The most armor that counts", "However much someone wears. With 0 there is no limit."),
    ] = 0
    sleep: Annotated[
        Literal["either", "hp"],
        house_rule(
            "A night’s sleep",
            "What it restores, beside clearing fatigue.",
            either="All HP, or d6 ability points",
            hp="All HP. Abilities need a week’s care",
        ),
    ] = "either"
    deprivation: Annotated[
        Literal["hp", "everything"],
        house_rule(
            "Being deprived",
            "What a deprived character cannot recover, beside fatigue.",
            hp="HP",
            everything="HP and abilities",
        ),
    ] = "hp"
    ability_at_zero: Annotated[
        Literal["retires", "disables"],
        house_rule(
            "An ability at 0",
            "What becomes of a character who loses the last point of one.",
            retires="They are retired",
            disables="STR kills. The others stop them acting until restored",
        ),
    ] = "retires"
    scars: Annotated[
        bool,
        house_rule(
            "Scars",
            "Whether damage that leaves a character on exactly 0 HP marks them, and may make them tougher.",
            false="No scars",
            true="Scars",
        ),
    ] = False
    morale: Annotated[
        bool,
        house_rule(
            "Morale",
            "Whether the GM is asked for the foes’ CTRL saves at their first loss, at half strength, or alone at 0 HP.",
            false="The GM decides",
            true="The GM is asked",
        ),
    ] = False
    heavy_purse: Annotated[
        Whole,
        Field(ge=0, le=1_000_000),
        house_rule("A heavy purse", "So much money, or more, takes a slot. With 0 it never does."),
    ] = 0

    def protection_of(self, fighter: Fighter, kind: Protection) -> int:
        points = fighter.protection(kind)
        if kind == "stability":
            return points if self.stress else 0
        return min(points, self.armor_cap or points)

    def is_the_end_of(self, character: Fighter) -> bool:
        """Whether their abilities are such that they leave the game."""
        if self.ability_at_zero == "disables":
            return character.abilities["str"] == 0
        return 0 in character.abilities.values()
