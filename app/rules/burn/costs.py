"""The taps by which a player could step outside the rules of Commit & Burn without meaning to."""

from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.sheet import Character
from app.rules.table.costs import Cost, Costs

_DRAWING = Cost(question="A Challenge is met with the hand that you have. Draw only if a card or the GM says so.")
_ENDING_A_BURN = Cost(question="This Burn has not run its course. End it only if a card or the GM says so.")


def player_costs(rules: BurnHouseRules, *, is_challenged: bool) -> Costs:
    costs = {"card.draw": _DRAWING} if is_challenged else {}
    return costs if rules.burn_lasts == "manual" else costs | {"burn.clear": _ENDING_A_BURN}


def cost_of_dying(character: Character) -> Costs:
    if character.status != "down":
        return {}
    return {"fall.answer:death": Cost(question=f"This is the end of {character.name}’s story.")}
