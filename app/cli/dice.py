"""Dice in a terminal."""

from typing import Annotated

import typer

from app.cli.common import fail
from app.play.analysis.odds import sampling_dice
from app.play.tokens import fair_die
from app.rules import dice
from app.rules.core.errors import Refusal
from app.rules.core.events import spoken
from app.rules.core.tape import Tape
from app.rules.core.words import plain
from app.rules.dice import wording
from app.rules.dice.budget import Budget
from app.rules.dice.distribution import distribution

MAX_CHART_ROWS = 40
BAR_WIDTH = 40

commands = typer.Typer()
Words = Annotated[list[str], typer.Argument(metavar="DICE", help="Such as 2d6+1. Quote anything with ! < > * or #.")]
_TAKES_A_MINUS = {"ignore_unknown_options": True}  # so that "d20 -1" is not read as an option


@commands.command(context_settings=_TAKES_A_MINUS)
def roll(words: Words) -> None:
    """Roll dice."""
    try:
        reading = dice.read(" ".join(words))
        rolled = dice.roll(Tape(fair_die), "roll", reading.expression)
    except Refusal as refusal:
        fail(str(refusal))
    print(f"{_heading(reading)}: {spoken(rolled.parts)} = {plain(rolled.total)}")


@commands.command(context_settings=_TAKES_A_MINUS)
def odds(words: Words) -> None:
    """Show the range, mean and histogram of a roll."""
    try:
        reading = dice.read(" ".join(words))
        spread = distribution(reading.expression, sampling_dice(), Budget())
    except Refusal as refusal:
        fail(str(refusal))
    print(f"{_heading(reading)}: {wording.summary(reading.expression, spread)}")
    bars = spread.histogram(MAX_CHART_ROWS)
    tallest = max(bar.height for bar in bars)
    margin = max(len(wording.totals(bar)) for bar in bars)
    for bar in bars:
        drawn = "#" * round(BAR_WIDTH * bar.height / tallest)
        print(f"{wording.totals(bar):>{margin}} {wording.percent(bar.chance, 2):>7} {drawn}".rstrip())


def _heading(reading: dice.Reading) -> str:
    return f"{reading.expression} ({reading.label})" if reading.label else str(reading.expression)
