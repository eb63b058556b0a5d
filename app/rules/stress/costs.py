"""What the costly taps of Stress & Fallout cost."""

from app.rules.core.audience import Viewer
from app.rules.core.documents import Table
from app.rules.core.words import listed
from app.rules.stress.combat.real_dice import SEEN_BY_ALL
from app.rules.stress.combat.sides import Declaration, SideFight
from app.rules.stress.prep.variant import words_at
from app.rules.stress.sheet import Character
from app.rules.table.costs import Cost, Costs, cost_of_conditions, cost_of_waiting, unseen_outcome
from app.rules.table.time.clock import Clock

_ALWAYS = {
    "character.status:critical": Cost(text="Dies in an hour"),
    "character.status:retired": Cost(text="Ends their turns and prompts"),
}


def character_costs(character: Character) -> Costs:
    costs = dict(_ALWAYS)
    sleeps_off_a_slot = any(item.kind == "fatigue" for item in character.items)
    if character.deprivation:
        costs["sleep:hp"] = Cost(text="Deprived: restores nothing")
    elif not (character.slots_free or sleeps_off_a_slot):
        costs["sleep:hp"] = Cost(text="Inventory full: restores nothing")
    return costs


def _would_skip_the_party(table: Table) -> bool:
    """Their turn resolves by itself with the last declaration, so a GM who taps just then is resolving the next."""
    fight = table.find(SideFight, SideFight.kind)
    if fight is None or table.all(Declaration):
        return False
    return bool(fight.acting(table, table.all(Character)))


def table_costs(table: Table, viewer: Viewer) -> Costs:
    costs: Costs = {}
    if table.find(SideFight, SideFight.kind):
        costs = dict.fromkeys(("attack", "retreat", "dice.throw"), Cost(question=SEEN_BY_ALL, only_in_secret=True))
    if not viewer.is_gm:
        return costs
    hp = words_at(table).hp
    costs["side.resolve"] = unseen_outcome(f"{hp} and abilities will fall")
    if _would_skip_the_party(table):
        costs["side.resolve"] = Cost(question="No character has declared yet, so they would all lose this turn.")
    costs["rest.party"] = unseen_outcome(f"{hp} will rise")
    conditions = cost_of_conditions(table)
    if night := cost_of_waiting(table, table.one(Clock).night):
        # For a death, the action itself refuses until the GM insists.
        costs["sleep.party"] = Cost(text=night.text, question=conditions.question if conditions else "")
    if deprived := [each.name for each in table.all(Character) if each.deprivation and each.is_present]:
        costs["rest.week"] = Cost(question=f"Still deprived, {listed(deprived)} would gain fatigue all week.")
    return costs | ({"rest.week": conditions} if conditions else {})
