"""Conditions in Commit & Burn. With no dice, they shift Current attributes and the harm that steps deal."""

from app.rules.burn.sheet import Character, Effect
from app.rules.burn.terms import ATTRIBUTES, floored
from app.rules.core.act import Act
from app.rules.core.documents import Table
from app.rules.core.words import term
from app.rules.table.figures import Figure
from app.rules.table.time.conditions.catalogue import KnownCondition, held, in_cover
from app.rules.table.time.conditions.effects import Effects
from app.rules.table.time.conditions.marks import Condition, edges, marks_on
from app.rules.table.usage import Step

KNOWN = (
    KnownCondition(name="Poisoned", aliases=("Sickened",), effects=Effects(modifier=-1)),
    held(Effects(modifier=-2, ability="agility", save=Step(do="challenge", ability="might"), save_takes_action=True)),
    KnownCondition(name="Bleeding", effects=Effects(each_round=(Step(do="harm", amount="1"),)), lasts=3),
    in_cover(),
)


def as_affected(table: Act | Table, character: Character) -> Character:
    """The character with their conditions among their modifiers. If they have any, it is a copy, only to be read."""
    marks = [mark for mark in marks_on(table, character) if mark.effects.modifier]
    if not marks:
        return character
    for mark in marks:
        if isinstance(table, Act):
            table.rely_on(mark, "effects")
    return character.model_copy(update={"modifiers": (*character.modifiers, *map(_as_modifier, marks))})


def _as_modifier(mark: Condition) -> Effect:
    effects = mark.effects
    strip = {attribute: effects.modifier if effects.ability in ("", attribute) else 0 for attribute in ATTRIBUTES}
    return Effect(id=mark.id, name=mark.name, modifiers=strip)


def with_edges(act: Act, attacker: Figure | None, target: Figure, harm: int) -> int:
    """A better attack deals 1 more, and a worse one 1 less. A trap or a poison is no attack."""
    if not harm or attacker is None or attacker is target:
        return harm
    terms = [(1 if edge == "better" else -1, name) for edge, name in edges(act, attacker, target).items()]
    total = floored(harm + sum(amount for amount, _ in terms))
    if terms:
        act.say(str(harm), *(term(amount, name) for amount, name in terms), f"= {total}", to=target.audience)
    return total
