"""What is written on a character's sheet, and on a foe's."""

from typing import Annotated, ClassVar, Self

from pydantic import Field, model_validator

from app.rules.core.values import Count, Paragraph, check_maximum
from app.rules.table.figures import Figure

Knack = Annotated[Count, Field(le=2)]


class Candle(Figure):
    hp: Count = 4
    max_hp: Count = 4

    @model_validator(mode="after")
    def _hp_within_maximum(self) -> Self:
        check_maximum("HP", self.hp, self.max_hp)
        return self

    @property
    def out_of_play(self) -> bool:
        return self.hp == 0


class Character(Candle):
    kind: ClassVar[str] = "character"

    knack: Knack = 1


class Foe(Candle):
    kind: ClassVar[str] = "foe"

    special: Paragraph = ""
