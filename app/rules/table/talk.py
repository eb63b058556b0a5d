"""Table talk, whispers and lines in character, beside the rolls."""

import re
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import EVERYONE, Viewer
from app.rules.core.errors import Malformed, Missing
from app.rules.core.events import Speech
from app.rules.core.matching import folded
from app.rules.core.values import MAX_LIST, Id, Paragraph, Value
from app.rules.core.words import excerpt, listed
from app.rules.table.figures import Figure

GM = "gm"  # as a seat, any GM's
LONGEST_NAME = 8  # words

_WHISPER = re.compile(r"[/\\](?:(?P<to_gm>gm)|w|whisper|tell|msg|pm|dm)\b\s*(?P<rest>.*)", re.IGNORECASE | re.DOTALL)
_OTHER_COMMAND = re.compile(r"/ ?w\S*", re.IGNORECASE)


class Say(Value):
    text: Annotated[Paragraph, Field(description="`/w Ann …` makes it a whisper to that player or character.")]
    character: Id | None = None  # a character or foe to speak as
    to: Annotated[
        tuple[Id, ...] | None,
        Field(max_length=MAX_LIST, description="Seats, or `gm`, for a whisper. The GM reads every whisper."),
    ] = None


@action("say")
def say(act: Act, params: Say) -> None:
    """Say something to the table or to some of it, as yourself or in character."""
    text = params.text.strip()
    hearers = None if params.to is None else _seats(act, params.to)
    if whisper := _WHISPER.fullmatch(text):
        hearers, text = (_seats(act, (GM,)), whisper["rest"]) if whisper["to_gm"] else _addressed(act, whisper["rest"])
    elif slip := _OTHER_COMMAND.match(text):
        raise Malformed(
            f"“{excerpt(slip[0])}” looks like a whisper, so nothing was sent. Write /w, a name and the words."
        )
    if not text:
        raise Malformed("There is nothing to say.")
    speaker = act.own(Figure, params.character).public_name if params.character else act.actor.name
    speech = Speech(speaker=speaker, words=text, in_character=bool(params.character))
    if hearers is None:
        act.announce(speech, to=EVERYONE)
    else:
        players = dict.fromkeys(seat.seat for seat in (act.actor, *hearers) if not seat.is_gm)
        act.announce(speech.model_copy(update={"to": listed(seat.name for seat in hearers)}), to=tuple(players))


def _seats(act: Act, ids: tuple[str, ...]) -> list[Viewer]:
    if not ids:
        raise Malformed("Choose whom to whisper to. Nothing was sent.")
    if not set(ids) <= {GM, *(seat.seat for seat in act.seats)}:
        raise Missing("One of those seats is not at this table. Nothing was sent.")
    return [seat for seat in act.seats if seat.seat in ids or (seat.is_gm and GM in ids)]


def _addressed(act: Act, line: str) -> tuple[list[Viewer], str]:
    """Whom the line starts by naming, and the rest of it. The longest name wins, and a first name will do."""
    names = _names(act)
    words = list(re.finditer(r"\S+", line))[:LONGEST_NAME]
    for last in reversed(words):
        name = _key(line[: last.end()])
        first_named = {seat for full, seats in names.items() if full.startswith(f"{name} ") for seat in seats}
        if seats := names.get(name) or (first_named if name != "the" else None):
            if len(seats) > 1 and name != GM:
                typed = excerpt(line[: last.end()])
                raise Malformed(
                    f"“{typed}” could be more than one player, so nothing was sent. Tap a name in the party."
                )
            return [seat for seat in act.seats if seat in seats], line[last.end() :].strip()
    others = listed((seat.name for seat in act.seats if seat.seat != act.actor.seat), "or")
    unknown = f"Nobody here is called “{excerpt(words[0][0])}”" if words else "That names nobody"
    raise Missing(f"{unknown}, so nothing was sent. You can whisper to {excerpt(others, 200)}.")


def _names(act: Act) -> dict[str, set[Viewer]]:
    names = {GM: {seat for seat in act.seats if seat.is_gm}}
    for seat in act.seats:
        characters = (each.name for each in act.before.all(Figure) if each.is_character and each.owner == seat.seat)
        for name in (seat.name, *characters):
            names.setdefault(_key(name), set()).add(seat)
    return names


def _key(name: str) -> str:
    return " ".join(folded(name).strip("\"'[]@,:").split())
