"""The actions of a turn. In a fight they are declared and wait for the side; outside one they happen at once."""

from collections.abc import Sequence
from functools import reduce
from typing import Annotated, Any, Literal

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Nothing, Who, action
from app.rules.core.audience import Audience, both
from app.rules.core.errors import Forbidden, Refusal
from app.rules.core.events import Rule
from app.rules.core.matching import called
from app.rules.core.values import MAX_LIST, Id, Ids, Line, Name, Value
from app.rules.core.words import listed
from app.rules.stress.combat import deeds, rounds
from app.rules.stress.combat.real_dice import DICE_PROMPT
from app.rules.stress.combat.sides import Declaration, Deed, SideFight, current_fight, declaration_id
from app.rules.stress.requirements import require_in_play, require_standing
from app.rules.stress.sheet import UNARMED, Fighter, Weapon
from app.rules.table.figures import ForCharacter
from app.rules.table.prompts import open_prompts, withdraw
from app.rules.table.time.conditions.marks import require_not_stopped
from app.rules.table.time.fight import combatants


class Moving(Value):
    move: Annotated[Line, Field(description="Where they also move, up to 40 feet.")] = ""


class Swing(Value):
    """One weapon in one attacker's hands."""

    by: Id
    weapon: Annotated[
        Name | None, Field(description="A name or an item's id. By default unarmed, or a foe's first.")
    ] = None
    impaired: bool = False
    enhanced: bool = False


class Assault(Moving):
    attacks: Annotated[tuple[Swing, ...], Field(min_length=1, max_length=MAX_LIST)]
    targets: Ids


@action("attack")
def attack(act: Act, params: Assault) -> None:
    """Attack one target, or several with a blast. List an attacker again for each further weapon."""
    targets = act.get_each(Fighter, params.targets)
    for target in targets:
        require_in_play(target)
    declared = []
    for by in dict.fromkeys(swing.by for swing in params.attacks):
        attacker = act.own(Fighter, by)
        swings = [swing for swing in params.attacks if swing.by == by]
        weapons = _weapons(attacker, [swing.weapon for swing in swings])
        if len(targets) > 1 and (single := next((weapon for weapon in weapons if not weapon.blast), None)):
            raise Refusal(f"{single.name} is not a blast, so it has one target.")
        declaration = _declaration(
            attacker,
            "attack",
            params,
            targets=tuple(target.id for target in targets),
            weapons=weapons,
            impaired=any(swing.impaired for swing in swings),
            enhanced=any(swing.enhanced for swing in swings),
        )
        declared.append((attacker, declaration))
    _submit(act, declared, targets)


@action("attack.again", Who.GM)
def attack_again(act: Act, params: Nothing) -> None:
    """Every adversary who has not declared yet repeats last round's attack, if its target is still standing."""
    fight = current_fight(act)
    fighters = combatants(act, Fighter, fight.order)
    waiting = [f for f in fight.acting(act, fighters) if not act.find(Declaration, declaration_id(f.id))]
    declared = [(act.own(Fighter, foe.id), again) for foe in waiting if (again := fight.repeated(act, foe, fighters))]
    if not declared:
        raise Refusal("No adversary who is still to act has an attack to repeat.")
    targets = [target for _, again in declared for target in again.targets]
    _submit(act, declared, act.get_each(Fighter, targets))


class Retreat(ForCharacter, Moving):
    destination: Name


@action("retreat")
def retreat(act: Act, params: Retreat) -> None:
    """Make for somewhere safe. It takes the action and a DEX save."""
    runner = act.own(Fighter, params.character)
    _submit(act, [(runner, _declaration(runner, "retreat", params, text=params.destination))])


class Treat(Moving):
    target: Id
    character: Annotated[Id | None, Field(description="Who gives it. The GM may leave this out.")] = None


@action("treat")
def treat(act: Act, params: Treat) -> None:
    """Treat a character's critical damage, which saves their life, or get a fallen ally back on its feet."""
    patient = act.get(Fighter, params.target)
    if not patient.needs_treatment:
        raise Refusal(f"{patient.name} has no critical damage to treat.")
    if params.character:
        medic = act.own(Fighter, params.character)
        _submit(act, [(medic, _declaration(medic, "treat", params, targets=(patient.id,)))])
    elif act.actor.is_gm:
        act.announce(f"Help reaches {patient.name}", to=patient.audience)
        deeds.treat(act, patient)
    else:
        raise Forbidden("Say which of your characters gives the treatment.")


class Declare(ForCharacter, Moving):
    deed: Literal["move", "cast", "other", "wait"] = "other"
    text: Line = ""


@action("declare")
def declare(act: Act, params: Declare) -> None:
    """Move again, cast a spell, hold back or do anything else. It goes in the log, and the GM rules on it."""
    doer = act.own(Fighter, params.character)
    if params.deed in ("cast", "other") and not params.text:
        raise Refusal("Name the spell." if params.deed == "cast" else f"Say what {doer.name} does.")
    _submit(act, [(doer, _declaration(doer, params.deed, params, text=params.text))])


def _declaration(doer: Fighter, deed: Deed, params: Moving, **details: Any) -> Declaration:
    return Declaration(id=declaration_id(doer.id), by=doer.id, deed=deed, move=params.move, **details)


def _weapons(attacker: Fighter, names: Sequence[str | None]) -> tuple[Weapon, ...]:
    """The weapons with these names. Naming one twice takes two of them."""
    unused = list(attacker.weapons)
    chosen = []
    default = UNARMED if attacker.is_character else attacker.weapons[0]
    for name in (name or default.name for name in names):
        weapon = next(iter([w for w in unused if name == w.item] or called(unused, name)), None)
        if weapon is None:
            ready = listed(w.name for w in attacker.weapons)
            raise Refusal(f"{attacker.name} does not have that weapon ready. They have {ready}.")
        unused.remove(weapon)
        chosen.append(weapon)
    return tuple(chosen)


def _submit(act: Act, declared: deeds.Declared, targets: Sequence[Fighter] = ()) -> None:
    involved = [*(doer for doer, _ in declared), *targets]
    for doer, _ in declared:
        require_standing(doer)
        require_not_stopped(act, doer)
    fight = act.find(SideFight, SideFight.kind)
    if fight is None or all(fighter.id not in fight.order for fighter in involved):
        deeds.carry_out_now(act, declared)
        return

    fight = current_fight(act)
    if bystander := next((fighter for fighter in involved if fighter.id not in fight.order), None):
        raise Refusal(f"{bystander.name} is not in the fight. The GM can add them.")
    for doer, declaration in declared:
        _require_turn(act, fight, doer)
        declaration.by_hand = act.tape.asks_for_faces and doer.with_party and declaration.deed in ("attack", "retreat")
        withdraw(act, doer, DICE_PROMPT.name)
        act.add(declaration)  # in place of any earlier one
    plans = "; ".join(deeds.sentence(act, doer, declaration) for doer, declaration in declared)
    act.announce(Rule(name="Declared:", anchor="declaring"), plans, to=_readers(declared))
    rounds.resolve_if_ready(act)


def _readers(declared: deeds.Declared) -> Audience:
    return reduce(both, (doer.plan_readers for doer, _ in declared))


def spend_turn(act: Act, doer: Fighter, text: str) -> None:
    """For what takes the action and happens at once. The GM may also do it out of turn."""
    require_not_stopped(act, doer)
    fight = act.find(SideFight, SideFight.kind)
    if fight is None or doer.id not in fight.order or (act.actor.is_gm and not fight.has_turn(doer)):
        return
    _require_turn(act, current_fight(act), doer)
    withdraw(act, doer, DICE_PROMPT.name)
    act.add(Declaration(id=declaration_id(doer.id), by=doer.id, deed="other", text=text[:200], is_done=True))


def _require_turn(act: Act, fight: SideFight, doer: Fighter) -> None:
    if fight.to_save is not None:
        raise Refusal(f"{doer.name} can act once everyone has made the opening {act.words.dex} save.")
    if doer.with_party != (fight.side == "characters"):
        in_sight = [each for each in combatants(act, Fighter, fight.order) if each.standing and not each.hidden]
        if doer.with_party and not any(each.is_hostile for each in in_sight):
            raise Refusal(f"No adversary is left in sight. {doer.name} can act once the GM ends the fight or the turn.")
        raise Refusal(f"It is the {fight.side_name}’ turn. {doer.name} acts when it has been resolved.")
    if not fight.has_turn(doer):
        raise Refusal(f"Only those who made the opening {act.words.dex} save act this turn, and {doer.name} did not.")
    if (declared := act.find(Declaration, declaration_id(doer.id))) and declared.is_final:
        raise Refusal(f"{doer.name} has already {'acted' if declared.is_done else 'rolled'} this turn.")
    if open_prompts(act, doer, "critical_damage"):
        raise Refusal(f"{doer.name} must first make the {act.words.str} save against critical damage.")
