"""Attacks and defence. Foes never roll: players roll both to hit and to avoid being hit."""

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import Missing, Refusal
from app.rules.core.events import Part, Rule
from app.rules.core.matching import called
from app.rules.core.tape import rolling_for
from app.rules.core.values import Id, Name, Value
from app.rules.core.words import listed, plain, term
from app.rules.luck import conditions
from app.rules.luck.d20 import Check, Result, Rolling, roll_d20, roll_test, violence
from app.rules.luck.damage import damage_armor, deal_damage
from app.rules.luck.fumbles import lose_weapon
from app.rules.luck.house_rules import LuckHouseRules
from app.rules.luck.prep.variant import ability_of
from app.rules.luck.requirements import require_alive, require_awake, require_free_to_act
from app.rules.luck.sheet import UNARMED, Attack, Character, Fighter, Foe, Weapon
from app.rules.luck.terms import DR, NORMAL_DR
from app.rules.table.editing import given
from app.rules.table.effects.attacks import bring_up, call_for_save
from app.rules.table.prompts import Prompt, Topic, ask, can_act, open_prompts, withdraw
from app.rules.table.things.uses import require_a_use, spend_use
from app.rules.table.time.clock import Clock
from app.rules.table.time.conditions.marks import all_stopped, require_not_stopped, stopped_by, takes_turns
from app.rules.table.time.fight import Fight
from app.rules.table.usage import Step


def _blow_still_comes(act: Act, prompt: Prompt) -> bool:
    foe = act.find(Foe, prompt.settled["attacker"])
    return bool(foe and not foe.out_of_play and called(foe.arms or (UNARMED,), prompt.settled["attack"]))


def _opening_is_still_there(act: Act, prompt: Prompt) -> bool:
    foe = act.find(Foe, prompt.settled["target"])
    is_free = can_act(act, prompt) and prompt.character not in all_stopped(act)
    has_time_passed = act.one(Clock).ticks > act.before.one(Clock).ticks
    is_late = has_time_passed and act.find(Fight, Fight.kind) is None  # in a fight, it goes by turns
    return bool(foe and not foe.out_of_play and is_free and not is_late)


DEFEND_PROMPT = Topic("defend", _blow_still_comes, ends_with_fight=True)
FREE_ATTACK_PROMPT = Topic("free_attack", _opening_is_still_there, ends_with_fight=True)


def lose_free_attack(act: Act, character: Character) -> None:
    """It is meant to be immediate. It waits until the end of their own turn, so that a quick GM cannot cost them it."""
    withdraw(act, character, FREE_ATTACK_PROMPT.name)


def roll_initiative(act: Act, character: Character) -> int:
    roll = roll_d20(act, act.own(Character, character.id), Check("agi", occasion="initiative", extremes=()))
    act.say(f"{character.name}:", *roll.working)
    return roll.total


class Strike(Rolling):
    target: Id
    weapon: Name = UNARMED.name  # its name, or its id
    dr: DR = NORMAL_DR


@action("attack")
def attack(act: Act, params: Strike) -> None:
    """Attack a foe or anyone else: STR + FIGHT in melee, PRE + SHOOT at range. The target does not roll."""
    if (ally := act.find(Foe, params.character)) and ally.with_party:
        weapon_name = {"attack": params.weapon} if "weapon" in params.model_fields_set else {}
        foe_attack(act, {"attacker": ally.id, "target": params.target, "dr": params.dr, **weapon_name})
        return
    attacker = act.own(Character, params.character)
    foe = _target(act, attacker, params.target)
    if act.asked is None:
        require_free_to_act(act, attacker)
    else:  # a free attack is part of defending, which the Frozen may do
        require_awake(attacker)
        require_not_stopped(act, attacker)
    _require_standing(foe)
    weapon = _weapon_in_hand(attacker, params.weapon)
    with rolling_for(f"{attacker.name} attacks {foe.public_name}"):
        _strike(act, attacker, foe, weapon, params)


def _strike(act: Act, attacker: Character, foe: Fighter, weapon: Weapon, params: Strike) -> None:
    if weapon.ranged:
        check = violence(params, ability_of(act, "shoot"), "shoot", "ranged")
    else:
        check = violence(params, ability_of(act, "fight"), "fight", "melee")
    result = roll_test(act, attacker, conditions.attacking(act, check, attacker, foe), params.dr)
    how = "unarmed" if weapon is UNARMED else f"with {weapon.name}"

    if not result.success:
        act.announce(f"{attacker.name} misses {foe.public_name} {how}", result.verdict(failure="Miss"))
        act.report(damage=0)
        weapon = _fire(act, attacker, weapon)
        if result.fumble and weapon is not UNARMED:
            lose_weapon(act, attacker, weapon)
        return

    rolled = _weapon_damage(act, attacker, weapon)
    damage = _land(act, attacker, weapon, foe, rolled, critical=result.critical)
    act.announce(f"{attacker.name} hits {foe.public_name} for {damage} {how}", result.verdict("Hit"))
    _fire(act, attacker, weapon)


def _land(act: Act, attacker: Fighter, blow: Attack, victim: Fighter, rolled: dice.Rolled, *, critical: bool) -> int:
    """A hit, with all that follows from it. Returns the damage."""
    could_act = victim.can_act
    damage = deal_damage(act, victim, rolled, doubled=critical, pierce=blow.pierce)
    if critical:
        damage_armor(act, victim)
    if critical or (could_act and not victim.can_act and victim.is_character):
        bring_up(act, blow.on_critical, victim, attacker)
    if blow.save:
        check = Step(do="freeze") if blow.save == "freeze" else Step(do="test", ability=blow.save)
        call_for_save(act, attacker, victim, check, blow.save_or)
    return damage


class Threat(Value):
    attacker: Id
    attack: Name | None = None  # the foe's first, unless named
    dr: DR = NORMAL_DR


class Defence(Threat, Rolling):
    pass


@action("defend")
def defend(act: Act, params: Defence) -> None:
    """Defend against a foe's attack with AGI."""
    defender = act.own(Character, params.character)
    foe = act.get(Foe, params.attacker)
    require_alive(defender)
    if act.asked is None:
        _require_standing(foe)
        require_not_stopped(act, foe)
        params = _on_the_waiting_terms(act, defender, params)
    blow = _foe_attack(act, foe, params.attack)
    with rolling_for(f"{foe.public_name} attacks {defender.name}"):
        _face_blow(act, defender, foe, blow, params)


def _face_blow(act: Act, defender: Character, foe: Foe, blow: Attack, params: Defence) -> None:
    _spend_shot(act, foe, blow)
    skill = act.one(LuckHouseRules).defence_skill
    if skill == "none":
        check = violence(params, "agi", None, "defence")
    else:
        check = violence(params, ability_of(act, skill), skill, "defence")
    if takes_turns(act, defender):
        result = roll_test(act, defender, conditions.defending(act, check, defender, foe), params.dr)
    else:
        result = Result(success=False)
        act.say(f"{defender.name} is", _why_helpless(act, defender), "and cannot defend")
        act.report(total=None, success=False, critical=False, fumble=False)

    if result.success:
        act.announce(f"{defender.name} defends against {foe.public_name}", result.verdict("Defended"))
        act.report(damage=0)
        if result.critical:
            question = f"{defender.name} gets a free attack on {foe.public_name}"
            act.say(question)
            ask(act, defender, "free_attack", question, attack, {"target": foe.id}, optional=True)
        return

    damage = _land(act, foe, blow, defender, dice.roll(act.tape, "damage", blow.dice), critical=result.fumble)
    act.announce(f"{foe.public_name} hits {defender.name} for {damage}", result.verdict(failure="Hit"))


def _why_helpless(act: Act, defender: Character) -> Part:
    if defender.status == "ok" and (mark := stopped_by(act, defender)):
        act.rely_on(mark, "effects")
        return mark.name
    act.rely_on(defender, "status")
    return Rule(name="Broken", anchor="broken")


class FoeAttack(Threat):
    target: Id


@action("foe.attack")
def foe_attack(act: Act, params: FoeAttack) -> None:
    """A foe or an ally attacks. A character's player is asked to defend; against anyone else, it rolls a plain d20."""
    foe = act.get(Foe, params.attacker) if act.actor.is_gm else act.own(Foe, params.attacker)
    target = _target(act, foe, params.target)
    _require_standing(foe)
    require_not_stopped(act, foe)
    blow = _foe_attack(act, foe, params.attack)
    if isinstance(blow, Weapon):
        require_a_use(blow)
    if not isinstance(target, Character):
        with rolling_for(f"{foe.public_name} attacks {target.public_name}"):
            _exchange(act, foe, blow, target, params.dr)
        return
    threat = {"attacker": foe.id, "attack": blow.name, "dr": params.dr}
    if not takes_turns(act, target):  # nobody is there to ask
        with act.as_gm():
            defend(act, {"character": target.id, **threat})
        return
    question = f"{foe.public_name} attacks {target.name}"
    if foe.arms and not foe.is_disguised:
        question += f" with {blow.name}"
    act.announce(question)
    ask(act, target, "defend", question, defend, threat, shown={"dr": params.dr})


def _exchange(act: Act, attacker: Foe, blow: Attack, target: Fighter, dr: int) -> None:
    """Neither has scores, so the d20 stands alone. Luck can still reroll it."""
    _require_standing(target)
    _spend_shot(act, attacker, blow)
    die = act.tape.roll("test", 20)
    critical = die.face == 20
    terms = conditions.between_foes(act, attacker, target)
    total = die.face + sum(amount for amount, _ in terms)
    result = Result(critical or (total >= dr and die.face != 1), critical, fumble=die.face == 1)
    working = [*(term(amount, name) for amount, name in terms), f"= {plain(total)}"] if terms else []
    act.say(die, *working, "against", Rule(name=f"DR {dr}", anchor="allies"))
    act.report(total=total, **vars(result))
    if not result.success:
        act.report(damage=0)
        act.announce(f"{attacker.public_name} misses {target.public_name}", result.verdict(failure="Miss"))
        return
    damage = _land(act, attacker, blow, target, dice.roll(act.tape, "damage", blow.dice), critical=critical)
    act.announce(f"{attacker.public_name} hits {target.public_name} for {damage}", result.verdict("Hit"))


def _target(act: Act, attacker: Fighter, target_id: str) -> Fighter:
    target = act.get(Fighter, target_id)
    if target is attacker:
        raise Refusal("Choose someone else to attack.")
    return target


def _require_standing(fighter: Fighter) -> None:
    if fighter.out_of_play:
        raise Refusal(f"{fighter.public_name} is already {'dead' if fighter.is_character else 'defeated'}.")


def _fire(act: Act, attacker: Character, weapon: Weapon) -> Weapon:
    spend_use(act, attacker, weapon)
    return next((each for each in attacker.weapons if each.id == weapon.id), weapon)


def _spend_shot(act: Act, foe: Foe, blow: Attack) -> None:
    """If the blow is from a weapon that it carries."""
    if isinstance(blow, Weapon):
        spend_use(act, foe, blow)


def _weapon_in_hand(character: Character, name: str) -> Weapon:
    carried = (*character.weapons, UNARMED)
    matches = [weapon for weapon in carried if weapon.id == name] or called(carried, name)
    if not matches:
        raise Refusal(f"{character.name} has no “{name}”. They have {listed(w.name for w in carried)}.")
    for weapon in matches:
        if weapon.is_ready:
            return weapon
    if matches[0].state == "ready":
        raise Refusal(f"{character.name}’s {matches[0].name} is empty. Reload it first.")
    remedy = "Repair it" if matches[0].state == "broken" else "Pick it up"
    raise Refusal(f"{character.name}’s {matches[0].name} is {matches[0].state}. {remedy} first.")


def _foe_attack(act: Act, foe: Foe, name: str | None) -> Attack:
    attacks = foe.arms or (UNARMED,)
    matches = called(attacks, name) if name else attacks
    if not matches:
        raise Missing(f"{foe.public_name} has no attack called “{name}”.")
    return matches[0]


def _weapon_damage(act: Act, attacker: Character, weapon: Weapon) -> dice.Rolled:
    most = dice.highest(weapon.dice)
    if any(spend.kind == "max_damage" for spend in act.amendments):
        return dice.Rolled(most, (str(most), Rule(name="maximum", anchor="luck")))
    rolled = dice.roll(act.tape, "damage", weapon.dice)
    act.offer("max_damage", attacker.id, moot=rolled.total == most)
    return rolled


def _on_the_waiting_terms(act: Act, defender: Character, defence: Defence) -> Defence:
    """Defending unasked answers that foe’s waiting attack, with its weapon and DR unless the GM says otherwise."""
    for prompt in open_prompts(act, defender, "defend"):
        if prompt.settled["attacker"] == defence.attacker:
            act.remove(prompt)
            return defence.model_copy(update={**prompt.settled, **(given(defence) if act.actor.is_gm else {})})
    return defence
