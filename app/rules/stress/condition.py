"""Who is in a state to do what."""

from app.rules.core.errors import Refusal
from app.rules.stress.sheet import Character, Fighter


def require_in_play(fighter: Fighter) -> None:
    if fighter.out_of_play:
        state = "retired from the game" if fighter.is_character else "already out of the fight"
        raise Refusal(f"{fighter.public_name} is {state}.")


def require_standing(fighter: Fighter) -> None:
    require_in_play(fighter)
    if not fighter.standing:
        raise Refusal(f"{fighter.name} has critical damage, and can do nothing until someone treats them.")


def recovery_block(character: Character) -> str | None:
    """Why the character cannot recover HP, if they cannot."""
    if character.deprivation:
        return f"{character.name} is deprived, and cannot recover HP."
    if not character.slots_free:
        return f"Every slot of {character.name}’s inventory is full, so HP stays at 0."
    return None


def require_able_to_recover(character: Character) -> None:
    if reason := recovery_block(character):
        raise Refusal(reason)
    if character.hp == character.max_hp:
        raise Refusal(f"{character.name} is already at full HP.")
