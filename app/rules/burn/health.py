"""Harm and healing. An opponent's Health is on its sheet, and a character's is a counter."""

from app.rules.burn.house_rules import BurnHouseRules
from app.rules.burn.prep.variant import words_at
from app.rules.burn.sheet import Character, Foe
from app.rules.burn.terms import floored
from app.rules.burn.weakness import with_weakness
from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import both
from app.rules.core.documents import Table
from app.rules.core.errors import Forbidden, Refusal
from app.rules.core.events import Rule, Verdict
from app.rules.core.matching import called
from app.rules.core.values import Count, Id, Value
from app.rules.table.counters.actions import require_room
from app.rules.table.counters.counter import Counter, counters_on, move_silently
from app.rules.table.figures import Figure
from app.rules.table.prompts import ask
from app.rules.table.sheets.allies import allies_of_party
from app.rules.table.time.conditions.marks import end_on_harm

HEALTH = "Health"  # a counter that has the book's name counts in any campaign


def _move_health(act: Act, foe: Foe, by: int) -> None:
    before = foe.hp
    foe.hp = min(floored(foe.hp + by), foe.max_hp)
    if foe.hp == before and not act.depth:  # in a card's step, a refusal would tell the player its Health
        raise Refusal(
            f"{act.words.hp} stays between 0 and {foe.max_hp}." if foe.max_hp else f"{foe.name} has no {act.words.hp}."
        )
    # What it had left, or was missing, is a secret. So the table hears harm as dealt, and healing without a number.
    if by > 0:
        act.announce(f"{foe.name} recovers {foe.hp - before} {act.words.hp}", to=both(foe.audience, foe.confidants))
        if not foe.hidden:
            act.announce(f"{foe.name} is healed")
    else:
        verdict = [Verdict(word="Defeated", tone="good")] if foe.out_of_play and before else []
        act.announce(f"{foe.name} takes {-by} harm", *verdict, to=foe.audience, moment=foe.defeat if verdict else None)
        act.name_in_recap([foe.name] if verdict else ())
    act.say(f"{act.words.hp}: {before} → {foe.hp}", to=foe.confidants)


class Amount(Value):
    target: Id
    amount: Count


@action("harm")
def harm(act: Act, params: Amount) -> None:
    """Take Health from an opponent, or from a character, whose Health is a counter of that name."""
    _change_health(act, _patient(act, params.target), -params.amount)


@action("heal")
def heal(act: Act, params: Amount) -> None:
    """Give Health back. An ally that had none left gets up again."""
    _change_health(act, _patient(act, params.target), params.amount)


def _patient(act: Act, figure_id: str) -> Figure:
    figure = act.own(Figure, figure_id)
    if figure.is_character and not act.actor.is_gm:
        raise Forbidden("Only the GM can harm or heal a character. A player can do so for their own ally.")
    if figure.is_character and figure.out_of_play:
        raise Refusal(f"{figure.name} is dead.")
    return figure


def _change_health(act: Act, figure: Figure, by: int) -> None:
    if by < 0:
        by = -with_weakness(act, figure, -by)
        end_on_harm(act, figure)
    if isinstance(figure, Foe):
        _move_health(act, figure, by)
        return
    health = _health_of(act, figure)
    healed = min(by, health.limit - health.value)
    news = f"takes {-by} harm" if by <= 0 else f"recovers {healed} {act.words.hp}"
    act.announce(f"{figure.name} {news}", about=figure)
    move_counter(act, health, by)
    if by < 0 and not health.value:  # also for one who was on their feet with none, as an older campaign allowed
        go_down(act, act.get(Character, figure.id))


def go_down(act: Act, character: Character) -> None:
    if character.status == "ok":
        character.status = "down"
        act.say(f"{character.name} goes", Rule(name="down", anchor="health"), moment="Down", about=character)
        act.name_in_recap([character.name])
        ask(act, character, "fall", f"{character.name} has no {act.words.hp} left", act.game.action("fall.answer"))


def move_counter(act: Act, health: Counter, by: int) -> None:
    """The line before has said whose it is."""
    before = health.value
    move_silently(act, health, by)
    if health.value != before:
        act.say(f"{health.name}: {before} → {health.value}")


def restore_the_party(act: Act) -> None:
    """All of it comes back, also to those who are down."""
    for character in act.all(Character):
        health = health_counter(act, character)
        if character.is_present and health and health.max and health.value < health.max:
            with act.as_part():
                _change_health(act, character, health.max)
    for ally in allies_of_party(act, Foe):
        if ally.hp < ally.max_hp:
            with act.as_part():
                _move_health(act, ally, ally.max_hp)


def health_counter(table: Act | Table, character: Figure) -> Counter | None:
    shown = [each for each in counters_on(table, character.id) if not each.hidden]
    return next(iter(called(shown, words_at(table).hp) or called(shown, HEALTH)), None) if shown else None


def follow_new_name(act: Act) -> None:
    """When Health is renamed, so are the counters that hold it."""
    if act.words.hp == words_at(act.before).hp:
        return
    for character in act.before.all(Character):
        if (old := health_counter(act.before, character)) and (counter := act.find(Counter, old.id)):
            counter.name = act.words.hp


def _health_of(act: Act, character: Figure) -> Counter:
    """It is made when first needed, so that a table which deals no harm never sees it."""
    if found := health_counter(act, character):
        return found
    full = act.one(BurnHouseRules).health
    if not full:
        raise Refusal(f"{character.name} has no {act.words.hp}. Add a counter of that name on their sheet.")
    health = act.add(Counter(id=act.new_id(), name=act.words.hp, value=full, max=full, on=character.id))
    require_room(act, health)
    return health
