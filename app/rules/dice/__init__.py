"""Dice notation: reading it and rolling it."""

from app.rules.dice.notation import Amount, DiceText, parse
from app.rules.dice.rolling import Rolled, highest, roll

__all__ = ["Amount", "DiceText", "Rolled", "highest", "parse", "roll"]
