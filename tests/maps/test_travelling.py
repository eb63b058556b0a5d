"""Maps in exports, packs and new versions of their book."""

import pytest
from PIL import Image

from app.exchange.packs import export_pack
from app.play.campaigns.adventure import open_adventure
from tests.books.reading import ask, bring, png, room, zipped
from tests.exchange.moving import exported, imported
from tests.maps.mapping import EAST, KEY, WEST, new_map, opened, pin, saved


def mill(key=KEY, colour="teal"):
    return zipped({"mill.md": f"# Mill\n\n![](plan.png)\n\n{key}", "plan.png": png((200, 100), colour)})


def picture_in(gm):
    return next(picture for page in gm.view.prep.pages for picture in page.pictures)


@pytest.fixture
def plan(gm):
    """A book's map with a pin for each room, and stairs to a map that was uploaded."""
    bring(gm, mill(), "mill.zip")
    plan = gm.do("map.add", picture=picture_in(gm)).result["map"]
    for each in ask(gm, "rooms", map=plan).rooms:
        pin(gm, plan, section=each.section, points=WEST)
    pin(gm, plan, leads_to=new_map(gm, saved(Image.new("RGB", (90, 60), "red"), "JPEG"), "Cellar"))
    gm.do("map.blot", map=plan, points=EAST)
    return plan


def play(gm, plan):
    gm.do("map.show", map=plan)
    gm.do("map.enter", pin=gm.view.maps[0].pins[0].id, true_name=True)


def test_an_export_holds_maps_as_they_stand(party, gm, ann, plan, visit):
    play(gm, plan)
    twin = imported(party, exported(gm))
    assert (twin.gm.view.maps, twin.ann.view.maps) == (gm.view.maps, ann.view.maps)
    for each in gm.view.maps:
        assert visit(twin.gm, f"maps/{each.id}/picture").content == visit(gm, f"maps/{each.id}/picture").content


def test_a_pack_holds_pins_and_blots_and_nothing_of_play(new_party, gm, plan, visit):
    play(gm, plan)
    pack = export_pack(gm.campaigns, gm.seat, with_starter=False).data
    other = new_party().gm
    bring(other, pack, "mill.json")
    theirs, cellar = other.view.maps
    assert [(it.label, it.points) for it in theirs.pins] == [(it.label, it.points) for it in gm.view.maps[0].pins]
    assert (theirs.pins[1].section, theirs.pins[3].leads_to) == (room(other, "2. Hall").section, cellar.id)
    assert (len(theirs.blots), theirs.shown, theirs.revealed, theirs.party) == (1, False, None, None)
    assert not any(it.visited or it.shown or it.public_name for it in theirs.pins)
    assert opened(visit(other, f"maps/{cellar.id}/picture")).size == (90, 60)
    for person in (gm, other):
        assert not bring(person, pack, "mill.json").changes_anything


def test_pins_keep_their_rooms_in_a_new_version_and_one_whose_room_is_gone_says_so(gm, plan):
    key = "## 2. Great hall\n\nDamp.\n\n## 1. Gate\n\nRusty."
    bring(gm, mill(key), "mill.zip", book=gm.view.maps[0].book)
    pins = gm.view.maps[0].pins[:3]
    assert [(it.label, it.room_is_gone) for it in pins] == [
        ("1. Gate", False),
        ("2. Great hall", False),
        ("7. Mimic's lair", True),
    ]
    assert gm.do("map.enter", pin=pins[2].id).text.startswith("The party enters 7. Mimic's lair")


def test_a_new_drawing_is_kept_from_players_and_goes_under_the_fog_only_if_the_gm_chooses(gm, ann, plan):
    old = gm.view.maps[0]
    report = bring(gm, mill(colour="red"), "mill.zip", book=old.book)
    assert ([it.id for it in report.kept], gm.view.maps[0].picture) == ([plan], old.picture)
    gm.do("page.show", picture=picture_in(gm))
    assert picture_in(gm) not in ann.view.model_dump_json()
    gm.do("page.hide", page=ann.view.prep.pages[0].id)
    bring(gm, mill(colour="blue"), "mill.zip", book=old.book, replace=(plan,))
    assert (gm.view.maps[0].picture, gm.view.maps[0].pins) == (picture_in(gm), old.pins)


def test_a_books_maps_go_with_it_and_come_back_with_an_undo(party, gm, ann, plan):
    play(gm, plan)
    pin(gm, gm.view.maps[1].id, leads_to=plan, section=room(gm, "2. Hall").section)
    before = party.state()
    entry = gm.do("book.remove", book=gm.view.maps[0].book)
    (cellar,) = gm.view.maps
    assert ([(it.room_is_gone, it.leads_to) for it in cellar.pins], ann.view.maps) == ([(True, None)], ())
    gm.do("undo", entry=entry.id)
    assert party.state() == before


@pytest.mark.parametrize(("rules", "preset"), [("luck", None), ("stress", None), ("burn", None), ("stress", "cairn")])
def test_each_of_our_adventures_opens_with_every_room_pinned(gm):
    open_adventure(gm.campaigns, gm.seat)
    open_adventure(gm.campaigns, gm.seat)
    (ours,) = gm.view.maps
    assert ours.picture == picture_in(gm)
    assert all(it.section and it.points for it in ours.pins)
    assert ask(gm, "rooms", map=ours.id).rooms == ()
