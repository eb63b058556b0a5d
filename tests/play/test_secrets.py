import re

import pytest

from app.rules.core.errors import Refusal
from app.web.screen import Screen
from app.web.templating.rendering import macro
from tests.forms import menu_ids
from tests.support import PRESET_FILE


def everything_sent_to(person):
    """Their view, their log, their page and its menus, with ids and times made alike."""
    screen = Screen("table", "", "http://table")
    context = screen.context(person.seat, frozenset())
    page = "".join(screen.regions(context).values())
    fetched = [name for name in menu_ids(page) if f'id="menu-for-{name}"' not in page]
    menus = [screen.menu(name, context) for name in fetched]
    entries = [entry.model_dump_json() + str(macro("log.html", "item")(entry)) for entry in person.log()]
    sent = "\n".join([person.view.model_dump_json(), page, *menus, *entries])
    return re.sub(r"[0-9a-f]{12,16}|\d{4}-\d\d-\d\dT[\d:.]+(Z|\+00:00)", "…", sent)


def evening(party, *, lurker=False, foe_hp=20, secret_rolls=False, dr=12):
    """Plays the same evening with one secret changed, and returns all that Ann was sent after each step."""
    gm, ann, bob = party.gm, party.ann, party.bob
    a, b, cultist = ann.character("A"), bob.character("B"), gm.foe(hp=foe_hp, special=f"Secretly {foe_hp}")
    hidden = [gm.foe("Lurker", hidden=True, initiative=score) for score in (25, 15, 1)] if lurker else []
    gm.do("fight.start", combatants=[a, b, cultist, *hidden], d20=[20, 14])
    sent = [everything_sent_to(ann)]

    def gm_plays_the_hidden():
        while gm.view.fight.current in hidden:
            sent.append(everything_sent_to(ann))
            gm.do("harm", target=gm.view.fight.current, amount=1)
            gm.do("fight.next")

    for whose_turn in (ann, bob, gm, ann):
        gm_plays_the_hidden()
        whose_turn.do("fight.next")
        sent.append(everything_sent_to(ann))
    if secret_rolls:
        gm.do("undo", entry=bob.do("roll", expression="d20", visibility="private").id)
        bob.do("test", character=b, ability="str", visibility="blind", d20=20)
    ann.do("attack", character=a, target=cultist, d20=15, d2=2)
    gm.do("test.ask", characters=[a], ability="pre", dr=dr, hide_dr=True)
    sent.append(everything_sent_to(ann))
    ann.answer("test", d20=19)
    return list(dict.fromkeys([*sent, everything_sent_to(ann)]))


@pytest.mark.parametrize("preset", [None, PRESET_FILE], ids=["the book", "a preset file"])
@pytest.mark.parametrize("secret", [{"lurker": True}, {"foe_hp": 30}, {"secret_rolls": True}, {"dr": 16}])
def test_two_tables_that_differ_only_in_a_secret_send_a_player_the_same(new_party, secret):
    assert evening(new_party(), **secret) == evening(new_party())


def test_a_private_roll_reaches_the_roller_and_the_gm_alone(gm, ann, bob):
    entry = ann.do("roll", expression="d20", visibility="private", d20=17)
    assert [person.entry(entry.id).result for person in (ann, gm)] == [{"total": 17}] * 2
    assert bob.log() == bob.log(q="17") == []
    assert bob.refused("undo", entry=entry.id) == bob.refused("undo", entry="unknown")


def test_a_blind_roll_tells_the_roller_nothing_until_it_is_revealed(gm, ann, bob):
    vera = ann.character()
    entry = ann.do("test", character=vera, ability="str", visibility="blind", d20=20)
    assert (entry.result, entry.dice, entry.offers, ann.sees(vera).luck) == ({}, (), (), 2)
    assert ann.log(q="Critical") == []
    assert "not seen it" in ann.refused("luck.spend", character=vera, entry=entry.id, spend="neutralize")
    assert "Only the GM" in ann.refused("reveal", entry=entry.id)
    gm.do("reveal", entry=entry.id)
    assert (bob.log()[-1].result["critical"], ann.sees(vera).luck) == (True, 3)


def test_what_changes_the_rollers_sheet_cannot_be_blind_and_rolls_no_die(gm, ann, dice):
    vera, cultist = ann.character(), gm.foe()
    prompt = gm.do("foe.attack", attacker=cultist, target=vera).created[0]
    assert "blind" in ann.refused("defend", character=vera, attacker=cultist, visibility="blind")
    assert "blind" in ann.refused("prompt.answer", prompt=prompt, visibility="blind", d20=5)
    assert dice.unused() == {"d20": [5]}


def test_a_hidden_foe_is_refused_just_as_a_missing_one(gm, ann):
    vera, lurker = ann.character(), gm.foe("Lurker", hidden=True)
    for action, params in (("attack", {"character": vera}), ("harm", {"amount": 1})):
        refusals = []
        for target in (lurker, "unknown"):
            with pytest.raises(Refusal) as refusal:
                ann.do(action, target=target, **params)
            refusals.append((refusal.type, str(refusal.value)))
        assert refusals[0] == refusals[1]


def test_a_hidden_foe_can_attack_without_being_named(gm, ann):
    vera, lurker = ann.character(), gm.foe("Lurker", hidden=True, attacks=[{"name": "Tentacle"}])
    gm.do("foe.attack", attacker=lurker, target=vera)
    asked = everything_sent_to(ann)
    assert "Something unseen hits Vera" in ann.answer("defend", d20=2, d6=1).text
    assert not re.search("Lurker|Tentacle", asked + everything_sent_to(ann))


@pytest.mark.parametrize(
    ("shown", "health"), [("hidden", (None, None)), ("word", ("badly hurt", None)), ("number", ("badly hurt", 4))]
)
def test_players_see_a_foes_health_as_the_campaign_chooses(new_party, shown, health):
    party = new_party(foe_health=shown)
    seen = party.ann.sees(party.gm.foe(hp=4, max_hp=10))
    assert (seen.health, seen.hp) == health
    assert not hasattr(seen, "attacks")
