"""What ends with a scene: Burns go out, and hands are filled again."""

from app.rules.burn import health, piles
from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.sheet import Character
from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import Refusal
from app.rules.core.values import Id
from app.rules.core.words import listed, plural
from app.rules.table.editing import row, without_row
from app.rules.table.figures import ForCharacter
from app.rules.table.time.clock import end_scene


def start_afresh(act: Act) -> None:
    characters = [character for character in act.all(Character) if character.is_present]
    burning = [character for character in characters if character.burns]
    if burning and act.one(BurnHouseRules).burn_lasts != "manual":
        for character in burning:
            character.burns = ()
        act.say(f"Burns end for {listed(character.name for character in burning)}", about=burning)
    refills = [(character, drawn) for character in characters if (drawn := piles.fill_hand(act, character))]
    if refills:
        news = listed(f"{character.name} takes {plural(drawn, 'card')}" for character, drawn in refills)
        act.say(f"Hands are refilled: {news}", about=[character for character, _ in refills])


def sleep(act: Act) -> None:
    """No scene lasts through a night."""
    health.restore_the_party(act)
    with act.as_part():
        end_scene(act, {})


class ClearBurns(ForCharacter):
    burn: Id | None = None  # all of them, unless given


@action("burn.clear")
def clear_burns(act: Act, params: ClearBurns) -> None:
    """End one of a character's Burns by hand, or all of them."""
    character = act.own(Character, params.character)
    ending = (row(character.burns, params.burn, "Burn"),) if params.burn else character.burns
    if not ending:
        raise Refusal(f"{character.name} has no active Burns.")
    for burn in ending:
        character.burns = without_row(character.burns, burn)
    act.announce(f"{act.actor.name} ends {character.name}’s Burn of {listed(burn.name for burn in ending)}")
