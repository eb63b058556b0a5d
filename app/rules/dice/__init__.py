"""Dice notation: reading it, rolling it, and what it is likely to come to."""

from app.rules.dice.notation import Amount, DiceText, Reading, highest, parse, read
from app.rules.dice.rolling import Rolled, roll

__all__ = ["Amount", "DiceText", "Reading", "Rolled", "highest", "parse", "read", "roll"]
