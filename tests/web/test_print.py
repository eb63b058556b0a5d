import pytest


@pytest.fixture
def printed(client, gm):
    def get(person, what=""):
        campaign = gm.seat.campaign.id
        return client.get(f"/c/{campaign}/print?what={what}", headers={"Cookie": f"seat-{campaign}={person.token}"})

    return get


@pytest.mark.parametrize("rules", ["luck", "stress", "burn"])
def test_a_player_gets_their_own_sheet_and_nobody_else_gets_its_notes(printed, gm, ann, bob):
    (vera,) = ann.do("character.random").created[:1]
    ann.do("notes.save", character=vera, text="I <b>stole</b> the bell")
    note = "I &lt;b&gt;stole&lt;/b&gt; the bell"
    assert [note in printed(person, vera).text for person in (ann, gm, bob)] == [True, True, False]
    assert note in printed(ann).text
    assert note not in printed(bob, "party").text + printed(ann, "blank").text


def test_a_foe_has_no_sheet_to_print(printed, gm, ann):
    assert printed(ann, gm.foe()).status_code == 404


@pytest.mark.parametrize("rules", ["burn"])
def test_a_card_is_printed_only_for_those_who_may_read_it(printed, gm, ann, bob):
    vera = ann.character()
    gm.do("card.deal", character=vera, card={"name": "Black Spot"})
    gm.do("card.save", fields={"name": "The Traitor", "stock": "secret"})
    assert "Black Spot" in printed(ann, f"cards-{vera}").text
    assert "The Traitor" in printed(gm, "cards").text
    assert "The Traitor" not in printed(ann, "cards").text
    assert "Black Spot" not in printed(bob, vera).text
    assert [printed(bob, what).status_code for what in (f"cards-{vera}", "levels")] == [404, 404]


@pytest.mark.parametrize("rules", ["stress"])
def test_the_print_says_that_a_full_pack_is_why_hp_is_0(printed, gm):
    page = printed(gm, gm.character(hp=4, items=[{"name": "Brick"}] * 10)).text
    assert "<h3>HP</h3><b>0</b>" in page
    assert "Inventory full: HP is 0" in page
