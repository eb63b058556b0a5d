"""What the pages ask about a map."""

from tests.books.reading import ask, on_display, room, write
from tests.maps.mapping import KEY, new_map, pin


def test_the_display_has_the_map_or_a_handout_whichever_came_last(gm, ann):
    write(gm, KEY)
    cave = new_map(gm, shown=True)
    gm.do("page.show", section=room(gm, "1. Gate").section)
    assert on_display(gm).prep.on_top
    entered = gm.do("map.enter", pin=pin(gm, cave))
    assert not on_display(gm).prep.on_top
    assert ann.view.prep.on_top
    gm.do("undo", entry=entered.id)
    assert on_display(gm).prep.on_top


def test_a_pin_can_be_given_any_section_and_a_pinned_room_keeps_its_place_in_the_order(gm):
    write(gm, f"{KEY}\n\n## The well\n\nDeep.")
    cave = new_map(gm)
    gate = pin(gm, cave, section=room(gm, "1. Gate").section)
    assert ask(gm, "pin", pin=gate).sections[-1].title == "The well"
    assert [each.number for each in ask(gm, "rooms", map=cave, pinned_too=True).rooms] == ["1", "2", "7"]
