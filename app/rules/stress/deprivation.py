"""Going without food, water or sleep, and the fatigue that it brings."""

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.events import Rule
from app.rules.stress.gear.slots import burden
from app.rules.stress.requirements import require_in_play
from app.rules.stress.sheet import Character, Deprivation, Item
from app.rules.table.figures import ForCharacter
from app.rules.table.time.clock import DAY, Clock, now

FATIGUE = Rule(name="fatigue", anchor="deprivation")


def fatigue_after(minutes: int) -> int:
    """None until it has lasted more than a day, and from then one for each whole day."""
    return minutes // DAY if minutes > DAY else 0


def set_deprived(act: Act, character: Character, deprived: bool) -> None:
    if deprived != bool(character.deprivation):
        character.deprivation = Deprivation(since=now(act).minutes) if deprived else None
        act.say(
            f"{character.name} is {'now' if deprived else 'no longer'}", Rule(name="deprived", anchor="deprivation")
        )


def put_down_to_scar(character: Character, is_by_scar: bool) -> None:
    if character.deprivation:
        character.deprivation = character.deprivation.model_copy(update={"is_by_scar": is_by_scar})


def wear_down(act: Act) -> None:
    now = act.one(Clock).minutes
    for character in act.all(Character):
        spell = character.deprivation
        if spell is None or not character.is_present:
            continue
        due = fatigue_after(now - spell.since)
        if (gained := due - spell.fatigue_gained) > 0:
            character.deprivation = spell.model_copy(update={"fatigue_gained": due})
            act.say(f"{character.name} has been deprived too long, and gains {gained}", FATIGUE, about=character)
            for _ in range(min(gained, character.capacity)):
                _tire(act, character)


@action("fatigue.take")
def take_fatigue(act: Act, params: ForCharacter) -> None:
    """Take one fatigue, for a hardship that the clock knows nothing of."""
    character = act.own(Character, params.character)
    require_in_play(character)
    act.announce(f"{character.name} gains 1", FATIGUE)
    _tire(act, character)


def _tire(act: Act, character: Character) -> None:
    burden(act, character, Item(id=act.new_id(), kind="fatigue", name="Fatigue"))
