"""Conditions in Luck & Nerve. Foes never roll, so what helps or hinders a foe goes on the player's die."""

from dataclasses import replace

from app.rules.core.act import Act
from app.rules.luck.d20 import Check, Terms
from app.rules.table.figures import Figure
from app.rules.table.time.conditions.catalogue import KnownCondition, held, in_cover
from app.rules.table.time.conditions.effects import Edge, Effects
from app.rules.table.time.conditions.marks import Condition, edges, shifts
from app.rules.table.usage import Step

HINDRANCE = 4  # the game has no opposite of Advantage, and this is about as much

KNOWN = (
    held(Effects(attacks_by="worse", save=Step(do="test", ability="str"), save_takes_action=True)),
    KnownCondition(
        name="Bleeding",
        effects=Effects(each_round=(Step(do="pierce", amount="1"),), save=Step(do="test", ability="tgh")),
    ),
    in_cover(),
)


def attacking(act: Act, check: Check, attacker: Figure, target: Figure) -> Check:
    if not act.all(Condition):
        return check
    return _opposed(act, check, target, edges(act, attacker, target), helps="better", hinders="worse")


def defending(act: Act, check: Check, defender: Figure, foe: Figure) -> Check:
    if not act.all(Condition):
        return check
    return _opposed(act, check, foe, edges(act, foe, defender), helps="worse", hinders="better")


def between_foes(act: Act, attacker: Figure, target: Figure) -> Terms:
    """For a plain d20, which has no Advantage."""
    worth = {"better": HINDRANCE, "worse": -HINDRANCE}
    from_edges = [(worth[edge], name) for edge, name in edges(act, attacker, target).items()]
    return [*shifts(act, attacker), *_weaknesses_of(act, target), *from_edges]


def _opposed(act: Act, check: Check, other: Figure, found: dict[Edge, str], *, helps: Edge, hinders: Edge) -> Check:
    terms = _weaknesses_of(act, other)
    if hinders in found:
        terms.append((-HINDRANCE, found[hinders]))
    return replace(check, modifiers=[*check.modifiers, *terms], helped_by=found.get(helps))


def _weaknesses_of(act: Act, other: Figure) -> list[tuple[int, str]]:
    return [(-amount, f"{name} opponent") for amount, name in shifts(act, other)]
