"""What the GM has tied to some words follows them into another section."""

import pytest

from app.rules.table.journal.cards import JournalCard
from app.rules.table.maps.documents import Party, Pin
from tests.books.reading import bring, buttons_of, edit, room
from tests.maps.mapping import new_map, pin

CRYPT = """# Crypt

## Rooms

### 1. Gate

A bowl holds 35 gp and dust.

### 2. Hall

An urn holds 35 gp, all bent.

**Niche.** Here lie 35 gp in a sock.

### 3. Well

It echoes like the big room.
"""


@pytest.fixture
def book(gm):
    return bring(gm, CRYPT).book


def take(gm, title, nth):
    gm.do("treasure.take", **buttons_of(room(gm, title))[nth].treasure.model_dump())


def taken(gm, title):
    return [each.is_taken for each in buttons_of(room(gm, title))]


def test_taken_treasure_follows_a_join_a_split_and_their_undoing(gm, book):
    take(gm, "2. Hall", 1)
    joining = gm.do("section.join", section=room(gm, "2. Hall").section)
    assert taken(gm, "1. Gate") == [False, False, True]
    gm.do("undo", entry=joining.id)
    assert (taken(gm, "1. Gate"), taken(gm, "2. Hall")) == ([False], [False, True])
    gm.do("section.split", section=room(gm, "2. Hall").section, part=1)
    assert (taken(gm, "2. Hall"), taken(gm, "Niche")) == ([False], [True])


def test_taken_treasure_is_not_mistaken_for_its_like_that_is_written_in_above_it(gm, book):
    take(gm, "1. Gate", 0)
    edit(gm, room(gm, "1. Gate"), "A bowl", "A boot holds 35 gp.\n\nA bowl")
    assert taken(gm, "1. Gate") == [False, True]
    edit(gm, room(gm, "1. Gate"), "and dust", "and ash")
    assert taken(gm, "1. Gate") == [False, True]


def test_taken_treasure_follows_a_new_version_into_another_room(gm, book):
    take(gm, "2. Hall", 0)
    urn = "An urn holds 35 gp, all bent.\n\n"
    bring(gm, CRYPT.replace(urn, "").replace("It echoes", f"{urn}It echoes"), book=book)
    assert (taken(gm, "2. Hall"), taken(gm, "3. Well")) == ([False], [True])


def test_taken_treasure_stays_taken_when_a_new_version_corrects_its_worth(gm, book):
    take(gm, "2. Hall", 0)
    bring(gm, CRYPT.replace("35 gp, all", "350 gp, all"), book=book)
    assert taken(gm, "2. Hall") == [True, False]


def test_a_joined_room_keeps_its_pin_its_number_its_card_its_tick_and_the_links_to_it(party, book):
    gm = party.gm
    gate, hall = room(gm, "1. Gate").section, room(gm, "2. Hall").section
    its_pin = pin(gm, new_map(gm, shown=True), section=hall)
    gm.do("map.enter", pin=its_pin)
    card = gm.do("journal.add", kind="person", name="The ghost", section=hall).result["card"]
    gm.do("page.show", section=hall, block=1)
    gm.do("button.set", section=room(gm, "3. Well").section, words="big room", leads_to=hall)
    gm.do("section.join", section=hall)

    table = gm.seat.campaign.table
    assert {table.find(Pin, its_pin).section, table.one(Party).section, table.find(JournalCard, card).section} == {gate}
    assert [each.label for each in party.ann.view.maps[0].pins] == ["2"]
    assert buttons_of(room(gm, "3. Well"))[0].leads_to.section == gate
    assert room(gm, "1. Gate").visited
    assert [each.is_outdated for each in room(gm, "1. Gate").copies] == [False]
