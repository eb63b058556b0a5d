import pytest


@pytest.fixture
def rules():
    return "stress"


def gear(name, where="", **fields):
    return {"kind": "gear", "fields": {"name": name, **fields}, "where": where}


def test_one_undo_takes_back_all_that_an_import_added_and_updated(party, gm):
    gm.do("gear.save", fields={"name": "Boat hook"})
    before = party.state()
    entry = gm.do("import", content=[gear("boat hook", dice="d8"), gear("Tide table")])
    assert entry.text == "The GM imports content\nAdded: Tide table\nUpdated: boat hook"
    assert len(party.state()) == len(before) + 1
    gm.do("undo", entry=entry.id)
    assert party.state() == before


def test_importing_twice_changes_nothing(party, gm):
    gm.do("import", content=[gear("Boat hook", dice="d8")])
    before = party.state()
    assert gm.do("import", content=[gear("Boat hook", dice="d8")]).created == ()
    assert party.state() == before


def test_one_bad_piece_stops_the_import_and_is_named(party, gm):
    before = party.state()
    assert gm.refused("import", content=[gear("Oar"), gear("Net", "Row 3", slots="x")]).startswith("Row 3: Slots")
    assert "twice" in gm.refused("import", content=[gear("Oar"), gear("OAR")])
    assert "no content of the kind" in gm.refused("import", content=[{"kind": "clock", "fields": {}}])
    assert party.state() == before


def test_players_neither_import_content_nor_hear_of_it(gm, ann):
    assert "only the GM" in ann.refused("import", content=[gear("Oar")])
    assert ann.entry(gm.do("import", content=[gear("Oar")]).id) is None
