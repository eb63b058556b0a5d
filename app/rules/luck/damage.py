"""Damage, in order: roll, double, subtract armor, subtract Luck, stop at 0."""

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import EVERYONE, Audience
from app.rules.core.events import Part, Rule
from app.rules.core.values import Id, Value
from app.rules.luck import broken
from app.rules.luck.requirements import require_able_to_heal, require_alive
from app.rules.luck.sheet import Character, Fighter
from app.rules.luck.terms import ARMOR_DICE
from app.rules.table.sheets.healing import Heal, refuse_negative, roll_healing
from app.rules.table.time.conditions.marks import end_on_harm

ARMOR = Rule(name="armor", anchor="armor")


def deal_damage(
    act: Act,
    victim: Fighter,
    rolled: dice.Rolled,
    *,
    doubled: bool = False,
    pierce: bool = False,
    to: Audience = EVERYONE,
) -> int:
    """Work the damage out, take it off HP, and return it as dealt, however few HP were left."""
    damage = rolled.total
    working = list(rolled.parts)
    if doubled:
        damage *= 2
        working = [*(working if len(working) == 1 else ["(", *working, ")"]), "× 2"]
    for amount, parts in [*([] if pierce else _protection(act, victim)), *_luck_spent(act, victim)]:
        damage -= amount
        working += ["−", *parts]
    damage = max(damage, 0)

    if working != [str(damage)]:
        act.say(*working, f"= {damage} damage", to=to)
    act.report(damage=damage)
    if isinstance(victim, Character):
        act.offer("reduce_damage", victim.id, moot=damage == 0)
    if damage:
        end_on_harm(act, victim)
    if damage and isinstance(victim, Character) and victim.status != "ok":
        broken.hurt_again(act, victim, damage)
    else:
        set_hp(act, victim, victim.hp - damage)
    return damage


def damage_armor(act: Act, wearer: Fighter) -> None:
    if wearer.armor:
        wearer.armor -= 1
        act.say(f"{wearer.public_name}’s", ARMOR, "drops a step")


def set_hp(act: Act, fighter: Fighter, hp: int) -> None:
    """Move HP, within 0 and the maximum, with all that follows from reaching or leaving 0."""
    before = fighter.hp
    fighter.hp = min(max(hp, 0), fighter.max_hp)
    if fighter.hp == before:
        return
    act.say(f"{fighter.name}: {before} → {fighter.hp} {act.words.hp}", to=fighter.sheet_readers)
    if not isinstance(fighter, Character):
        if fighter.hp == 0:
            act.say(f"{fighter.name} is defeated", to=fighter.audience, moment=fighter.defeat)
            act.name_in_recap([fighter.name])
    elif fighter.hp == 0:
        broken.fall(act, fighter)
    elif before == 0:
        broken.wake(act, fighter, fighter.hp)


def _protection(act: Act, victim: Fighter) -> list[tuple[int, list[Part]]]:
    layers: list[tuple[int, list[Part]]] = []
    if victim.armor:
        die = act.tape.roll("armor", ARMOR_DICE[victim.armor])
        layers.append((die.face, [die, ARMOR]))
    if victim.shield:
        layers.append((1, ["1 shield"]))
    return layers


def _luck_spent(act: Act, victim: Fighter) -> list[tuple[int, list[Part]]]:
    spends = [s for s in act.amendments if s.kind == "reduce_damage" and s.character == victim.id]
    return [(die.face, [die, act.words.luck]) for die in (act.tape.roll("luck", 6) for _ in spends)]


class Harm(Value):
    target: Id
    amount: dice.Amount
    pierce: bool = False


@action("harm")
def harm(act: Act, params: Harm) -> None:
    """Deal flat or rolled damage. Armor and a shield count unless it pierces."""
    victim = _living(act, params.target)
    refuse_negative(params.amount)
    rolled = dice.roll(act.tape, "damage", params.amount)
    damage = deal_damage(act, victim, rolled, pierce=params.pierce, to=victim.audience)
    act.announce(f"{victim.name} takes {damage} damage", to=victim.audience)


@action("heal")
def heal(act: Act, params: Heal) -> None:
    """Restore a flat or rolled number of HP, up to the maximum. Not for the dying, the unfed or a Broken roll owed."""
    patient = _living(act, params.target)
    refuse_negative(params.amount)
    if isinstance(patient, Character):
        require_able_to_heal(act, patient)
    set_hp(act, patient, patient.hp + roll_healing(act, patient, params.amount))


def _living(act: Act, target: str) -> Fighter:
    fighter = act.own(Fighter, target)
    if isinstance(fighter, Character):
        require_alive(fighter)
    return fighter
