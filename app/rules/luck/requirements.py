"""What a character's state keeps them from doing."""

from app.rules.core.act import Act
from app.rules.core.errors import Refusal
from app.rules.luck.sheet import Character
from app.rules.table.prompts import open_prompts
from app.rules.table.time.conditions.marks import require_not_stopped


def require_alive(character: Character) -> None:
    if character.status == "dead":
        raise Refusal(f"{character.name} is dead.")


def require_awake(character: Character) -> None:
    require_alive(character)
    if character.status != "ok":
        raise Refusal(f"{character.name} is Broken, and the Broken are unconscious.")


def require_free_to_act(act: Act, character: Character) -> None:
    require_awake(character)
    require_not_stopped(act, character)
    if character.frozen:
        raise Refusal(f"{character.name} is Frozen: they can flee or defend, but must give up one action first.")


def require_able_to_heal(act: Act, character: Character) -> None:
    # The book has the roll made at once. It waits here only for Luck, so healing must not get in ahead of it.
    if open_prompts(act, character, "broken"):
        raise Refusal(f"{character.name} must make the Broken roll first.")
    if character.status == "dying":
        raise Refusal(f"{character.name} is dying, and only treatment can save them. Use Treat, on the healer’s sheet.")
    if not character.fed:
        raise Refusal(f"{character.name} has no food or water, and can regain no {act.words.hp}.")
