"""Giving players a card, or adding to one that they hold."""

from typing import Annotated

from pydantic import Field

from app.rules.core.act import Act
from app.rules.core.action import action
from app.rules.core.errors import Forbidden, Refusal
from app.rules.core.values import MAX_LIST, Id, Name, Prose, Value
from app.rules.table.books.documents import Section
from app.rules.table.books.handouts import PLAYERS, reference_to
from app.rules.table.books.holders import audience_of, named_seats, whom
from app.rules.table.books.showing import clear_the_display
from app.rules.table.books.stand_ins import stand_ins
from app.rules.table.emblems.catalogue import EmblemName
from app.rules.table.journal.cards import CardKind, JournalCard, new_card, open_name, openly
from app.rules.table.journal.giving import add_to_text, hand_out
from app.rules.table.journal.names import card_called
from app.rules.table.journal.places import move_the_party
from app.rules.table.prep.bestiary import Creature
from app.rules.table.sheets.portraits import PictureId


class Ties(Value):
    face: Annotated[PictureId | None, Field(description="One of the campaign's pictures.")] = None
    section: Annotated[Id | None, Field(description="The GM's own, which players never learn of.")] = None
    creature: Annotated[Id | None, Field(description="In the bestiary, for when it comes to blows.")] = None
    giver: Annotated[Id | None, Field(description="Of a lead, the card of whoever it came from.")] = None

    def check(self, act: Act) -> None:
        if not act.actor.is_gm and (self.face or self.section or self.creature):
            raise Forbidden("Only the GM can give a card a picture, a section or a foe.")
        if self.face in stand_ins(act.before):
            raise Refusal("That picture is a map, so players get it only under its fog.")
        for kind, tied in ((Section, self.section), (Creature, self.creature), (JournalCard, self.giver)):
            if tied:
                act.get(kind, tied)


class Introduce(Ties):
    kind: CardKind
    name: Annotated[Name, Field(description="As the players know it.")]
    text: Prose = ""
    to: Annotated[tuple[Id, ...] | None, Field(max_length=MAX_LIST, description="Seats, or else every player.")] = None
    here: Annotated[bool, Field(description="Of a place: the party is there now.")] = False
    emblem: Annotated[EmblemName | None, Field(description="For a card that has none chosen yet.")] = None


@action("journal.add")
def introduce(act: Act, params: Introduce) -> None:
    """Give players a card, or add to the one that has this kind and name. A player can add a lead."""
    if not act.actor.is_gm and (params.kind != "lead" or params.to is not None):
        raise Forbidden("A player can add a lead for the whole table. Only the GM adds other cards.")
    if not act.actor.is_gm and params.emblem:
        raise Forbidden("Only the GM can choose a card’s emblem.")
    is_an_arrival = params.here and params.kind == "place"
    if is_an_arrival and params.to is not None:
        raise Refusal("If the party is there, everyone gets the card.")
    params.check(act)
    seats = [PLAYERS] if params.to is None else named_seats(act, params.to)
    card = _old_or_new(act, params.kind, open_name(act, params.name))
    if params.kind == "person" and PLAYERS in seats:
        clear_the_display(act)  # or it would keep the last handout while every phone shows the newcomer
    hand_out(act, card, seats, quietly=not act.actor.is_gm)
    _tell(act, card, params, seats)
    card.section = card.section or params.section
    card.creature = params.creature or card.creature
    if is_an_arrival:
        move_the_party(act, card)
    _announce(act, card, seats, is_an_arrival=is_an_arrival)
    act.created = [card.id] if card.id in act.created else []
    act.report(card=card.id)


def _old_or_new(act: Act, kind: CardKind, name: str) -> JournalCard:
    namesake = card_called(act.before, act.actor, kind, name)
    if namesake and not act.actor.is_gm:
        raise Refusal(f"“{namesake.title}” is open already. You can write a note on it.")
    return act.get(JournalCard, namesake.id) if namesake else new_card(act, kind, name)


def _tell(act: Act, card: JournalCard, params: Introduce, seats: list[str]) -> None:
    text = openly(act, params.text)
    if PLAYERS in seats or card.id in act.created:  # or those who hold it already would see what another was shown
        card.emblem = card.emblem or params.emblem
    if PLAYERS in seats:
        card.face = params.face or card.face
    elif params.face not in (None, card.face):
        text += f"\n\n![](picture:{params.face})"
    if add_to_text(act, card, text, seats):
        card.giver = params.giver or card.giver


def _announce(act: Act, card: JournalCard, seats: list[str], *, is_an_arrival: bool) -> None:
    """The words do not say whether the card is new, since another player may have had it in secret."""
    if not act.actor.is_gm:
        act.announce(f"{act.actor.name} adds to the leads:", reference_to(card))
        return
    deeds = {
        "person": "The GM introduces",
        "place": "The party comes to" if is_an_arrival else "The GM tells of",
        "faction": "The GM tells of",
        "lead": "The GM adds to the leads:",
    }
    hearers = () if PLAYERS in seats else (f"(to {whom(act, seats)})",)
    act.announce(deeds[card.card_kind], reference_to(card), *hearers, to=audience_of(seats))
    act.reveal("They may have seen it.")
