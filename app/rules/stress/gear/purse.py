"""By a house rule, a heavy purse takes a slot. Nobody is given one unasked if that slot is their last."""

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import Refusal
from app.rules.core.values import Id
from app.rules.stress.gear.slots import repack
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.sheet import Character, Item
from app.rules.table.figures import Figure, ForCharacter, Money
from app.rules.table.labels import labels_of
from app.rules.table.prompts import Prompt, Topic, ask
from app.rules.table.things.money import STASH, Stash, change_money


def has_a_heavy_purse(act: Act, character: Character) -> bool:
    return 0 < act.one(StressHouseRules).heavy_purse <= character.money


def weigh_purses(act: Act) -> None:
    """With no slot free, it takes the next one that is."""
    rules = act.one(StressHouseRules)
    old_weight = act.before.one(StressHouseRules).heavy_purse
    if not (rules.heavy_purse or old_weight or act.created):
        return
    is_a_new_rule = rules.heavy_purse != old_weight
    for character in act.all(Character):
        is_heavy = has_a_heavy_purse(act, character)
        others = tuple(item for item in character.items if item.kind != "purse")
        has_its_slot = len(others) < len(character.items)
        if is_heavy and not has_its_slot and character.slots_free:
            if character.slots_free == 1 and is_a_new_rule and not character.out_of_play:
                raise Refusal(
                    f"By that rule {character.name}’s purse would fill the last slot, "
                    f"and {act.words.hp} would drop to 0. "
                    "Have them free a slot or put some money in the stash first."
                )
            act.say(f"{character.name}’s purse is heavy enough to take a slot", about=character)
            repack(act, character, (*others, Item(id=act.new_id(), kind="purse", name="Heavy purse")))
        elif has_its_slot and not is_heavy:
            repack(act, character, others)


def would_take_last_slot(act: Act, character: Character, amount: int) -> bool:
    """With no slot free, it would take the first that is freed, and HP would stay at 0."""
    becomes_heavy = character.money < act.one(StressHouseRules).heavy_purse <= character.money + amount
    return becomes_heavy and character.slots_free <= 1 and not character.out_of_play


def offer(act: Act, taker: Character, amount: int, giver_id: str) -> None:
    words = labels_of(act).amount(amount)
    giver = act.find(Figure, giver_id)
    question = f"{giver.name} offers {words} to {taker.name}" if giver else f"The stash has {words} for {taker.name}"
    act.say(f"{taker.name} is asked first, since the purse would take the last slot", about=taker)
    cost = (
        f"Fills the last slot: {act.words.hp} drops to 0"
        if taker.slots_free
        else f"Takes the next free slot: {act.words.hp} stays at 0"
    )
    shown = {"cost": cost, "harmless_with": 2}  # slots free
    ask(act, taker, "purse", question, accept, {"giver": giver_id, "amount": amount}, shown, optional=True)


def on_offer(act: Act, giver_id: str) -> int:
    offers = (prompt.settled for prompt in act.all(Prompt) if prompt.topic == PURSE_PROMPT.name)
    return sum(offer["amount"] for offer in offers if offer["giver"] == giver_id)


def _giver(act: Act, giver_id: str) -> Figure | Stash | None:
    return act.find(Stash, STASH) if giver_id == STASH else act.find(Figure, giver_id)


def _is_still_there(act: Act, prompt: Prompt) -> bool:
    giver = _giver(act, prompt.settled["giver"])
    if isinstance(giver, Figure) and giver.hidden:
        return False
    return giver is not None and giver.money >= prompt.settled["amount"]


PURSE_PROMPT = Topic("purse", _is_still_there)


class Accept(ForCharacter):
    giver: Id
    amount: Money


@action("money.accept", Who.PROMPTED)
def accept(act: Act, params: Accept) -> None:
    """Take money that was offered, even if the purse then takes the last slot."""
    taker = act.own(Character, params.character)
    giver = act.get(Stash, STASH) if params.giver == STASH else act.get(Figure, params.giver)
    act.announce(f"{taker.name} takes {labels_of(act).amount(params.amount)} from {giver.name}")
    change_money(act, giver, -params.amount)
    change_money(act, taker, params.amount)
