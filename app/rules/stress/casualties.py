"""Critical damage, its hour and its treatment; and retirement."""

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import Refusal
from app.rules.core.events import Rule
from app.rules.core.values import Name
from app.rules.stress.house_rules import StressHouseRules
from app.rules.stress.sheet import Character
from app.rules.table.figures import ForCharacter
from app.rules.table.prompts import withdraw
from app.rules.table.time.clock import now

CRITICAL_DAMAGE = Rule(name="critical damage", anchor="critical-damage")
DEAD = "Dead"
FATES = (DEAD, "Never the same again", "Gone without a trace")  # suggestions; any words will do


def fall(act: Act, character: Character) -> None:
    character.status = "critical"
    character.until = now(act).in_hours(1)
    withdraw(act, character, "critical_damage")
    act.say(
        f"{character.name} is out of the fight, and dies in an hour unless someone treats them",
        moment="Critical damage",
        about=character,
    )
    act.name_in_recap([character.name])


def stand_up(character: Character) -> None:
    character.status = "ok"
    character.until = None
    character.fate = ""


def retire(act: Act, character: Character, fate: str = "") -> None:
    character.status = "retired"
    character.until = None
    character.fate = fate
    withdraw(act, character)
    if fate == DEAD:  # the line before has said so
        return
    act.say(
        f"{character.name} is",
        Rule(name="retired", anchor="retirement"),
        "from the game",
        moment=None if fate else "Retirement",
        about=character,
    )


def lose_last_point(act: Act, character: Character) -> None:
    """Of an ability."""
    rules = act.one(StressHouseRules)
    if rules.is_the_end_of(character) and rules.ability_at_zero == "disables":
        act.say(f"{character.name} dies", moment="Death", about=character)
        retire(act, character, DEAD)
    elif rules.is_the_end_of(character):
        retire(act, character)
    else:
        act.say(f"{character.name} can do nothing until it is restored", about=character)


def die_untreated(act: Act, character: Character) -> None:
    act.say(f"{character.name} dies of untreated", CRITICAL_DAMAGE, moment="Death", about=character)
    retire(act, character, DEAD)


class NameFate(ForCharacter):
    fate: Name


@action("character.fate")
def name_fate(act: Act, params: NameFate) -> None:
    """Say what became of a retired character."""
    character = act.own(Character, params.character)
    if character.status != "retired":
        raise Refusal(f"{character.name}’s story is not over yet.")
    act.rely_on(character, "status")
    character.fate = params.fate
    act.announce(f"{character.name}’s fate: {params.fate}", moment="Fate")
