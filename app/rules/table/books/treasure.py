"""Loot and money in a book's text, and which of it has been taken."""

from hashlib import blake2s
from typing import Annotated, ClassVar

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.documents import Document
from app.rules.core.errors import Insist, Malformed, Missing, Refusal
from app.rules.core.values import Id, Value
from app.rules.table.books.documents import OfTheGm
from app.rules.table.effects.shared_verbs import LOOT, MONEY
from app.rules.table.steps.running import run
from app.rules.table.usage import Step, Steps


class Taken(OfTheGm):
    """One for each phrase, so that any of them can be undone without the others."""

    kind: ClassVar[str] = "taken"

    place: str  # which it goes with


class Treasure(Value):
    place: Annotated[Id, Field(description="A section, or the random table that gave it.")]
    steps: Annotated[Steps, Field(description="Only `loot` and `money`.")]
    mark: Annotated[str, Field(pattern="^taken-[0-9a-f]{12}$", description="As its button gives it.")]


def mark_of(where: str, nth: int, step: Step) -> str:
    """`nth` among its like in that place. It holds no position, so the mark outlasts an edit around it."""
    words = "\n".join([f"{where}, {nth}", step.do, step.name, step.amount])
    return "taken-" + blake2s(words.encode(), digest_size=6).hexdigest()


def is_treasure(steps: Steps) -> bool:
    return bool(steps) and all(step.do in (LOOT.name, MONEY.name) for step in steps)


class Take(Treasure):
    again: bool = False


@action("treasure.take", Who.GM)
def take_treasure(act: Act, params: Take) -> None:
    """Put loot or money that a text names in the stash, and mark it there as taken."""
    if not is_treasure(params.steps):
        raise Malformed("Only loot and money can be taken from a page.")
    if (place := act.find(Document, params.place)) is None:
        raise Missing("That section is no longer in the campaign.")
    act.rely_on(place, "id")
    if not act.find(Taken, params.mark):
        act.add(Taken(id=params.mark, place=place.id))
    elif not params.again:
        raise Refusal("That has been taken already.", Insist("Take it again", {"again": True}))
    run(act, {"steps": params.steps})
