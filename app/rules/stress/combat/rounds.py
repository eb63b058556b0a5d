"""Rounds: all characters and all adversaries by turns."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action
from app.rules.core.documents import Table
from app.rules.core.errors import Insist, Refusal
from app.rules.core.values import Count, Value
from app.rules.stress.combat.deeds import carry_out_together, withdraw_from_fight
from app.rules.stress.combat.real_dice import DICE_PROMPT, ask_for_dice, still_rolling, waiting_for
from app.rules.stress.combat.sides import OPENING, Aim, Declaration, Side, SideFight, current_fight, declaration_id
from app.rules.stress.morale import let_the_fleeing_go
from app.rules.stress.sheet import Fighter
from app.rules.table.figures import Figure
from app.rules.table.prompts import Prompt, settle_first
from app.rules.table.time.clock import begin_round, count_down
from app.rules.table.time.conditions.marks import stopped_by
from app.rules.table.time.fight import ForCombatant, combatants, finish, require_in, require_outside


class Resolve(Value):
    """Naming the turn makes it safe to resolve it just as the last declaration comes in."""

    round: Count | None = None
    side: Side | None = None
    without_dice: Annotated[bool, Field(description="Roll for the players whose real dice are awaited.")] = False


@action("side.resolve", Who.GM)
def resolve_side(act: Act, params: Resolve) -> None:
    """Carry out all that the acting side has declared, and pass the turn. Anyone undeclared does nothing."""
    fight = current_fight(act)
    if params.round not in (None, fight.round) or params.side not in (None, fight.side):
        raise Refusal("That turn has already ended.")
    if fight.to_save is not None:
        raise Refusal(f"The opening {act.words.dex} saves come first. Wait for them, or roll them for the players.")
    if not any(fighter.standing for fighter in combatants(act, Fighter, fight.order)):
        raise Refusal("Nobody in this fight can act. Add someone, or end it.")
    acting = fight.acting(act, combatants(act, Fighter, fight.order))
    if ask_for_dice(act, acting):
        act.announce(f"{fight.title}: the {fight.side_name} roll")
        for fighter in acting:
            if not act.find(Declaration, declaration_id(fighter.id)):
                act.add(Declaration(id=declaration_id(fighter.id), by=fighter.id, deed="wait"))
        return
    if rolling := still_rolling(act):
        if not params.without_dice:
            raise Refusal(f"{waiting_for(rolling)}.", Insist("Roll for them and resolve", {"without_dice": True}))
        for fighter in rolling:
            act.say(f"The GM rolls for {fighter.name}", to=fighter.audience, about=fighter)
    settle_first(act)
    resolve(act, fight)


@action("fight.next", Who.GM)
def next_turn(act: Act, params: Resolve) -> None:
    """The same as `side.resolve`: here a turn belongs to a whole side."""
    resolve_side.function(act, params)


@action("fight.end", Who.GM)
def end(act: Act, params: Nothing) -> None:
    """End the fight. Whatever is declared but not resolved does not happen, and foes who are fleeing get away."""
    let_the_fleeing_go(act, current_fight(act))
    finish(act)
    _clear_declarations(act)
    act.announce("The fight is over")


@action("fight.add", Who.GM)
def add(act: Act, params: ForCombatant) -> None:
    """Bring someone into the fight, to act with their side."""
    fight = current_fight(act)
    fighter = act.get(Fighter, params.combatant)
    require_outside(fight, fighter)
    fight.order += (fighter.id,)
    act.announce(f"{fighter.name} joins the fight", to=fighter.audience)


@action("fight.remove", Who.GM)
def remove(act: Act, params: ForCombatant) -> None:
    """Take someone out of the fight, with whatever they had declared."""
    fight = current_fight(act)
    fighter = act.get(Fighter, params.combatant)
    require_in(fight, fighter)
    withdraw_from_fight(act, fighter)
    if declaration := act.find(Declaration, declaration_id(fighter.id)):
        act.remove(declaration)
    act.announce(f"{fighter.name} leaves the fight", to=fighter.audience)


def change_sides(act: Act, figure: Figure) -> None:
    """What it had declared was for the other side."""
    if declaration := act.find(Declaration, declaration_id(figure.id)):
        act.remove(declaration)


def resolve_if_ready(act: Act) -> None:
    """The adversaries wait for the GM's word: going by the last declaration would betray hidden ones."""
    if _characters_are_ready(act) and not act.follow_ups:
        fight = act.one(SideFight)
        if not ask_for_dice(act, fight.acting(act, combatants(act, Fighter, fight.order))):
            act.then(resolve_side.name, {"without_dice": True})  # waiting for a hidden ally would betray it


def resolve_if_now_ready(act: Act) -> None:
    """As when the last one who had not declared drops. A side that an undo left ready stays as it is."""
    if not _characters_are_ready(act.before):
        resolve_if_ready(act)


def _characters_are_ready(table: Act | Table) -> bool:
    fight = table.find(SideFight, SideFight.kind)
    if fight is None or fight.side != "characters":
        return False
    acting = [fighter.id for fighter in fight.acting(table, table.all(Fighter)) if not fighter.hidden]
    owed = any(p.character in acting and p.topic in ("critical_damage", DICE_PROMPT.name) for p in table.all(Prompt))
    return bool(acting) and not owed and all(table.find(Declaration, declaration_id(each)) for each in acting)


def resolve(act: Act, fight: SideFight) -> None:
    act.announce(f"{fight.title}: the {fight.side_name} act")
    fighters = combatants(act, Fighter, fight.order)
    declared = [(f, d) for f in fight.acting(act, fighters) if (d := act.find(Declaration, declaration_id(f.id)))]
    carry_out_together(act, declared, fighters)
    _pass_over(act, fight, fighters)
    _clear_declarations(act)

    fight.quick = None
    if fight.side == "foes":
        fight.aims = {f.id: Aim(weapons=d.weapons, targets=d.targets) for f, d in declared if d.deed == "attack"}
    if fight.side == "characters" and fight.round != OPENING:
        fight.side = "foes"
        in_sight = any(each.is_hostile and each.standing and not each.hidden for each in fighters)
        act.say("The adversaries are next" if in_sight else "No adversary is left in sight")
        count_down(act)
    else:
        fight.side, fight.round = "characters", fight.round + 1
        act.say(f"Round {fight.round} begins")
        begin_round(act)


def _clear_declarations(act: Act) -> None:
    for declaration in act.all(Declaration):
        act.remove(declaration)


def _pass_over(act: Act, fight: SideFight, fighters: list[Fighter]) -> None:
    """The turn has gone on without them, so what kept them out of it can no longer be undone alone."""
    for fighter in fighters:
        mark = stopped_by(act.before, fighter)
        if mark and fighter.standing and fighter.with_party == (fight.side == "characters"):
            act.say(f"{fighter.name} is {mark.name}, and loses the turn", to=fighter.audience, about=fighter)
            act.rely_on(mark, "effects")
    for absent in (each for each in act.before.all(Figure) if each.sits_out):
        act.rely_on(absent, "sits_out")
