"""What the `harm` and `heal` of games with dice share. What either does to a sheet is the game's."""

from app.rules import dice
from app.rules.core.act import Act
from app.rules.core.errors import Refusal
from app.rules.core.values import Id, Value
from app.rules.table.figures import Figure


class Heal(Value):
    target: Id
    amount: dice.Amount


def roll_healing(act: Act, patient: Figure, amount: str) -> int:
    rolled = dice.roll(act.tape, "healing", amount)
    healed = max(rolled.total, 0)
    act.announce(f"{patient.name} is healed for {healed}", to=patient.audience)
    if rolled.parts != (str(healed),):
        act.say(*rolled.parts, f"= {healed}", to=patient.audience)
    return healed


def refuse_negative(amount: str) -> None:
    if dice.highest(amount) < 0:
        raise Refusal("The amount cannot be negative.")
