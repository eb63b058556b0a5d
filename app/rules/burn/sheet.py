"""What is printed on a card, and what is written on a character's sheet or an opponent's."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BaseModel, Field, ValidationInfo, model_validator

from app.rules.burn.card_text import Attributes, reads_attributes
from app.rules.burn.terms import ATTRIBUTES, BLANK, AttributeName, BaseLevel, Scores, Strip, floored
from app.rules.core.terms import words_in
from app.rules.core.values import MAX_LIST, Count, Line, Name, Paragraph, Value, check_maximum
from app.rules.table.figures import Figure
from app.rules.table.inventory import Bearer, Stack
from app.rules.table.usage import Usage

MOST_CARDS = 200
USUAL_STRIKE = 1

Status = Literal["ok", "down", "dead"]


class Face(BaseModel, extra="forbid"):
    name: Name
    skill: bool = False
    text: Paragraph = ""
    burn: Strip = BLANK
    use: Annotated[Usage | None, Field(description="Its steps, which run when it is Played.")] = None

    @model_validator(mode="after")
    def _readable(self) -> Self:
        if reads_attributes(self.text) and not self.skill:
            raise ValueError("Only a Skill can have values and clauses. Make this card a Skill, or take them out.")
        return self


class Card(Value):
    """One character's own copy of a face, which outlives any change to the campaign's cards."""

    id: str
    design: str | None = None  # the campaign's card that it was copied from
    name: str
    skill: bool
    text: str
    burn: Scores
    use: Usage | None = None

    @classmethod
    def printed(cls, card_id: str, face: Face, design: str | None = None) -> Self:
        return cls(
            id=card_id, design=design, name=face.name, skill=face.skill, text=face.text, burn=face.burn, use=face.use
        )


class Effect(Value):
    """A persistent modifier, or an active Burn."""

    id: str
    name: Name
    source: Line = ""
    modifiers: Strip


class Level(Value):
    """A Level card that has been granted. Its modifiers are an Effect with the same id."""

    id: str
    name: str
    xp: int
    text: str


class Character(Figure):
    kind: ClassVar[str] = "character"

    base: Mapping[AttributeName, BaseLevel]
    status: Status = "ok"
    xp: Count = 0  # unspent
    levels: Annotated[tuple[Level, ...], Field(max_length=MAX_LIST)] = ()
    modifiers: Annotated[tuple[Effect, ...], Field(max_length=MAX_LIST)] = ()
    burns: Annotated[tuple[Effect, ...], Field(max_length=MOST_CARDS)] = ()
    # The piles hold ids, so a draw writes a few bytes to the log and not thirty cards.
    cards: Annotated[tuple[Card, ...], Field(max_length=MOST_CARDS)] = ()
    deck: tuple[str, ...] = ()  # in no order: each draw is a secret die
    hand: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _each_card_in_one_pile(self) -> Self:
        if sorted(self.deck + self.hand + self.discards) != sorted(card.id for card in self.cards):
            raise ValueError("A card would be lost, or in two places at once.")
        return self

    @property
    def out_of_play(self) -> bool:
        return self.status == "dead"

    @property
    def can_act(self) -> bool:
        return self.status == "ok"

    def pile(self, ids: Iterable[str]) -> tuple[Card, ...]:
        by_id = {card.id: card for card in self.cards}
        return tuple(by_id[card_id] for card_id in ids)

    def playables(self) -> tuple[Card, ...]:
        return self.pile(self.hand)

    def total(self, attribute: AttributeName) -> int:
        """The sum before the zero floor. A Burn has to make up anything below 0 before it shows."""
        return self.base[attribute] + sum(effect.modifiers[attribute] for effect in self.modifiers + self.burns)

    @property
    def current(self) -> dict[AttributeName, int]:
        return {attribute: floored(self.total(attribute)) for attribute in ATTRIBUTES}

    @property
    def named_values(self) -> dict[str, int]:
        return dict(self.current.items(), xp=self.xp)

    @property
    def attributes(self) -> Attributes:
        return Attributes(self.base, self.current)


class Foe(Bearer):
    """The rules give opponents no statistics, so they have notes and whatever the GM wants to count."""

    kind: ClassVar[str] = "foe"

    # Health is the counter that harm lowers. With a maximum of 0, this foe is not one that harm can defeat.
    hp: Count = 0
    max_hp: Count = 0
    things: Annotated[tuple[Stack, ...], Field(max_length=MAX_LIST)] = ()
    strike: Count = USUAL_STRIKE  # the harm that it deals as an ally
    helped_in: int | None = None  # the last scene in which it helped with a Challenge

    @model_validator(mode="after")
    def _health_within_maximum(self, info: ValidationInfo) -> Self:
        check_maximum(words_in(info).hp, self.hp, self.max_hp)
        return self

    @property
    def out_of_play(self) -> bool:
        return self.hp == 0 < self.max_hp
