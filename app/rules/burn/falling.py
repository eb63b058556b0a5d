"""A character with no Health left goes down, and their player chooses what comes of it. All this is provisional."""

from math import ceil
from typing import Literal

from app.rules.burn.health import go_down, health_counter, move_counter
from app.rules.burn.sheet import Character, Effect
from app.rules.burn.terms import ATTRIBUTES, Attribute, AttributeName, all_five, strip_in_words
from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import Malformed, Refusal
from app.rules.core.events import Rule
from app.rules.table.counters.counter import Counter
from app.rules.table.figures import ForCharacter
from app.rules.table.prompts import Prompt, Topic

WOUND = -1


def _is_still_down(act: Act, prompt: Prompt) -> bool:
    return act.get(Character, prompt.character).status == "down"


FALL = Topic("fall", _is_still_down)


def follow_health(act: Act) -> None:
    """After any action, since the counter also moves by hand, by a step and by the clock."""
    holders = [counter.on for counter in act.touched(Counter)]
    fallen = [character.id for character in act.before.all(Character) if character.status == "down"]
    for character_id in dict.fromkeys(holders + fallen):
        if character := act.find(Character, character_id):
            _follow(act, character)


def _follow(act: Act, character: Character) -> None:
    health = health_counter(act, character)
    if health is None or health.value:
        if character.status == "down":
            character.status = "ok"
            act.say(f"{character.name} gets up", about=character)
    elif health != act.before.find(Counter, health.id):
        go_down(act, character)


def woundable(character: Character) -> tuple[AttributeName, ...]:
    """A wound to an attribute that is at 0 already would cost nothing. Burns pass, so they do not count."""
    lasting = character.model_copy(update={"burns": ()})
    return tuple(attribute for attribute in ATTRIBUTES if lasting.total(attribute) > 0)


def health_after_a_wound(health: Counter) -> int:
    return ceil((health.max or 1) / 2)


class Fate(ForCharacter):
    fate: Literal["wound", "down", "death"] = "down"
    attribute: Attribute | None = None  # that takes the wound


@action("fall.answer", Who.PROMPTED)
def choose_fate(act: Act, params: Fate) -> None:
    """With no Health left: take a wound and get up, stay down until healed, or die."""
    character = act.own(Character, params.character)
    if params.fate == "wound":
        _take_a_wound(act, character, params.attribute)
    elif params.fate == "death":
        character.status = "dead"
        act.announce(f"{character.name} dies", moment="Death", about=character)
    else:
        act.announce(f"{character.name} stays", Rule(name="down", anchor="health"), "until healed")


def _take_a_wound(act: Act, character: Character, attribute: AttributeName | None) -> None:
    if attribute is None:
        raise Malformed("Choose the attribute that takes the wound.")
    if attribute not in woundable(character):
        raise Refusal(f"{character.name} has no {act.words[attribute]} to lose. Choose another attribute.")
    health = health_counter(act, character)
    assert health, "without one, they would have got up"
    wound = Effect(id=act.new_id(), name="Wound", modifiers=all_five({attribute: WOUND}))
    character.modifiers += (wound,)
    character.status = "ok"
    strip = strip_in_words(wound.modifiers, act.words)
    act.announce(f"{character.name} gets up with a", Rule(name="wound:", anchor="health"), strip)
    move_counter(act, health, health_after_a_wound(health))
