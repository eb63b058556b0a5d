"""Reading dice notation. What we cannot read is refused, never skipped."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import Annotated, Any

from lark import Lark, Token, Transformer, UnexpectedInput, v_args
from pydantic import AfterValidator, BeforeValidator

from app.rules.core.errors import Malformed
from app.rules.dice.expression import Bracketed, Chain, Dice, Expression, Keep, Negated, Number

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000

_GRAMMAR = r"""
    ?sum: product (ADD product)+ -> chain | product
    ?product: factor (MULTIPLY factor)+ -> chain | factor
    ?factor: atom | ADD atom -> signed
    ?atom: NUMBER -> number | DICE -> dice | "(" sum ")" -> bracketed

    DICE.2: /([0-9]+\s*)?d\s*([0-9]+|%)(k[hl]?[0-9]*)?/
    NUMBER: /[0-9]+/
    ADD: "+" | "−"
    MULTIPLY: "×" | "/"
    %ignore /\s+/
"""
_DICE = re.compile(r"(\d*)\s*d\s*(\d+|%)(k[hl]?)?(\d*)")
# One character for one, so that an error can point into the text as typed.
_AS_PASTED = str.maketrans("-–—*DWwKHL", "−−−×dddkhl")


@v_args(inline=True)
class _Builder(Transformer[Token, Expression]):
    def number(self, digits: Token) -> Number:
        if int(digits) > MAX_NUMBER:
            raise Malformed(f"Numbers in a roll go up to {MAX_NUMBER:,}.")
        return Number(int(digits))

    def dice(self, token: Token) -> Dice:
        match = _DICE.fullmatch(token)
        assert match
        count, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2])
        keep = Keep(int(match[4] or 1), highest=match[3] != "kl") if match[3] else None
        if count < 1:
            raise Malformed(f"“{token}” rolls no dice.")
        if not 1 <= sides <= MAX_SIDES:
            raise Malformed(f"A die has from 1 to {MAX_SIDES:,} sides.")
        if sides == 66:
            raise Malformed("For a d66, roll d6*10+d6.")
        if keep and not 1 <= keep.count <= count:
            raise Malformed(f"“{token}” cannot keep {keep.count} of {count} dice.")
        return Dice(count, sides, keep)

    def signed(self, sign: Token, inner: Expression) -> Expression:
        return Negated(inner) if sign == "−" else inner

    def bracketed(self, inner: Expression) -> Bracketed:
        return Bracketed(inner)

    def chain(self, first: Expression, *rest: Any) -> Chain:
        return Chain(first, tuple((op.value, operand) for op, operand in zip(rest[::2], rest[1::2], strict=True)))


_PARSER = Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Builder())


@lru_cache(maxsize=1_024)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise Malformed(f"A roll can be at most {MAX_LENGTH} characters long.")
    if max(accumulate((char == "(") - (char == ")") for char in text), default=0) > MAX_DEPTH:
        raise Malformed(f"Brackets can go at most {MAX_DEPTH} deep.")
    try:
        expression: Expression = _PARSER.parse(text.translate(_AS_PASTED))  # type: ignore[assignment]
    except UnexpectedInput as error:
        raise Malformed(f"{_trouble(text, error)} Dice look like 2d6+1 or 4d6kh3.") from None
    if _count_dice(expression) > MAX_DICE:
        raise Malformed(f"One roll can have at most {MAX_DICE:,} dice.")
    return expression


def _trouble(text: str, error: UnexpectedInput) -> str:
    if not text.strip():
        return "There is nothing to roll."
    if getattr(getattr(error, "token", None), "type", None) == "$END":
        return f"“{text.strip()[-20:]}” ends too soon."
    return f"“{text[error.pos_in_stream :][:20].strip()}” is not dice notation."


def _count_dice(expression: Expression) -> int:
    match expression:
        case Dice(count):
            return count
        case Negated(inner) | Bracketed(inner):
            return _count_dice(inner)
        case Chain(first, rest):
            return _count_dice(first) + sum(_count_dice(operand) for _, operand in rest)
    return 0


def _tidied(text: str) -> str:
    try:
        return str(parse(text))
    except Malformed as error:
        raise ValueError(str(error)) from None


DiceText = Annotated[str, AfterValidator(_tidied)]
# Flat or rolled: 3, "3" or "2d6".
Amount = Annotated[
    DiceText,
    BeforeValidator(lambda value: str(value) if type(value) is int else value, json_schema_input_type=int | str),
]
