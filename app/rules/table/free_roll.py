"""Dice rolled for no rule in particular."""

from typing import Annotated

from pydantic import Field

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import validated
from app.rules.core.values import Line, Value
from app.rules.core.words import plain


class FreeRoll(Value):
    expression: Annotated[str, Field(description="Dice notation, with an optional `# label` after it.")]


class _Labelled(Value):
    label: Line


@action("roll", may_be_blind=True)
def roll(act: Act, params: FreeRoll) -> None:
    """Roll dice, such as 2d6+1."""
    notation, _, remark = params.expression.partition("#")
    label = validated(_Labelled, {"label": remark}).label
    rolled = dice.roll(act.tape, "roll", notation)
    act.announce(f"{act.actor.name} rolls {plain(rolled.total)}" + (f" ({label})" if label else ""))
    act.say(f"{dice.parse(notation)}:", *rolled.parts, f"= {plain(rolled.total)}")
    act.report(total=rolled.total)
