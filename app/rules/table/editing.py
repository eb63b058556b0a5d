"""Editing as on paper: any value can be changed, and each change is logged with before and after."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar, runtime_checkable

from pydantic import BaseModel

from app.rules.core.act import Act
from app.rules.core.audience import EVERYONE, GM_ONLY, Audience
from app.rules.core.documents import Document
from app.rules.core.errors import Missing, Refusal, validated
from app.rules.core.terms import Words
from app.rules.core.values import Json
from app.rules.core.words import plain
from app.rules.table.figures import Figure, tell_apart


@contextmanager
def edit_of(act: Act, figure: Figure) -> Iterator[None]:
    """The headline of an edit, which is refused if it turns out to change nothing."""
    if figure.is_character:
        act.announce(f"{act.actor.name} edits {figure.name}’s sheet")
    else:
        act.announce(f"The GM edits {figure.name}", to=GM_ONLY)
    untouched = figure.model_copy()
    yield
    if figure == untouched:
        raise Refusal(f"That is what {'the sheet' if figure.is_character else 'it'} says already.")
    if figure.is_character and figure.shown_emblem != untouched.shown_emblem:  # it followed a new name or calling
        tell_apart(act, figure)


def given(edit: BaseModel) -> dict[str, Any]:
    """The fields that were actually sent."""
    return {name: value for name, value in vars(edit).items() if name in edit.model_fields_set}


def patched(whole: Mapping[str, Any], changes: Mapping[str, Any]) -> Json:
    """An object is merged, a list is replaced, and null takes a field out, so that it gets its default."""
    result = dict(whole)
    for name, value in changes.items():
        if value is None:
            result.pop(name, None)
        elif isinstance(value, Mapping) and isinstance(result.get(name), Mapping):
            result[name] = patched(result[name], value)
        else:
            result[name] = value
    return result


def revise(act: Act, document: Document, fields: Mapping[str, Any], to: Audience = EVERYONE) -> None:
    """Set these fields and log each difference. A mapping is merged, so one score can be sent alone."""
    merged = {
        name: {**getattr(document, name), **value} if isinstance(value, Mapping) else value
        for name, value in fields.items()
    }
    revised = validated(type(document), {**vars(document), **merged}, act.words)
    for name in merged:
        for line in differences(act.words, name, getattr(document, name), getattr(revised, name)):
            act.say(line, to=to)
        setattr(document, name, getattr(revised, name))


def differences(words: Words, name: str, before: object, after: object) -> Iterator[str]:
    if isinstance(before, Mapping) and isinstance(after, Mapping):
        for key in after:
            yield from differences(words, key, before.get(key), after[key])
    elif before != after:
        yield f"{words.label(name)}: {_reading(before, words)} → {_reading(after, words)}"


@runtime_checkable
class NamesTerms(Protocol):
    def in_words(self, words: Words) -> str: ...


def _reading(value: object, words: Words) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return plain(value)
        case None | "" | ():
            return "none"
        case tuple():
            return ", ".join(_reading(each, words) for each in value)
        case NamesTerms():
            return value.in_words(words)
    return str(value)


class Identified(Protocol):
    @property
    def id(self) -> str: ...


Row = TypeVar("Row", bound=Identified)


def row(rows: Sequence[Row], row_id: str, noun: str) -> Row:
    """Rows of a sheet are found by id, never by name or position: two torches are two things."""
    for candidate in rows:
        if candidate.id == row_id:
            return candidate
    raise Missing(f"That {noun} is no longer on the sheet.")


def with_row(rows: Sequence[Row], new: Row) -> tuple[Row, ...]:
    """The rows with this one in place of the one with its id, or else at the end."""
    if all(old.id != new.id for old in rows):
        return (*rows, new)
    return tuple(new if old.id == new.id else old for old in rows)


def without_row(rows: Sequence[Row], gone: Row) -> tuple[Row, ...]:
    return tuple(old for old in rows if old.id != gone.id)
