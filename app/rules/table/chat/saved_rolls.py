"""Rolls that a character keeps at hand."""

from typing import ClassVar

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import action, preview
from app.rules.core.audience import Viewer
from app.rules.core.documents import Document, Table
from app.rules.core.errors import Missing, Refusal
from app.rules.core.ruleset import Ruleset
from app.rules.core.values import Id, Name, Value
from app.rules.table.chat.free_roll import read_with
from app.rules.table.figures import Figure, ForCharacter

MOST_SAVED = 24


class SavedRoll(Document):
    kind: ClassVar[str] = "saved_roll"

    character: str
    name: Name
    expression: str  # as it was read; `@str` is looked up anew at each roll


class SaveRoll(ForCharacter):
    name: Name
    expression: str


@action("roll.save")
def save_roll(act: Act, params: SaveRoll) -> None:
    """Keep a roll at hand under a name, in place of any that has that name."""
    character = act.own(Figure, params.character)
    expression = str(read_with(act, params.expression, character).expression)
    dice.read(_labelled(expression, params.name), character.named_values)  # the name must not make it too long
    kept = [saved for saved in act.all(SavedRoll) if saved.character == character.id]
    if same := next((saved for saved in kept if saved.name.casefold() == params.name.casefold()), None):
        same.name = params.name
        same.expression = expression
    elif len(kept) < MOST_SAVED:
        act.add(SavedRoll(id=act.new_id(), character=character.id, name=params.name, expression=expression))
    else:
        raise Refusal(f"{character.name} already has {MOST_SAVED} saved rolls. Forget one first.")
    written = act.words.in_dice(expression)
    act.announce(f"{character.name} saves a roll: {params.name}, {written}", to=character.confidants)


class ForSavedRoll(Value):
    roll: Id


@action("roll.forget")
def forget_roll(act: Act, params: ForSavedRoll) -> None:
    """Remove a saved roll."""
    saved = act.get(SavedRoll, params.roll)
    character = act.own(Figure, saved.character)
    act.remove(saved)
    act.announce(f"{character.name} forgets a saved roll: {saved.name}", to=character.confidants)


class SavedRollView(Value):
    id: str
    name: str
    expression: str
    text: str  # what to send to `roll`


class SavedRolls(Value):
    character: str
    name: str
    rolls: tuple[SavedRollView, ...]
    values: dict[str, int]  # what `@` can name


@preview("saved_rolls")
def saved_rolls(table: Table, viewer: Viewer, params: ForCharacter, game: Ruleset) -> SavedRolls:
    character = table.find(Figure, params.character)
    if character is None or not character.belongs_to(viewer):
        raise Missing("You have no such character.")
    rolls = []
    for saved in table.all(SavedRoll):
        if saved.character == character.id:
            written = game.words(table).in_dice(saved.expression)
            text = _labelled(written, saved.name)
            rolls.append(SavedRollView(id=saved.id, name=saved.name, expression=written, text=text))
    return SavedRolls(character=character.id, name=character.name, rolls=tuple(rolls), values=character.named_values)


def _labelled(expression: str, name: str) -> str:
    return f"{expression} # {name}"
