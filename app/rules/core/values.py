"""Immutable values, and the field types that guard what people type."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

Json = dict[str, Any]

# Enough for any real sheet, and small enough that no document grows without bound.
MAX_LIST = 100
MOST_ATTACKS = 20  # of one foe

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Value(BaseModel):
    """A frozen model that refuses fields it does not know, so a typo is never ignored."""

    # Each is built when it is first used, since an evening of one game needs few of them.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


def check_maximum(name: str, value: int, most: int) -> None:
    """For a model's validator."""
    if value > most:
        raise ValueError(f"{name} cannot be {value} when the maximum is {most}.")


def _printable(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if _CONTROL.search(text):
        raise ValueError("cannot hold control characters")
    return text


def _one_line(text: str) -> str:
    return _printable(" ".join(text.split()))


def _typed_number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a whole number")
    return value.replace("−", "-").replace("–", "-") if isinstance(value, str) else value


AnyCase = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)

# The length stands outside the pattern, which would take 7 MB to count letters of every alphabet.
Id = Annotated[str, StringConstraints(pattern=r"^[\w-]+$", max_length=64)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), AfterValidator(_one_line)]
Line = Annotated[str, StringConstraints(max_length=200), AfterValidator(_one_line)]
Paragraph = Annotated[str, StringConstraints(max_length=2_000), AfterValidator(_printable)]
Prose = Annotated[str, StringConstraints(max_length=20_000), AfterValidator(_printable)]
Text = Annotated[str, AfterValidator(_printable)]  # to which a field adds its own limit

Whole = Annotated[int, BeforeValidator(_typed_number)]
# Bounds that come before a validator are checked in pydantic's core, and not in Python.
Count = Annotated[int, Field(ge=0, le=9_999), BeforeValidator(_typed_number)]
Modifier = Annotated[int, Field(ge=-99, le=99), BeforeValidator(_typed_number)]
Ids = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_LIST)]
