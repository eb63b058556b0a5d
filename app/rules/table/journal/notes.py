"""What people write on a card: for all who hold it, or for themselves alone."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.audience import GM_ONLY, both
from app.rules.core.errors import Forbidden, Malformed, Missing, Refusal
from app.rules.core.values import Id, Paragraph, Value
from app.rules.table.books.handouts import reference_to
from app.rules.table.books.holders import holders_of
from app.rules.table.journal.cards import ForCard, JournalCard, JournalNote, openly

MOST_NOTES = 1_000  # of each seat, so that nobody can count the private notes of others
MOST_ON_A_CARD = 20  # the same


class WriteNote(ForCard):
    text: Paragraph
    private: Annotated[bool | None, Field(description="Only its writer reads it, and not even the GM.")] = None
    note: Annotated[Id | None, Field(description="One of your own, to rewrite. Without it, a new one.")] = None


@action("journal.note")
def write_note(act: Act, params: WriteNote) -> None:
    """Write a note on a card. A new one is shared with all who hold the card now, unless it is `private`."""
    card = _held_card(act, params.card)
    note = act.own(JournalNote, _readable_note(act, params.note).id) if params.note else _new_note(act, card)
    if note.card != card.id:
        raise Missing("That note is not on that card.")
    if note.private or not params.note:
        note.shared_with = holders_of(card)
    note.private = note.private if params.private is None else params.private
    note.text = params.text.strip() if note.private else openly(act, params.text)
    if not note.text:
        raise Malformed("There is nothing in that note for others to read." if params.text else "The note is empty.")
    _tell_of(act, note, card, "writes")


class ForNote(Value):
    note: Id


@action("journal.remove_note")
def remove_note(act: Act, params: ForNote) -> None:
    """Delete a note of your own. The GM can delete any that is shared."""
    note = _readable_note(act, params.note)
    if not (act.actor.is_gm or note.belongs_to(act.actor)):
        raise Forbidden("That note is not yours.")
    _tell_of(act, note, _held_card(act, note.card), "deletes")
    act.remove(note)


def _held_card(act: Act, card_id: str) -> JournalCard:
    """Not by `act.get`: an entry that stood in the way of an undo would tell the GM what a private note is on."""
    card = act.before.find(JournalCard, card_id)
    if card is None or not card.visible_to(act.actor):
        raise Missing("That journal card is not at this table.")
    return card


def _readable_note(act: Act, note_id: str) -> JournalNote:
    note = act.get(JournalNote, note_id)
    card = act.before.find(JournalCard, note.card)
    if card is None or not card.visible_to(act.actor):
        raise Missing("That journal note is not at this table.")
    return note


def _new_note(act: Act, card: JournalCard) -> JournalNote:
    """Notes on a card that has gone are kept for an undo, and take no room."""
    own = [note for note in act.before.all(JournalNote) if note.author == act.actor.seat]
    cards = [it for note in own if (it := act.before.find(JournalCard, note.card)) and it.visible_to(act.actor)]
    if len(cards) >= MOST_NOTES or sum(each.id == card.id for each in cards) >= MOST_ON_A_CARD:
        raise Refusal(f"You can have {MOST_ON_A_CARD} notes on a card, and {MOST_NOTES:,} in all. Add to an older one.")
    return act.add(JournalNote(id=act.new_id(), card=card.id, author=act.actor.seat, text=""))


def _tell_of(act: Act, note: JournalNote, card: JournalCard, verb: str) -> None:
    """The GM reads every line of the log, so a private note's names no card. No line has a note's words."""
    if note.private:
        act.announce(f"{act.actor.name} {verb} a private note", to=GM_ONLY if act.actor.is_gm else (act.actor.seat,))
    else:
        readers = both(note.shared_with, holders_of(card))
        act.announce(f"{act.actor.name} {verb} a note on", reference_to(card), to=readers)
