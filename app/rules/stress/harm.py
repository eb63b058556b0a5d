"""Damage and stress, in order: subtract protection, take it off HP, spill the rest into STR or CTRL, save."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.events import Part, Rule, Verdict
from app.rules.core.terms import Words
from app.rules.core.values import Id, Line, Value
from app.rules.stress import scars
from app.rules.stress.casualties import CRITICAL_DAMAGE, fall, lose_last_point
from app.rules.stress.conditions import hp_that_count
from app.rules.stress.fallout import FALLOUT, TakeFallout, suffer_fallout
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.requirements import require_in_play
from app.rules.stress.saves import ask_for_save, roll_save
from app.rules.stress.sheet import Character, Fighter, Foe
from app.rules.stress.terms import PROTECTION, SPILLS_INTO, Ability, AbilityName, HarmKind, Score
from app.rules.table.effects.attacks import bring_up
from app.rules.table.figures import ForCharacter
from app.rules.table.prompts import Topic, can_act
from app.rules.table.sheets.healing import refuse_negative
from app.rules.table.time.conditions.marks import end_on_harm

CRITICAL_DAMAGE_PROMPT = Topic("critical_damage", can_act, comes_first=True)


@dataclass(frozen=True)
class Blow:
    """Harm as dealt: after protection, however little the victim had left."""

    kind: HarmKind
    amount: int
    working: tuple[Part, ...]
    bypasses_hp: bool = False  # what would be stress, in a campaign that has none

    def in_words(self, words: Words) -> str:
        return f"{self.amount} {words.ctrl} damage" if self.bypasses_hp else f"{self.amount} {self.kind}"


def blow_to(victim: Fighter, kind: HarmKind, rolled: dice.Rolled, *, pierce: bool, rules: StressHouseRules) -> Blow:
    protection = 0 if pierce else rules.protection_of(victim, PROTECTION[kind])
    subtraction = (f"− {protection}", Rule(name=PROTECTION[kind], anchor="harm")) if protection else ()
    return Blow(
        kind,
        max(rolled.total - protection, 0),
        (*rolled.parts, *subtraction),
        bypasses_hp=kind == "stress" and not rules.stress,
    )


def land(act: Act, victim: Fighter, blow: Blow, straight_to: AbilityName | None = None, on_critical: str = "") -> None:
    """The lines follow one that has named the victim."""
    if blow.working != (str(blow.amount),):
        act.say(*blow.working, f"= {blow.in_words(act.words)}", to=victim.audience)
    hp = hp_that_count(act, victim)
    if blow.kind == "damage" and blow.amount:
        end_on_harm(act, victim)
    straight_to = straight_to or ("ctrl" if blow.bypasses_hp else None)
    ability = straight_to or SPILLS_INTO[blow.kind]
    absorbed = 0 if straight_to else min(blow.amount, hp)
    lost = min(blow.amount - absorbed, victim.abilities[ability])
    losses = ((victim.hp, absorbed, act.words.hp), (victim.abilities[ability], lost, act.words[ability]))
    if sums := [f"{had} − {loss} = {had - loss} {name}" for had, loss, name in losses if loss]:
        act.say(", then ".join(sums), to=victim.sheet_readers)
    if not straight_to:
        act.rely_on(victim, "hp")  # even if it was 0 already
    victim.hp -= absorbed
    if isinstance(victim, Character) and blow.kind == "damage" and 0 < absorbed == blow.amount and not victim.hp:
        scars.suffer_scar(act, victim, absorbed)
    if isinstance(victim, Foe) and ability == "str" and "str" in victim.lacks and blow.amount > absorbed:
        victim.defeated = True  # or no damage could ever stop it
        _succumb(act, victim)
    if not lost:
        return
    victim.lose(ability, lost)
    if not victim.abilities[ability]:
        _succumb(act, victim)
    elif not straight_to:
        _call_for_save(act, victim, blow.kind, on_critical)


def _succumb(act: Act, victim: Fighter) -> None:
    if isinstance(victim, Character):
        lose_last_point(act, victim)
    else:
        act.say(f"{victim.name} is out of the fight", to=victim.audience, moment=victim.defeat)
        act.name_in_recap([victim.name])


def _call_for_save(act: Act, victim: Fighter, kind: HarmKind, on_critical: str) -> None:
    ability = SPILLS_INTO[kind]
    if isinstance(victim, Foe) and not roll_save(act, victim, ability):
        victim.defeated = True
        _succumb(act, victim)
    elif isinstance(victim, Character) and (kind == "stress" or victim.standing):
        topic, threat, answer = (
            ("fallout", FALLOUT, resist_fallout) if kind == "stress" else ("critical_damage", CRITICAL_DAMAGE, endure)
        )
        lead = f"{victim.name} must make {act.words.a(ability)} save or take"
        act.say(lead, threat)
        # The score is settled now, so that a later blow does not make this save harder.
        settled = {"score": victim.abilities[ability], **({"effect": on_critical} if on_critical else {})}
        ask_for_save(act, victim, ability, topic, f"{lead} {threat.name}", answer, settled)


class Endure(ForCharacter):
    score: Score  # set by the prompt
    effect: Line = ""  # the same: what the attack does on a failure, for the GM


@action("save.critical_damage", Who.PROMPTED)
def endure(act: Act, params: Endure) -> None:
    """Make the STR save that follows damage to STR."""
    character = act.own(Character, params.character)
    saved = _saves_against(act, character, "str", params.score, CRITICAL_DAMAGE)
    scars.meet_doom(act, character, saved=saved)
    if not saved and not character.out_of_play:
        fall(act, character)
        _bring_up_effect(act, character)


class Resist(Endure, TakeFallout):
    pass


@action("save.fallout", Who.PROMPTED)
def resist_fallout(act: Act, params: Resist) -> None:
    """Make the CTRL save that follows stress to CTRL."""
    character = act.own(Character, params.character)
    if not _saves_against(act, character, "ctrl", params.score, FALLOUT):
        suffer_fallout(act, character, params.fallout)
        _bring_up_effect(act, character)


def _bring_up_effect(act: Act, character: Character) -> None:
    bring_up(act, (act.asked or {}).get("effect", ""), character)  # never one that the answer supplied


def _saves_against(act: Act, character: Character, ability: AbilityName, score: int, threat: Rule) -> bool:
    success = roll_save(act, character, ability, score, has_a_headline=True)
    act.announce(f"{character.name} {'avoids' if success else 'takes'}", threat, Verdict.of(success))
    act.report(success=success)
    return success


class Harm(Value):
    target: Id
    amount: dice.Amount
    kind: HarmKind = "damage"
    pierce: bool = False
    ability: Annotated[Ability | None, Field(description="Bypass HP and take it off this ability, with no save.")] = (
        None
    )
    drains: Annotated[Ability | None, Field(description="As `ability` with `pierce`.")] = None


@action("harm")
def harm(act: Act, params: Harm) -> None:
    """Deal flat or rolled damage or stress. Armor or stability counts unless it pierces."""
    victim = act.own(Fighter, params.target)
    require_in_play(victim)
    refuse_negative(params.amount)
    rolled = dice.roll(act.tape, params.kind, params.amount)
    pierce = params.pierce or params.drains is not None
    ability = params.drains or params.ability
    blow = blow_to(victim, params.kind, rolled, pierce=pierce, rules=act.one(StressHouseRules))
    where = f" straight to {act.words[ability]}" if ability else ""
    act.announce(f"{victim.name} takes {blow.in_words(act.words)}{where}", to=victim.audience)
    land(act, victim, blow, ability)
    act.report(damage=blow.amount)
