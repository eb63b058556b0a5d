"""Steps in Stress & Fallout: stress, saves, harm to an ability, and fatigue."""

import re
from collections.abc import Callable

from app.rules.core.act import Act
from app.rules.core.errors import Refusal, validated
from app.rules.dice.in_prose import highest_of
from app.rules.stress.combat.declaring import spend_turn
from app.rules.stress.combat.deeds import treat
from app.rules.stress.deprivation import set_deprived, take_fatigue
from app.rules.stress.requirements import require_in_play
from app.rules.stress.rest import is_too_deprived_to_mend
from app.rules.stress.saves import Save, ask_for_save, make_save, save
from app.rules.stress.sheet import Character, Fighter, Foe
from app.rules.stress.terms import ABILITIES, MOST_SLOTS
from app.rules.table.editing import revise
from app.rules.table.effects.shared_verbs import DICE as DICE_LABEL
from app.rules.table.figures import Figure
from app.rules.table.prompts import Prompt
from app.rules.table.steps.phrase_rules import DAMAGE_WORD, HEALS, LOSES, SO_MUCH, Idiom, PhraseRule, doing
from app.rules.table.steps.prose import AMOUNT
from app.rules.table.steps.verbs import Cause, Price, Verb, number
from app.rules.table.usage import Step, Usable

_ABILITIES: dict[str, str] = {ability: ability.upper() for ability in ABILITIES}


def thing_used(act: Act, user: Figure, thing: Usable) -> None:
    assert isinstance(user, Fighter)
    spend_turn(act, user, "does something" if user.is_disguised else f"uses {thing.name}")


def action_spent(act: Act, figure: Figure, deed: str) -> None:
    assert isinstance(figure, Fighter)
    spend_turn(act, figure, deed)


def _harm_with(**terms: object) -> Callable[[Act, Step, Figure, Cause], None]:
    def harm(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
        ability = {"ability": step.ability} if step.ability else {}
        act.game.action("harm")(act, {"target": subject.id, "amount": step.amount, **ability, **terms})

    return harm


def _save(act: Act, step: Step, subject: Figure, cause: Cause) -> Prompt | bool:
    terms = validated(Save, {"character": subject.id, "ability": step.ability, "modifier": number(act, step, 0)})
    if not isinstance(subject, Character):
        make_save(act, terms, cause.asks)
        return bool(act.result["success"])
    require_in_play(subject)
    question = cause.asks(f"{subject.name} must make {act.words.a(terms.ability)} save{_at(step)}")
    act.announce(question)
    settled = terms.model_dump(include={"ability", "modifier"})
    return ask_for_save(act, subject, terms.ability, "save", question, save, settled)


def _at(step: Step) -> str:
    """A save's modifier."""
    if not step.amount:
        return ""
    return f" at {'+' * step.amount[0].isalnum()}{step.amount.replace('-', '−')}"


def _restore(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    ability = validated(Save, {"character": subject.id, "ability": step.ability}).ability
    if not (isinstance(subject, Fighter) and subject.with_party and ability in subject.ability_damage):
        raise Refusal(f"{subject.name} has lost no {act.words[ability]}.")
    if not isinstance(subject, Foe) or subject.is_dead:
        require_in_play(subject)
    if is_too_deprived_to_mend(act, subject):
        raise Refusal(f"{subject.name} is deprived, and cannot recover {act.words[ability]}.")
    points = min(max(number(act, step), 0), subject.ability_damage[ability])
    act.announce(f"{subject.name} recovers {points} {act.words[ability]}", to=subject.sheet_readers)
    revise(act, subject, {"abilities": {ability: subject.abilities[ability] + points}}, to=subject.sheet_readers)
    if ability == "str" and subject.needs_treatment:
        treat(act, subject)


def _treat(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    if not (isinstance(subject, Fighter) and subject.needs_treatment):
        raise Refusal(f"{subject.public_name} is not dying.")
    act.announce(f"{subject.name}’s wounds are bound", to=subject.audience)
    treat(act, subject)


def _pay_fatigue(act: Act, user: Figure, times: int) -> None:
    for _ in range(min(times, MOST_SLOTS) if user.is_character else 0):
        take_fatigue(act, {"character": user.id})


def _tire(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    take_fatigue(act, {"character": subject.id})


def _deprive(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    if not isinstance(subject, Character) or subject.deprivation:
        raise Refusal(f"{subject.name} cannot be deprived any further.")
    require_in_play(subject)
    set_deprived(act, subject, True)


STRESS = Verb(
    "stress",
    "Deal stress",
    _harm_with(kind="stress"),
    lambda step: f"deal {step.amount} stress",
    DICE_LABEL,
    required=("amount",),
    is_harm=True,
    is_hostile=True,
)
PIERCE = Verb(
    "pierce",
    "Deal damage that ignores armor",
    _harm_with(pierce=True),
    lambda step: f"deal {step.amount} damage, ignoring armor",
    DICE_LABEL,
    required=("amount",),
    is_harm=True,
    is_hostile=True,
)
DRAIN = Verb(
    "drain",
    "Take from an ability",
    _harm_with(pierce=True),
    lambda step: f"lose {step.amount} {step.ability}",
    DICE_LABEL,
    abilities=_ABILITIES,
    required=("amount", "ability"),
    is_harm=True,
    is_hostile=True,
)
RESTORE = Verb(
    "restore",
    "Restore an ability",
    _restore,
    lambda step: f"restore {step.amount} {step.ability}",
    DICE_LABEL,
    abilities=_ABILITIES,
    required=("amount", "ability"),
)
SAVE = Verb(
    "save",
    "Ask for a save",
    _save,
    lambda step: f"{step.ability} save{_at(step)}",
    "Modifier",
    abilities=_ABILITIES,
    required=("ability",),
    is_check=True,
    eased=lambda step, by: step.model_copy(update={"amount": f"{by:+}"}),
    is_hostile=True,
)
TREAT = Verb("treat", "Stop someone dying", _treat, lambda step: "stop them dying")
TIRE = Verb("fatigue", "Give fatigue", _tire, lambda step: "1 fatigue", is_hostile=True)
DEPRIVE = Verb("deprive", "Make deprived", _deprive, lambda step: "deprived", is_hostile=True)

FATIGUE = Price("Fatigue", _pay_fatigue)

_SPELLINGS = {"strength": "str", "dexterity": "dex"} | dict.fromkeys(("control", "wil", "will", "willpower"), "ctrl")
# "Will" and "control" are everyday words, so they need their capital.
_NAME = r"(?P<name>str|dex|ctrl|wil|strength|dexterity|willpower|(?-i:Will|WILL|Control|CONTROL))"


_WHOSE = r"(?:your |their |his |her |its |the (?:\w+'s )?)?"
_BY_SO_MUCH = rf"by (?P<amount>{AMOUNT})(?!%| for| until| while)"  # a loss that ends by itself is no damage


def _with_ability(verb: str) -> Callable[[re.Match[str]], Step]:
    return lambda found: Step(do=verb, ability=_SPELLINGS.get(found["name"].lower(), found["name"].lower()))


def _keeping_the_highest(step: Step) -> Step:
    is_a_blow = step.do in ("roll", "harm", STRESS.name, PIERCE.name, DRAIN.name)
    return step.model_copy(update={"amount": highest_of(step.amount)}) if is_a_blow else step


POOLS = Idiom("pools", _keeping_the_highest)

PHRASES = (
    PhraseRule("save", rf"{_NAME} (?:saves?|saving throws?|check|test)", _with_ability("save")),
    PhraseRule(
        "save of",
        rf"(?:saves?|saving throw) (?:vs\.? |versus |against |with )?{_NAME}(?! (?:damage|loss|drain))",
        _with_ability("save"),
    ),
    PhraseRule("roll under", rf"(?:rolls? under|tests?) {_WHOSE}(?-i:(?=[A-Z])){_NAME}", _with_ability("save")),
    PhraseRule("stress", rf"{SO_MUCH}stress(?: damage)?", doing("stress")),
    PhraseRule("ability damage", rf"{SO_MUCH}{_NAME} (?:{DAMAGE_WORD}|loss|drain)", _with_ability("drain")),
    PhraseRule(
        "damage to", rf"{SO_MUCH}{DAMAGE_WORD} (?:directly |straight )?to {_WHOSE}{_NAME}", _with_ability("drain")
    ),
    PhraseRule("losing", rf"{LOSES}{SO_MUCH}{_NAME}", _with_ability("drain")),
    PhraseRule("reducing", rf"(?:reduc|lower)(?:e?s?|ing) {_WHOSE}{_NAME} {_BY_SO_MUCH}", _with_ability("drain")),
    PhraseRule("reduced", rf"{_NAME} is (?:reduced|lowered) {_BY_SO_MUCH}", _with_ability("drain")),
    PhraseRule("restoring", rf"{HEALS}{SO_MUCH}{_NAME}(?: (?:damage|loss))?", _with_ability("restore")),
    PhraseRule("deprived", r"(?:(?<=\bor )(?:be )?|becomes? )deprived(?! for| of)", doing("deprive")),
    PhraseRule("fatigue", r"(?:add|gain|take|suffer|mark)s? (?:a|1|one) fatigue", doing("fatigue")),
)
