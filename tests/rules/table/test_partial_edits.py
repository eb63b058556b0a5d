"""An edit changes only the fields that it is sent."""

import pytest

from app.rules.registry import GAMES
from app.rules.table.content import Content
from app.rules.table.editing import patched


def test_an_object_is_merged_a_list_replaced_and_a_null_taken_out():
    whole = {"sheet": {"hp": 4, "armor": 2, "attacks": [1, 2]}, "name": "Ogre"}
    changes = {"sheet": {"armor": None, "attacks": [3]}}
    assert patched(whole, changes) == {"sheet": {"hp": 4, "attacks": [3]}, "name": "Ogre"}


@pytest.mark.parametrize("rules", GAMES)
def test_renaming_any_piece_of_content_leaves_the_rest_of_it(gm):
    creature = gm.do("bestiary.save", sheet={"name": "Ghoul"}).created[0]
    gm.do("encounter.save", fields={"name": "Crypt", "groups": [{"creature": creature, "count": 2, "hidden": True}]})
    gm.do("table.save", fields={"name": "Weather", "text": "1-3 Rain\n4-6 Fog"})
    editable = {each.kind: each for each in gm.seat.campaign.table if isinstance(each, Content) and each.saved_by}
    assert len(editable) >= 3
    for content in editable.values():
        ((part, before),) = content.as_saved().items()
        gm.do("content.edit", content=content.id, **{part: {"name": "Renamed"}})
        after = gm.seat.campaign.table.find(Content, content.id).as_saved()
        assert after == {part: before | {"name": "Renamed"}}


def test_a_weapon_keeps_what_is_not_sent(ann):
    vera = ann.character(weapons=[{"name": "Axe", "dice": "d8"}])
    ann.do("weapon.edit", character=vera, weapon=ann.sees(vera).weapons[0].id, name="Fire axe")
    assert (ann.sees(vera).weapons[0].name, ann.sees(vera).weapons[0].dice) == ("Fire axe", "d8")


def test_saving_a_page_that_has_no_id_starts_one_and_says_how_to_go_on(gm):
    first = gm.do("page.save", title="Plans", text="The bell").result
    gm.do("page.save", title="Plans", text="The bell rings", page=first["page"], revision=first["revision"])
    assert [page.text for page in gm.view.prep.pages] == ["The bell rings"]
