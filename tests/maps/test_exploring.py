"""Pins, the party, and what each seat is told."""

from math import cos, sin, tau

import pytest

from app.exchange.maps.uploads import upload_map
from app.play.campaigns.bookmarks import save_bookmark
from app.rules.table.books.playing import Bookmark
from app.rules.table.maps.documents import Stroke
from tests.books.reading import all_known_to, ask, bring, on_display, png, room, write
from tests.maps.mapping import EAST, KEY, WEST, WHOLE, box, new_map, pin


@pytest.fixture
def cave(gm):
    write(gm, KEY)
    return new_map(gm, shown=True)


@pytest.fixture
def lair(gm, cave):
    return pin(gm, cave, section=room(gm, "7. Mimic's lair").section, points=WEST)


def test_a_new_map_is_the_gms_alone_and_is_shown_without_its_name_or_pins(gm, ann):
    cave = new_map(gm)
    pin(gm, cave, label="7. Mimic's lair")
    assert (ann.view.maps, ann.log()) == ((), [])
    shown = gm.entry(gm.do("map.show", map=cave).id)
    assert [line.secret for line in (shown.headline, *shown.lines)] == [False, True]
    for view in (ann.view, on_display(gm)):
        assert [(it.name, it.pins, it.party, it.revealed) for it in view.maps] == [("The map", (), None, None)]
    assert "imic" not in all_known_to(ann)
    gm.do("map.show", map=cave, name="A cave")
    assert ann.view.maps[0].name == "A cave"
    gm.do("map.hide", map=cave)
    assert ann.view.maps == ()


def test_players_get_a_name_that_the_gm_typed(gm, ann):
    cave = upload_map(gm.campaigns, gm.seat, png((20, 10)), {"name": "Cave", "secret_name": "mimic"}).result["map"]
    assert ann.entry(gm.do("map.show", map=cave).id).text == "The GM shows a map: Cave"
    for change, theirs in (({"name": "Grotto"}, "Grotto"), ({"public_name": ""}, "The map")):
        gm.do("map.edit", map=cave, **change)
        assert (gm.view.maps[0].name, ann.view.maps[0].name) == ("Grotto", theirs)


def test_circles_give_pins_a_shape_that_stops_short_of_the_next_and_reveal_where_the_party_has_been(gm, ann):
    barrow = new_map(gm, shown=True)
    gate, _ = (pin(gm, barrow, x=x) for x in (0.3, 0.4))
    drawn = pin(gm, barrow, x=0.9, points=EAST)
    gm.do("map.enter", pin=gate)
    assert ann.view.maps[0].revealed is None
    circles = gm.do("map.circle_rooms", map=barrow, aspect=2)
    assert ann.view.maps[0].revealed == pytest.approx((0.25, 0.4, 0.35, 0.6), abs=0.002)
    assert [len(each.points) == len(EAST) for each in gm.view.maps[0].pins] == [
        each.id == drawn for each in gm.view.maps[0].pins
    ]
    assert "has a shape" in gm.refused("map.circle_rooms", map=barrow)
    gm.do("undo", entry=circles.id)
    assert ann.view.maps[0].revealed is None


def test_entering_is_one_entry_and_one_undo(party, gm, ann, cave, lair):
    before = party.state()
    entry = gm.do("map.enter", map=cave, pin=lair)
    (seen,) = ann.view.maps
    assert (seen.party, seen.pins[0].label) == (lair, "7")
    assert seen.revealed == pytest.approx((0, 0, 0.5, 1), abs=0.002)
    assert (entry.text, entry.players_read) == ("The party enters 7. Mimic's lair", "The party enters area 7")
    assert ann.entry(entry.id).text == "The party enters area 7"
    assert room(gm, "7. Mimic's lair").visited
    assert "imic" not in all_known_to(ann)
    gm.do("undo", entry=entry.id)
    assert party.state() == before


@pytest.mark.parametrize(
    ("label", "told"),
    [("B2: Trap", "B2"), ("Room 12", "12"), ("C. Trap", "C"), ("IV", "IV"), ("Pit", ""), ("A trap", "")],
)
def test_players_get_only_a_labels_number(gm, ann, cave, label, told):
    gm.do("map.enter", pin=pin(gm, cave, label=label))
    assert ann.view.maps[0].pins[0].label == told


def test_the_gm_gives_a_pin_its_true_name_or_another(gm, ann, lair):
    gm.do("pin.show", pin=lair, name="Store room %%a lie%%")
    assert [(it.label, it.visited) for it in ann.view.maps[0].pins] == [("7. Store room", False)]
    assert ann.entry(gm.do("map.enter", pin=lair, true_name=True).id).text == "The party enters 7. Mimic's lair"
    gm.do("pin.hide", pin=lair)
    assert (ann.view.maps[0].pins, ann.view.maps[0].party) == ((), None)


def test_the_gms_place_follows_the_party_until_they_turn_a_page(gm, cave, lair):
    hall = room(gm, "2. Hall")
    save_bookmark(gm.campaigns, gm.seat, Bookmark(page=hall.page, section=hall.section))
    entry = gm.do("map.enter", pin=lair)
    assert ask(gm, "section").section.title == "7. Mimic's lair"
    gm.do("undo", entry=entry.id)
    assert ask(gm, "section").section.title == "2. Hall"
    gm.do("map.enter", pin=lair)
    save_bookmark(gm.campaigns, gm.seat, Bookmark(page=hall.page, section=hall.section))
    assert ask(gm, "section").section.title == "2. Hall"


def test_stairs_take_the_party_to_the_other_map(gm, ann, cave):
    cellar = new_map(gm, name="Cellar")
    down, up = pin(gm, cave, leads_to=cellar), pin(gm, cellar, leads_to=cave, points=EAST)
    gm.do("pin.show", pin=down)
    assert cellar not in all_known_to(ann)
    gm.do("map.enter", pin=down)
    assert [(it.party, it.on_top, bool(it.revealed)) for it in ann.view.maps] == [
        (None, False, False),
        (up, True, True),
    ]
    gm.do("map.enter", pin=up)
    assert [(it.party, it.on_top) for it in ann.view.maps] == [(down, True), (None, False)]


def test_a_room_with_stairs_is_entered_before_they_are_taken(gm, ann, cave, lair):
    cellar = new_map(gm, name="Cellar")
    gm.do("pin.edit", pin=lair, leads_to=cellar)
    gm.do("map.enter", pin=lair)
    assert [it.party for it in ann.view.maps] == [lair]
    assert cellar not in all_known_to(ann)
    assert ann.entry(gm.do("map.enter", pin=lair, onward=True).id).text == "The party goes on to another map"
    assert [it.has_party for it in gm.view.maps] == [False, True]


def test_what_players_cannot_see_leaves_them_no_trace(gm, ann, cave, lair):
    gm.do("map.enter", pin=lair)
    before = all_known_to(ann)
    gm.do("map.blot", map=cave, points=box(0.7, 0.2, 0.8, 0.3))
    gm.do("map.cover", map=cave, points=[[0.7, 0.5], [0.9, 0.6]], brush=[0.1, 0.2])
    gm.do("map.reveal", map=cave, points=box(0.1, 0.1, 0.2, 0.2))
    gm.do("pin.edit", pin=lair, label="7. Renamed")
    gm.do("map.edit", map=cave, name="Renamed", public_name="")
    cellar = new_map(gm)
    for shape in (WEST, EAST):
        assert "until you show the map" in gm.do("map.enter", pin=pin(gm, cellar, points=shape)).text
        assert all_known_to(ann) == before
    gm.do("map.remove", map=cellar)
    assert all_known_to(ann) == before


def test_a_stroke_or_a_pin_is_undone_whatever_was_drawn_since(gm, ann, cave, lair):
    west = gm.do("map.reveal", map=cave, points=WEST)
    moved = gm.do("pin.edit", pin=lair, x=0.1, y=0.1)
    gm.do("map.reveal", map=cave, points=box(0.25, 0, 1, 1))
    gm.do("pin.edit", pin=lair, label="Lair")
    gm.do("undo", entry=west.id)
    gm.do("undo", entry=moved.id)
    assert ann.view.maps[0].revealed == (0.25, 0, 1, 1)
    assert [(it.x, it.label) for it in gm.view.maps[0].pins] == [(0.25, "Lair")]


def test_a_long_outline_is_simplified_and_a_scribble_is_refused(gm, cave):
    circle = [[0.5 + cos(tau * n / 1_500) / 4, 0.5 + sin(tau * n / 1_500) / 4] for n in range(1_500)]
    gm.do("map.reveal", map=cave, points=circle, pin=pin(gm, cave))
    assert 20 < len(gm.view.maps[0].pins[0].points) < 100
    assert gm.view.maps[0].revealed == pytest.approx((0.25, 0.25, 0.75, 0.75), abs=0.002)
    assert "too many corners" in gm.refused("map.reveal", map=cave, points=[[n / 300, n % 2] for n in range(300)])
    for points in ([], [[0, 0], [1, 1]], box(0, 0, 2, 1), circle * 2, "a,b c"):
        assert gm.refused("map.reveal", map=cave, points=points)


def test_a_map_that_is_full_of_strokes_can_start_afresh_and_still_be_entered(gm, cave, lair, monkeypatch):
    monkeypatch.setattr(Stroke, "most", 2)
    for _ in range(3):
        gm.do("map.enter", pin=lair)
    gm.do("map.cover", map=cave, points=WEST)
    assert "at most 2 strokes" in gm.refused("map.reveal", map=cave, points=EAST)
    gm.do("map.cover", map=cave, points=WHOLE)
    gm.do("map.enter", pin=lair)
    assert gm.view.maps[0].revealed


def test_the_rooms_still_to_pin_come_in_order(gm, cave):
    def left():
        return ask(gm, "rooms", map=cave).rooms

    assert [it.number for it in left()] == ["1", "2", "7"]
    pin(gm, cave, page=left()[0].page, label="2")
    assert [it.title for it in left()] == ["1. Gate", "7. Mimic's lair"]


def test_a_book_without_a_map_says_so_and_offers_to_hide_the_one_that_players_see(gm, visit):
    for title in ("Mill", "Tower"):
        bring(gm, f"# {title}\n\n## 1. {title} door\n\nShut.")
    plan = new_map(gm, shown=True)
    pin(gm, plan, section=room(gm, "1. Mill door").section)

    def offers(title):
        page = visit(gm, f"preview/section?section={room(gm, title).section}").text
        return ["data-has-no-map" in page, "Hide that map" in page]

    assert (offers("1. Mill door"), offers("1. Tower door")) == ([False, False], [True, True])
    gm.do("map.hide", map=plan)
    assert offers("1. Tower door") == [True, False]
