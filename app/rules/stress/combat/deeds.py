"""Carrying out what was declared: all at once for a side in a fight, or straight away outside one."""

from collections.abc import Callable, Sequence

from app.rules.core.act import Act
from app.rules.core.audience import GM_ONLY
from app.rules.core.events import Rule, Verdict
from app.rules.core.words import listed
from app.rules.stress.casualties import stand_up
from app.rules.stress.combat import pools
from app.rules.stress.combat.sides import Declaration, SideFight
from app.rules.stress.saves import roll_save
from app.rules.stress.sheet import UNARMED, Character, Fighter, Foe

Declared = Sequence[tuple[Fighter, Declaration]]
Tell = Callable[..., None]  # `Act.say` within a side's entry, `Act.announce` in an entry of its own


def describe(doer: Fighter, declaration: Declaration, name_of: Callable[[str], str]) -> str:
    """What is being done, to follow the doer's name."""
    text = declaration.text
    targets = listed(dict.fromkeys(map(name_of, declaration.targets)))
    weapons = listed(weapon.name for weapon in declaration.weapons)
    how = " unarmed" if declaration.weapons == (UNARMED,) else f" with {weapons}"
    if doer.is_disguised and doer.plan_readers != GM_ONLY:
        how = ""
    deed = {
        "attack": f"attacks {targets}{how}" + (f", {declaration.edge}" if declaration.edge else ""),
        "retreat": f"tries to retreat to {text}",
        "treat": f"treats {targets}",
        "move": f"spends the action moving{text and ': '}{text}",
        "cast": f"casts {text}",
        "other": text if declaration.is_done else f"acts: {text}",
        "wait": "holds back",
    }[declaration.deed]
    return f"moves ({declaration.move}) and {deed}" if declaration.move else deed


def sentence(act: Act, doer: Fighter, declaration: Declaration) -> str:
    def name_of(target: str) -> str:
        fighter = act.find(Fighter, target)
        return fighter.public_name if fighter else "someone who has gone"

    return f"{doer.name} {describe(doer, declaration, name_of)}"


def carry_out_together(act: Act, declared: Declared, combatants: Sequence[Fighter]) -> None:
    for doer, declaration in declared:
        if declaration.move and declaration.deed in ("attack", "retreat"):  # the others' sentences include it
            act.say(f"{doer.name} moves: {declaration.move}", to=doer.audience)
        if declaration.deed != "attack" and not declaration.is_done:
            _perform(act, doer, declaration, act.say)
    attacks = [(doer, attack) for doer, attack in declared if attack.deed == "attack"]
    for pool in pools.gather(act, attacks, combatants):
        pools.strike(act, pool)


def carry_out_now(act: Act, declared: Declared) -> None:
    """One deed, or any number of attacks made together."""
    doer, declaration = declared[0]
    if declaration.deed != "attack":
        _perform(act, doer, declaration, act.announce)
        return
    gathered = pools.gather(act, declared, act.all(Fighter))
    alone = len(gathered) == 1
    if not alone:
        attackers = list(dict.fromkeys(attacker.public_name for attacker, _ in declared))
        lead = f"{listed(attackers)} {'attacks' if len(attackers) == 1 else 'attack'}"
        if seen := dict.fromkeys(pool.target.name for pool in gathered if not pool.target.hidden):
            act.announce(f"{lead} {listed(seen)}")
        else:
            act.announce(f"{lead} {listed(dict.fromkeys(pool.target.name for pool in gathered))}", to=GM_ONLY)
    dealt = [(pool.target, pools.strike(act, pool, as_headline=alone)) for pool in gathered]
    act.report(damage=sum(amount for target, amount in dealt if not target.hidden))


def treat(act: Act, patient: Fighter) -> None:
    if isinstance(patient, Character):
        stand_up(patient)
    elif isinstance(patient, Foe):
        patient.defeated = patient.got_away = False
    treated = Rule(name="treated", anchor="critical-damage")
    act.say(f"{patient.name} is", treated, "and will live", to=patient.audience, about=patient)
    withdraw_from_fight(act, patient)  # saved, but critical damage has still put them out of this fight


def withdraw_from_fight(act: Act, fighter: Fighter) -> None:
    if fight := act.find(SideFight, SideFight.kind):
        fight.order = tuple(combatant for combatant in fight.order if combatant != fighter.id)


def _perform(act: Act, doer: Fighter, declaration: Declaration, tell: Tell) -> None:
    if declaration.deed == "retreat":
        with act.tape.thrown_already(list(declaration.thrown.get(doer.id, ()))):
            _retreat(act, doer, declaration.text, tell)
        return
    tell(sentence(act, doer, declaration), to=doer.audience, about=doer)
    if declaration.deed == "treat":
        patient = act.find(Fighter, declaration.targets[0])
        if patient and patient.needs_treatment:
            treat(act, patient)


def _retreat(act: Act, runner: Fighter, destination: str, tell: Tell) -> None:
    escaped = roll_save(act, runner, "dex")
    verb = Rule(name="retreats" if escaped else "fails to retreat", anchor="retreat")
    moment = "Retreat" if escaped else None
    tell(runner.name, verb, f"to {destination}", Verdict.of(escaped), to=runner.audience, moment=moment)
    if escaped:
        withdraw_from_fight(act, runner)
