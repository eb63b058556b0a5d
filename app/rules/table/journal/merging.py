"""Two cards turn out to be of one person, place, faction or lead."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import Refusal
from app.rules.core.values import Id
from app.rules.table.books.handouts import DISPLAY, asides_of, reference_to, write_on
from app.rules.table.books.holders import holders_of
from app.rules.table.journal.cards import ForCard, JournalCard, get_card
from app.rules.table.journal.giving import add_to_text, hand_out, reaches, seats_of


class Merge(ForCard):
    into: Annotated[Id, Field(description="The card that stays, with its name.")]


@action("journal.merge", Who.GM)
def merge(act: Act, params: Merge) -> None:
    """Make a card part of another of its kind. Its holders get that one, and nobody reads what they were not told."""
    old, kept = get_card(act, params.card), get_card(act, params.into)
    if old.id == kept.id or old.card_kind != kept.card_kind:
        raise Refusal(f"Choose another {old.card_kind} to merge it into.")
    seats = seats_of(old)
    kept.meetings = tuple(sorted((*kept.meetings, *old.meetings), key=lambda meeting: (meeting.session, meeting.day)))
    if newcomers := [seat for seat in seats if not reaches(seats_of(kept), [seat])]:
        hand_out(act, kept, newcomers, quietly=True)
    if add_to_text(act, kept, old.text, seats):
        kept.face, kept.giver = kept.face or old.face, kept.giver or old.giver
        kept.emblem = kept.emblem or old.emblem
    _pass_on_the_rest(old, kept)
    for aside in asides_of(act, old):
        aside.about = kept.id
    _leave_only_its_name(act, old, kept)
    act.announce("It turns out that", reference_to(old), "is", reference_to(kept), to=holders_of(old))
    act.reveal("They may have seen it.")
    act.created.clear()


def _pass_on_the_rest(old: JournalCard, kept: JournalCard) -> None:
    kept.section = kept.section or old.section
    kept.creature = kept.creature or old.creature
    kept.clock = kept.clock or old.clock
    if old.arrival > kept.arrival:
        kept.arrival, kept.left = old.arrival, old.left


def _leave_only_its_name(act: Act, old: JournalCard, kept: JournalCard) -> None:
    """The log, notes and leads name it by id. Through it they reach the other, and no private note is touched."""
    write_on(act, old, "")
    old.about, old.section, old.arrival = kept.id, None, 0
    old.showings = tuple(each.model_copy(update={"is_quiet": True}) for each in old.showings if each.seat != DISPLAY)
