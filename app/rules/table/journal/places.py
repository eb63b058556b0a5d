"""Where the party is."""

from app.rules.core.act import Act
from app.rules.core.action import Who, action
from app.rules.core.errors import Refusal
from app.rules.core.words import excerpt
from app.rules.table.books.handouts import PLAYERS, reference_to
from app.rules.table.journal.cards import ForCard, JournalCard, get_card, has_room, last_place, new_card
from app.rules.table.journal.giving import hand_out
from app.rules.table.journal.names import card_called


def move_the_party(act: Act, place: JournalCard) -> None:
    last = last_place(act.before.all(JournalCard))
    if last is None or last.id != place.id:
        place.arrival = last.arrival + 1 if last else 1
    place.left = False


def come_to(act: Act, name: str, on_map: str, section: str | None = None) -> None:
    """For a pin or a map. A full journal never keeps the party out of a room."""
    cards = act.before.all(JournalCard)
    made_for_it = (card.about or card.id for card in cards if card.on_map == on_map and card.card_kind == "place")
    known = act.before.find(JournalCard, next(made_for_it, None)) or card_called(act.before, act.actor, "place", name)
    if known and known is last_place(cards) and not known.left:
        return
    if not (known or has_room(act)):
        leave_for_somewhere_nameless(act)
        return
    place = act.get(JournalCard, known.id) if known else new_card(act, "place", excerpt(name, 80))
    place.on_map = place.on_map or on_map
    place.section = place.section or section
    hand_out(act, place, [PLAYERS], quietly=True)
    move_the_party(act, place)


def leave_for_somewhere_nameless(act: Act) -> None:
    if last := last_place(act.before.all(JournalCard)):
        act.get(JournalCard, last.id).left = True


@action("journal.arrive", Who.GM)
def arrive(act: Act, params: ForCard) -> None:
    """Say that the party is now at a place. Every player gets its card."""
    place = get_card(act, params.card)
    if place.card_kind != "place":
        raise Refusal(f"{place.title} is not a place.")
    hand_out(act, place, [PLAYERS], quietly=True)
    move_the_party(act, place)
    act.announce("The party comes to", reference_to(place))
