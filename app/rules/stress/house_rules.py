"""Where the rulebook can be read two ways, the campaign chooses."""

from typing import Annotated, Literal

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
