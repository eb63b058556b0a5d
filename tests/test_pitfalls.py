"""Faults that tabletop tools are prone to, checked in what a browser is sent. The rules' own tests cover the rest."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest

from tests.forms import form_with
from tests.web.test_drawing import Page


@pytest.fixture
def abc(gm, ann, bob):
    """Ann's A, Bob's B and the foe C, in that order, with A acting."""
    ids = ann.character("A"), bob.character("B"), gm.foe("C")
    gm.do("fight.start", combatants=ids, initiative=dict(zip(ids, (20, 15, 10), strict=True)))
    return ids


def acting(page):
    return re.findall(r'<li id="(?:combatant|tile)-(\w+)"[^>]* aria-current="true"', page.text)


def all_that_can_be_fetched(visit, person, character):
    pages = ["", "log", "recap", "statistics", "log.csv", "log.md", "print?what=party", f"?sheet={character}"]
    own = [f"characters/{each.id}/export" for each in person.view.characters if each.yours]
    replies = [visit(person, page) for page in pages + own]
    assert [reply.url.path for reply in replies if reply.status_code != 200] == []
    return [reply.text for reply in replies]


def without_ids_and_times(sent):
    return [re.sub(r"[0-9a-f]{12,}|\d{4}-\d\d-\d\d([T ][\d:.+Z]+)?|\d\d:\d\d", "…", str(each)) for each in sent]


@pytest.mark.parametrize("rules", ["luck", "burn"])
def test_every_screen_keeps_the_turn_when_the_order_changes_around_it(gm, ann, bob, abc, client, visit):
    def screens():
        display = client.get(f"/display/{gm.seat.campaign.display}/")
        return [acting(page) for page in (visit(gm), visit(ann), visit(bob), display)]

    a, b, c = abc
    gm.do("fight.next")
    d = gm.foe("D")
    gm.do("fight.add", combatant=d, initiative=18)
    gm.do("fight.remove", combatant=a)
    assert screens() == [[b]] * 4
    gm.do("fight.next")
    gm.do("fight.remove", combatant=c)
    assert (screens(), ann.view.fight.round) == ([[d]] * 4, 2)


def test_the_gms_button_and_the_players_pressed_at_once_end_one_turn(gm, ann, abc, visit):
    taps = [(person, *form_with(visit(person), label)[:2]) for person, label in ((gm, "Next turn"), (ann, "End turn"))]
    with ThreadPoolExecutor(2) as pool:
        statuses = sorted(reply.status_code for reply in pool.map(lambda tap: visit(*tap), taps))
    assert (statuses, gm.view.fight.current) == ([204, 409], abc[1])


def test_a_private_roll_is_on_the_same_two_screens_after_a_reload(gm, ann, bob, visit):
    ann.do("roll", expression="d20 # eavesdropping", visibility="private")
    for page in ("", "log", "log.csv", "log.md"):
        assert ["eavesdropping" in visit(person, page).text for person in (gm, ann, bob)] == [True, True, False]


@pytest.mark.parametrize(("rules", "action"), [("luck", "test"), ("stress", "save")])
def test_a_blind_roll_from_the_sheet_sends_its_roller_the_same_on_a_1_and_a_20(new_party, dice, visit, action):
    def sent(face):
        ann = new_party().ann
        dice.random.seed(0)
        vera, live = ann.character(), Page(ann)
        dice.load({"d20": face})
        reply = visit(ann, f"do/{action}", {"character": vera, "ability": "str", "visibility": "blind"})
        assert (reply.status_code, dice.unused()) == (204, {})
        return without_ids_and_times([*live.update(), *all_that_can_be_fetched(visit, ann, vera)])

    assert sent(1) == sent(20)


@pytest.mark.parametrize("rules", ["burn"])
def test_a_card_dealt_face_down_is_in_no_update_page_or_file_of_another_player(gm, ann, bob, visit):
    vera, _ = ann.character(), bob.character("Otis")
    live = {person: Page(person, sheet=vera) for person in (ann, bob)}
    gm.do("card.deal", character=vera, card={"name": "Black Spot"})
    assert ["Black Spot" in str(page.update()) for page in live.values()] == [True, False]
    assert "Black Spot" not in str(all_that_can_be_fetched(visit, bob, vera))


@pytest.mark.parametrize("address", ["?sheet={}", "print?what={}", "characters/{}/export", "log?character={}"])
def test_a_sheets_addresses_are_refused_to_someone_with_no_seat(client, ann, address):
    reply = client.get(f"/c/{ann.seat.campaign.id}/{address.format(ann.character('Marguerite'))}")
    assert (reply.status_code, "Marguerite" in reply.text) == (401, False)


@pytest.mark.parametrize("rules", ["stress"])
def test_the_sheet_the_gms_screen_and_the_print_all_say_that_a_full_pack_is_why_hp_is_0(gm, ann, visit):
    ann.character(hp=4, items=[{"name": "Brick"}] * 10)
    for page in (visit(ann), visit(gm), visit(ann, "print")):
        assert "Inventory full: HP is 0" in page.text
        assert ("<b>0</b>" in page.text, "<b>4</b>/4" in page.text) == (True, False)


@pytest.mark.parametrize("rules", ["luck", "stress"])
def test_40_hp_typed_on_a_sheet_with_a_maximum_of_6_is_refused_with_the_reason(gm, visit):
    vera = gm.character(hp=6)
    reply = visit(gm, "do/character.edit", {"character": vera, "sheet.hp:text": "40"})
    assert (reply.is_client_error, gm.sees(vera).hp) == (True, 6)
    assert "HP cannot be 40 when the maximum is 6" in reply.text


@pytest.mark.parametrize("rules", ["stress"])
def test_an_undone_blow_takes_its_save_off_the_page_and_stays_in_the_log_struck_through(gm, ann, visit):
    marit = ann.character(hp=4, abilities={"str": 10})
    blow = gm.do("harm", target=marit, amount=6)
    assert (ann.sees(marit).abilities["str"], 'id="prompt-' in visit(ann).text) == (8, True)
    gm.do("undo", entry=blow.id)
    page = visit(ann).text
    assert (ann.sees(marit).hp, ann.sees(marit).abilities["str"], 'id="prompt-' in page) == (4, 10, False)
    assert re.search(rf'id="entry-{blow.id}" class="entry undone', page)


def test_a_tie_among_kept_and_dropped_dice_changes_nothing_wherever_it_falls(ann):
    for faces in set(permutations([4, 2, 2])):
        entry = ann.do("roll", expression="3d6kh2dl1", d6=faces)
        assert (entry.result["total"], [die.face for die in entry.dice if not die.dropped]) == (4, [4])
