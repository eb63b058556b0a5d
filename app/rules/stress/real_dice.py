"""A side resolves all at once, so players who roll real dice are asked for theirs just before it does."""

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.tape import Die, rolling_for
from app.rules.stress import deeds, pools
from app.rules.stress.sheet import Fighter
from app.rules.stress.sides import Declaration, declaration_id
from app.rules.stress.terms import PROTECTION
from app.rules.table.fight import combatants
from app.rules.table.figures import ForCharacter
from app.rules.table.prompts import Prompt, Topic, ask, can_act


def _is_still_declared(act: Act, prompt: Prompt) -> bool:
    return can_act(act, prompt) and act.find(Declaration, declaration_id(prompt.character)) is not None


DICE_PROMPT = Topic("dice", _is_still_declared)


def ask_for_dice(act: Act, fighters: list[Fighter]) -> bool:
    """Each is asked once. Says whether anyone was."""
    asked = False
    for fighter in fighters:
        declaration = act.find(Declaration, declaration_id(fighter.id))
        if declaration and declaration.by_hand:
            declaration.by_hand = False
            asked = True
            ask(act, fighter, DICE_PROMPT.name, deeds.sentence(act, fighter, declaration), throw)
            act.say(f"Waiting for {fighter.name}’s dice", about=fighter)
    return asked


@action("dice.throw", Who.PROMPTED)
def throw(act: Act, params: ForCharacter) -> None:
    """Roll the dice for what you have declared. They count when the side resolves."""
    fighter = act.own(Fighter, params.character)
    declaration = act.get(Declaration, declaration_id(fighter.id))
    if declaration.deed == "retreat":
        declaration.thrown = {fighter.id: (act.tape.roll("save", 20, fighter),)}
    else:
        targets = [target for target in combatants(act, Fighter, declaration.targets) if not target.out_of_play]
        declaration.thrown = {target.id: _against(act, fighter, declaration, target) for target in targets}
    act.announce(f"{fighter.name} has rolled")


def _against(act: Act, attacker: Fighter, attack: Declaration, target: Fighter) -> tuple[Die, ...]:
    attack = pools.as_sized(attack, attacker, target)
    rolled_before = len(act.tape.dice)
    with rolling_for(f"{attacker.name} attacks {target.public_name}"):
        for kind in PROTECTION:
            for stake in pools.stakes_of(attacker, attack, [w for w in attack.weapons if w.deals == kind], []):
                dice.roll(act.tape, kind, stake.dice)
    return act.tape.dice[rolled_before:]
