"""By a house rule, a heavy purse takes a slot."""

from app.rules.core.act import Act
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.sheet import Character, Item
from app.rules.stress.slots import repack


def weigh_purses(act: Act) -> None:
    """With no slot free, it takes the next one that is."""
    rules = act.one(StressHouseRules)
    if not (rules.heavy_purse or act.before.one(StressHouseRules).heavy_purse or act.created):
        return
    for character in act.all(Character):
        is_heavy = 0 < rules.heavy_purse <= character.money
        others = tuple(item for item in character.items if item.kind != "purse")
        has_its_slot = len(others) < len(character.items)
        if is_heavy and not has_its_slot and character.slots_free:
            act.say(f"{character.name}’s purse is heavy enough to take a slot", about=character)
            repack(act, character, (*others, Item(id=act.new_id(), kind="purse", name="Heavy purse")))
        elif has_its_slot and not is_heavy:
            repack(act, character, others)
