"""Steps in Commit & Burn: harm to Health, draws, modifiers and Challenges."""

import re

from app.rules.burn.challenges import Challenge, announce_challenge, ask_to_meet
from app.rules.burn.conditions import with_edges
from app.rules.burn.sheet import Character
from app.rules.burn.terms import ATTRIBUTES, DIFFICULTIES, NORMAL, floored
from app.rules.burn.weakness import weaken
from app.rules.core.act import Act
from app.rules.core.errors import Refusal, validated
from app.rules.table.figures import Figure
from app.rules.table.prompts import Prompt
from app.rules.table.steps.phrase_rules import HEALS, LOSES, PhraseRule, doing
from app.rules.table.steps.prose import AMOUNT, SMALL_WORD
from app.rules.table.steps.running import ask_gm
from app.rules.table.steps.verbs import Cause, Verb, number
from app.rules.table.usage import Step

_ATTRIBUTES: dict[str, str] = {attribute: attribute.title() for attribute in ATTRIBUTES}
VALUE = "Number, or {might + 1}"


def _harm(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    _attack(act, subject, cause, max(number(act, step), 0))


def _attack(act: Act, subject: Figure, cause: Cause, harm: int) -> None:
    act.game.action("harm")(act, {"target": subject.id, "amount": with_edges(act, cause.user, subject, harm)})


def _heal(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    act.game.action("heal")(act, {"target": subject.id, "amount": max(number(act, step), 0)})


def _share_harm(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    """As evenly as it goes. Those who were named first take what is left over."""
    if not step.amount.lstrip("+-").isdecimal():
        raise Refusal("Only a number can be shared, and not dice.")
    each, left_over = divmod(max(number(act, step), 0), len(cause.subjects))
    if amount := each + (cause.subjects.index(subject.id) < left_over):
        _attack(act, subject, cause, amount)


def _weaken(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    weaken(act, subject, (max(number(act, step), 0),))


def _weaken_later(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    weaken(act, subject, (0, max(number(act, step), 0)))


def _draw(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    if (count := number(act, step)) > 0:
        act.game.action("card.draw")(act, {"character": _character(subject).id, "count": count})


def _modify(act: Act, step: Step, subject: Figure, cause: Cause) -> None:
    modifier = {"name": step.name, "source": cause.name, "modifiers": {step.ability: number(act, step)}}
    act.game.action("modifier.add")(act, {"character": _character(subject).id, **modifier})


def _challenge(act: Act, step: Step, subject: Figure, cause: Cause) -> Prompt:
    if not isinstance(subject, Character):
        return ask_gm(act, subject, cause.asks(f"Does {subject.name} resist?"), button="It fails")
    terms = {"attribute": step.ability, "target": number(act, step, NORMAL), "about": cause.name}
    challenge = validated(Challenge, terms)
    facing = [character for each in cause.subjects if (character := act.find(Character, each))] or [subject]
    if subject.id == facing[0].id:  # once for them all
        announce_challenge(act, challenge, facing)
    return ask_to_meet(act, challenge, subject)


def _with_lower_target(step: Step, by: int) -> Step:
    return step.model_copy(update={"amount": str(floored(int(step.amount or NORMAL) - by))})


def _character(subject: Figure) -> Character:
    if not isinstance(subject, Character):
        raise Refusal(f"{subject.public_name} has no cards or attributes.")
    return subject


HARM = Verb(
    "harm",
    "Deal harm",
    _harm,
    lambda s: f"deal {s.amount} harm",
    VALUE,
    required=("amount",),
    is_harm=True,
    is_hostile=True,
)
SHARE_HARM = Verb(
    "share_harm",
    "Share harm among the targets",
    _share_harm,
    lambda step: f"share {step.amount} harm",
    VALUE,
    required=("amount",),
    is_hostile=True,
)
WEAKEN = Verb(
    "weaken",
    "Add to the next harm",
    _weaken,
    lambda step: f"next harm +{step.amount}",
    VALUE,
    required=("amount",),
    is_hostile=True,
)
WEAKEN_LATER = Verb(
    "weaken_later",
    "Add to the harm after the next",
    _weaken_later,
    lambda step: f"the harm after that +{step.amount}",
    VALUE,
    required=("amount",),
    is_hostile=True,
)
HEAL = Verb("heal", "Heal", _heal, lambda step: f"heal {step.amount}", VALUE, required=("amount",))
DRAW = Verb("draw", "Draw cards", _draw, lambda step: f"draw {step.amount or 1}", VALUE)
MODIFIER = Verb(
    "modifier",
    "Add a modifier",
    _modify,
    lambda step: f"{step.name}: {step.ability} {step.amount}",
    "By",
    "Called",
    _ATTRIBUTES,
    required=("amount", "name", "ability"),
)
CHALLENGE = Verb(
    "challenge",
    "Set a Challenge",
    _challenge,
    lambda step: f"{step.ability} {step.amount or NORMAL} Challenge",
    "Target",
    abilities=_ATTRIBUTES,
    required=("ability",),
    is_check=True,
    eased=_with_lower_target,
    is_hostile=True,
)

_FORMULA = r"\{[^{}]{1,40}\}"
_VALUE = rf"(?P<amount>{_FORMULA}|{AMOUNT})"
_ATTRIBUTE = "(?-i:" + "|".join(_ATTRIBUTES.values()) + ")"


def _draw_step(found: re.Match[str]) -> Step:
    return Step(do="draw", amount="1", on="target" if found["who"] else "self")


def _challenge_step(found: re.Match[str]) -> Step:
    named = {name.lower(): str(target) for target, name in DIFFICULTIES.items()}
    return Step(do="challenge", ability=found["name"].lower(), amount=named.get((found["how"] or "").lower(), ""))


_NAME = rf"(?P<name>{_ATTRIBUTE})"
_HOW_HARD = rf"(?:(?P<how>{'|'.join(DIFFICULTIES.values())}) )?"
_TARGET = r"(?P<amount>[1-9]\d?)(?![+\d])"
# “Might 4, Wits 2” is someone's scores.
_AMONG_SCORES = rf"[,;·]? (?:{_ATTRIBUTE}|Health) \d"

PHRASES = (
    PhraseRule("damage", rf"{_VALUE} (?:more |extra )?(?:harm|damage)", doing("harm")),
    PhraseRule("losing HP", rf"{LOSES}{_VALUE} Health", doing("harm")),
    PhraseRule("healing", rf"{HEALS}{_VALUE}(?: Health| harm|(?! (?!{SMALL_WORD})\w))", doing("heal")),
    PhraseRule("drawing", rf"(?P<who>friends? (?:each )?)?draws? (?:a|{_VALUE}) cards?", _draw_step),
    PhraseRule(
        "Challenge",
        rf"(?<!\d[,;] )(?<!\d · ){_HOW_HARD}{_NAME}(?: Challenge,?)?(?: at| of)? "
        rf"{_TARGET}(?!{_AMONG_SCORES})(?: Challenge)?",
        _challenge_step,
    ),
    PhraseRule("named Challenge", rf"{_HOW_HARD}{_NAME} Challenge(?: \((?:target )?{_TARGET}\))?", _challenge_step),
)
