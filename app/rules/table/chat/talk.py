"""Table talk, whispers and lines in character, beside the rolls."""

import re
from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import ANY_GM, ANY_PLAYER, EVERYONE, Viewer
from app.rules.core.errors import Malformed, Missing, Refusal
from app.rules.core.events import Speech
from app.rules.core.matching import folded
from app.rules.core.values import MAX_LIST, Id, Paragraph, Value
from app.rules.core.words import excerpt, listed
from app.rules.table.figures import Figure
from app.rules.table.journal.cards import JournalCard
from app.rules.table.journal.names import card_called

GM = "gm"  # as a seat, any GM's
LONGEST_NAME = 8  # words

_WHISPERS = "w|whisper|t|tell|msg|pm|dm"
_COMMAND = re.compile(rf"[/\\](?:(?P<gm>gm)|(?P<reply>r|reply)|{_WHISPERS})(?![\w/])[\s:,]*", re.IGNORECASE)
# Any slash that begins a line before a word, and our own commands wherever they stand.
_STRAY_COMMAND = re.compile(
    rf"^[ \t]*[/\uff0f]+ *[^\W\d]\S*|(?<!\S)[/\\]+(?:gm|reply|{_WHISPERS})(?!\S)", re.IGNORECASE | re.MULTILINE
)
_ROLL = re.compile(r"\d*d(\d+|%|f)\b", re.IGNORECASE)
_AND = re.compile(r"(?:and|&) +", re.IGNORECASE)
# In “/w Ann, Bo stole it”, Bo must not hear it. So the last name is a hearer only before words that address them.
_SAID_TO_THEM = re.compile(r"(?:hi|hello|hey|psst|please|thanks|you|your|we)\b", re.IGNORECASE)


class Say(Value):
    text: Annotated[Paragraph, Field(description="`/w Ann …`, `/gm …` and `/r …` make it a whisper.")]
    character: Id | None = None  # a character, a foe or, for the GM, a journal card to speak as
    to: Annotated[
        tuple[Id, ...] | None,
        Field(max_length=MAX_LIST, description="Seats, or `gm`, for a whisper. The GM reads every whisper."),
    ] = None


@action("say")
def say(act: Act, params: Say) -> None:
    """Say something to the table or to some of it, as yourself or in character."""
    text = params.text.strip()
    hearers = None if params.to is None else _seats(act, params.to)
    if command := _COMMAND.match(text):
        hearers, text = _obey(act, command, text[command.end() :])
    if stray := _STRAY_COMMAND.search(text):
        raise Malformed(
            f"“{excerpt(stray[0])}” looks like a command, so nothing was sent. "
            "A whisper begins with /w and a name, /gm, or /r to reply."
        )
    if not text:
        raise Malformed("There is nothing to say.")
    speaker, card = _speaker(act, params.character)
    if card and card.id == params.character and hearers is None and not card.visible_to(ANY_PLAYER):
        hearers = [seat for seat in act.seats if not seat.is_gm and card.visible_to(seat)] or [act.actor]
    speech = Speech(speaker=speaker, words=text, in_character=bool(params.character))
    # One who got the card later, under another name, would learn whose words these were.
    if card and all(map(card.visible_to, hearers or [ANY_PLAYER])):
        speech = speech.model_copy(update={"card": card.id})
    if hearers is None:
        act.announce(speech, to=EVERYONE)
    else:
        players = dict.fromkeys(seat.seat for seat in (act.actor, *hearers) if not seat.is_gm)
        names = listed(seat.name_in_a_sentence for seat in hearers)
        act.announce(speech.model_copy(update={"to": names}), to=tuple(players))


def _speaker(act: Act, speaker_id: str | None) -> tuple[str, JournalCard | None]:
    """A name, and the card that has it."""
    if speaker_id is None:
        return act.actor.name, None
    if act.actor.is_gm and act.before.find(JournalCard, speaker_id):
        card = act.get(JournalCard, speaker_id)
        return card.title, card
    name = act.own(Figure, speaker_id).public_name
    return name, card_called(act.before, ANY_GM, "person", name)


def _obey(act: Act, command: re.Match[str], rest: str) -> tuple[list[Viewer], str]:
    """Who is to hear, and what."""
    if command["gm"]:
        return _seats(act, (GM,)), rest
    if not command["reply"]:
        return _addressed(act, rest)
    if _ROLL.match(rest):
        raise Malformed("Here /r replies to a whisper, so nothing was sent. Roll dice in the dice box.")
    senders = _seats(act, whisperers) if (whisperers := act.whisperers()) else []
    if len(senders) != 1:
        who = f"{listed(seat.name for seat in senders)} have each" if senders else "Nobody has lately"
        raise Refusal(f"{who} whispered to you, so nothing was sent. Write /w, a name and the words.")
    return senders, rest


def _seats(act: Act, ids: tuple[str, ...]) -> list[Viewer]:
    if not ids:
        raise Malformed("Choose whom to whisper to. Nothing was sent.")
    if not set(ids) <= {GM, *(seat.seat for seat in act.seats)}:
        raise Missing("One of those seats is not at this table. Nothing was sent.")
    return [seat for seat in act.seats if seat.seat in ids or (seat.is_gm and GM in ids)]


def _addressed(act: Act, line: str) -> tuple[list[Viewer], str]:
    """Those whom the line starts by naming, as in “Ann, Bo and Cy”, and the rest of it."""
    seats, name = _first_named(act, line)
    if not seats:
        others = listed((seat.name_in_a_sentence for seat in act.seats if seat.seat != act.actor.seat), "or")
        unknown = f"Nobody here is called “{excerpt(line.split()[0])}”" if line else "That names nobody"
        raise Missing(f"{unknown}, so nothing was sent. You can whisper to {excerpt(others, 200)}.")
    rest = line.removeprefix(name).strip()
    while (joiner := _AND.match(rest)) or name.endswith(","):
        following = rest[joiner.end() :] if joiner else rest
        more, name = _first_named(act, following)
        words = following.removeprefix(name).strip()
        if not (more and words):
            break
        if not (name.endswith((",", ":")) or _AND.match(words) or _SAID_TO_THEM.match(words)):
            raise Malformed(
                f"“{excerpt(name)}” could be a hearer or the first word, so nothing was sent. "
                "Put a colon after the last of those who are to hear."
            )
        seats |= more
        rest = words
    return [seat for seat in act.seats if seat in seats], rest


def _first_named(act: Act, line: str) -> tuple[set[Viewer], str]:
    """Whom the line starts by naming, and that name as it was typed. The longest wins, and a first name will do."""
    names = _names(act)
    words = list(re.finditer(r"[^\s,]+,?", line))[:LONGEST_NAME]
    for last in reversed(words):
        typed = line[: last.end()]
        name = _key(typed)
        first_named = {seat for full, seats in names.items() if full.startswith(f"{name} ") for seat in seats}
        if seats := names.get(name) or (first_named if name != "the" else None):
            if len(seats) > 1 and name != GM:
                raise Malformed(
                    f"“{excerpt(typed)}” could be more than one player, so nothing was sent. Tap a name in the party."
                )
            return seats, typed
    return set(), ""


def _names(act: Act) -> dict[str, set[Viewer]]:
    names = {GM: {seat for seat in act.seats if seat.is_gm}}
    for seat in act.seats:
        characters = (each.name for each in act.before.all(Figure) if each.is_character and each.owner == seat.seat)
        for name in (seat.name, *characters):
            names.setdefault(_key(name), set()).add(seat)
    return names


def _key(name: str) -> str:
    return " ".join(folded(name).strip("\"'[]@,:").split())
