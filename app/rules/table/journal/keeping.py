"""Looking after a card. It is shown to more players and withdrawn as any handout is."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.audience import GM_ONLY
from app.rules.core.errors import Forbidden, Refusal
from app.rules.core.values import Count, Name, Prose, Whole
from app.rules.table.books.handouts import reference_to, remove_handout, write_on
from app.rules.table.books.holders import holders_of
from app.rules.table.books.writing import revision_of
from app.rules.table.counters.actions import create_counter
from app.rules.table.counters.counter import Counter
from app.rules.table.journal.cards import CardKind, ForCard, JournalCard, get_card, open_name, openly
from app.rules.table.journal.introducing import Ties
from app.rules.table.journal.names import card_called
from app.rules.text.merging import Rewriting

_THE_GMS_SIDE = {"section", "creature"}


class EditCard(Ties, ForCard):
    name: Name | None = None
    text: Prose | None = None
    kind: CardKind | None = None
    revision: Annotated[Whole | None, Field(description="Of the text that the writer started from.")] = None
    keep_both: Annotated[bool, Field(description="If it has changed since, keep what either version has.")] = False


@action("journal.edit")
def edit_card(act: Act, params: EditCard) -> None:
    """Change what is sent of a card, for all who hold it. A null takes a face or a tie away."""
    card = _own(act, params.card)
    sent = params.model_fields_set - {"card", "revision", "keep_both"}
    if not act.actor.is_gm and not sent <= {"name", "text", "giver"}:
        raise Forbidden("Only the GM can change that.")
    params.check(act)
    if params.name:
        card.title = open_name(act, params.name)
    if params.text is not None:
        written = Rewriting(text=openly(act, params.text), revision=params.revision, keep_both=params.keep_both)
        write_on(act, card, written.over(card.text, revision_of(card.text)))
    if params.kind not in (None, card.card_kind):
        card.card_kind, card.done, card.arrival = params.kind, False, 0
    if sent & {"name", "kind"}:
        _refuse_a_namesake(act, card)
    for tie in sent & Ties.model_fields.keys():
        setattr(card, tie, getattr(params, tie))
    readers = GM_ONLY if sent <= _THE_GMS_SIDE else holders_of(card)
    act.announce(f"{act.actor.name} changes the card of", reference_to(card), to=readers)


def _refuse_a_namesake(act: Act, card: JournalCard) -> None:
    """Neither would be linked, and nobody could tell which the name adds to."""
    other = card_called(act.before, act.actor, card.card_kind, card.title)
    if other and other.id != card.id:
        advice = "merge this one into it" if act.actor.is_gm else "write a note on that one"
        raise Refusal(f"{other.title} has a card already. If they are the same, {advice}.")


@action("journal.remove")
def remove_card(act: Act, params: ForCard) -> None:
    """Take a card out of every journal. A player can remove a lead that they added."""
    card = _own(act, params.card)
    act.announce(f"{act.actor.name} removes from the journal: {card.title}", to=GM_ONLY)
    act.announce(f"{act.actor.name} removes {card.noun} from the journal", to=holders_of(card))
    remove_handout(act, card)


def _own(act: Act, card_id: str) -> JournalCard:
    card = get_card(act, card_id)
    if not card.may_be_edited_by(act.actor):
        raise Forbidden("That card is not yours. You can write a note on it.")
    return card


class Tick(ForCard):
    done: bool = True


@action("journal.tick")
def tick(act: Act, params: Tick) -> None:
    """Tick a lead as done, or open it again. Anyone who holds it may."""
    lead = get_card(act, params.card)
    if lead.card_kind != "lead":
        raise Refusal(f"{lead.title} is not a lead.")
    if lead.done == params.done:
        raise Refusal(f"{lead.title} is {'ticked' if lead.done else 'open'} already.")
    lead.done = params.done
    deed = "ticks off" if lead.done else "reopens"
    act.announce(f"{act.actor.name} {deed}", reference_to(lead), to=holders_of(lead))


class NewClock(ForCard):
    name: Annotated[Name | None, Field(description="What it counts towards. Without it, the faction's name.")] = None
    max: Annotated[Count, Field(ge=1)] = 6


@action("journal.clock", Who.GM)
def give_a_clock(act: Act, params: NewClock) -> None:
    """Give a faction a clock. It is a counter of the table, and secret until `counter.edit` shows it."""
    faction = get_card(act, params.card)
    if faction.card_kind != "faction":
        raise Refusal(f"{faction.title} is not a faction.")
    if act.find(Counter, faction.clock):
        raise Refusal(f"{faction.title} has a clock already.")
    create_counter(act, {"name": params.name or faction.title, "max": params.max, "style": "ring", "hidden": True})
    faction.clock = act.created[-1]
