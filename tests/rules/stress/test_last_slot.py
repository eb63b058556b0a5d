"""Filling the last slot drops HP to 0, so nobody else does it to you unasked."""

import pytest


@pytest.fixture
def party(new_party):
    return new_party(preset="cairn")


@pytest.fixture
def marit(ann, gm, hero):
    """With one slot free."""
    marit = hero(player=ann)
    for number in range(9):
        gm.do("item.add", character=marit, fields={"name": f"Brick {number}"})
    return marit


@pytest.fixture
def dov(bob, hero):
    return hero("Dov", player=bob)


def test_a_share_that_would_fill_the_last_slot_waits_in_the_stash_until_it_is_taken(gm, ann, bob, marit, dov):
    gm.do("money.adjust", holder="stash", by=200)
    bob.do("money.share")
    assert (ann.sees(marit).hp, ann.sees(marit).money, ann.sees(dov).money, ann.view.stash.money) == (4, 0, 100, 100)
    assert ann.view.prompts[0].details == {"cost": "Fills the last slot: HP drops to 0", "harmless_with": 2}
    offer = ann.view.prompts[0]
    assert ann.sees(offer.character).cost_of_taking(offer) == "Fills the last slot: HP drops to 0"
    assert ann.sees(offer.character).model_copy(update={"slots_free": 2}).cost_of_taking(offer) == ""
    ann.answer("purse")
    assert (ann.sees(marit).hp, ann.sees(marit).money, ann.view.stash.money) == (0, 100, 0)


def test_the_warning_on_a_share_goes_once_a_slot_has_been_freed(gm, ann, bob, marit, dov, visit):
    gm.do("money.adjust", holder="stash", by=200)
    bob.do("money.share")
    assert "Fills the last slot" in visit(ann).text
    ann.do("item.drop", character=marit, item=ann.sees(marit).items[0].id)
    page = visit(ann).text
    assert "Take it" in page
    assert "Fills the last slot" not in page


def test_a_meal_says_how_many_more_the_pack_holds(gm, ann, hero):
    odo = hero(player=ann)
    for name, uses in (("Figs", 1), ("Figs", 3), ("Bread", 2)):
        gm.do("item.add", character=odo, fields={"name": name, "uses": uses, "supply": "food"})
    assert "eats Figs (5 meals left)" in ann.do("item.eat", character=odo, item=ann.sees(odo).items[0].id).text


def test_a_share_that_waits_is_not_shared_out_again(gm, ann, bob, marit, dov):
    gm.do("money.adjust", holder="stash", by=200)
    bob.do("money.share")
    assert "waits for someone’s answer" in bob.refused("money.share")
    ann.answer("purse")
    assert (ann.sees(marit).money, ann.sees(dov).money) == (100, 100)


def test_money_that_is_refused_stays_with_its_giver(gm, ann, bob, marit, dov):
    gm.do("money.adjust", holder=dov, by=150)
    assert "has only" in bob.refused("money.give", holder=dov, to=marit, amount=151)
    bob.do("money.give", holder=dov, to=marit, amount=100)
    ann.do("prompt.decline", prompt=ann.view.prompts[0].id)
    bob.do("money.give", holder=dov, to=marit, amount=99)
    assert (ann.sees(marit).hp, ann.sees(marit).money, ann.sees(dov).money, ann.prompts) == (4, 99, 51, [])


def test_an_offer_goes_when_the_money_does(gm, ann, bob, marit, dov):
    gm.do("money.adjust", holder=dov, by=100)
    bob.do("money.give", holder=dov, to=marit, amount=100)
    bob.do("money.spend", holder=dov, amount=1)
    assert ann.prompts == []


def test_money_from_the_gm_or_from_a_power_is_offered_too(gm, ann, bob, marit, dov):
    gm.do("money.adjust", holder=marit, by=100)
    bob.do("power.save", character=dov, name="Midas")
    bob.do("use.save", on=dov, thing="Midas", use={"steps": [{"do": "pay", "amount": 120}]})
    bob.do("use", character=dov, thing="Midas", targets=[marit])
    assert (ann.sees(marit).hp, ann.view.stash.money, ann.prompts) == (4, 220, ["purse", "purse"])


def test_a_new_house_rule_cannot_fill_it(gm, ann, marit):
    gm.do("money.adjust", holder=marit, by=50)
    assert "Marit’s purse would fill the last slot" in gm.refused("house_rules.set", heavy_purse=50)


def test_an_item_from_the_gm_is_offered_too(gm, ann, marit, hero):
    porter = hero("Porter", items=[{"name": "Lamp"}])
    gm.do("item.give", character=porter, item=gm.sees(porter).items[0].id, to=marit)
    assert (ann.sees(marit).hp, ann.prompts) == (4, ["gift"])


def test_all_the_fatigue_that_waits_for_a_slot_has_one_prompt(ann, marit):
    for _ in range(4):
        ann.do("fatigue.take", character=marit)
    (prompt,) = ann.view.prompts
    assert prompt.question.endswith("room for Fatigue ×3")
    ann.answer("make_room", item=ann.sees(marit).items[0].id)
    ann.do("item.drop", character=marit, item=ann.sees(marit).items[0].id)
    assert [each.question for each in ann.view.prompts] == ["Marit must drop something to make room for Fatigue"]
    assert "is rid of 4 fatigue" in ann.do("sleep", character=marit).text
    assert (ann.prompts, ann.sees(marit).slots_used) == ([], 7)
