"""Small things that a page must say."""

import re

import pytest

from app.play.campaigns.seating import CampaignChanges, SeatChanges, Seating
from app.rules.core.words import capital
from app.rules.registry import GAMES
from app.settings import RESOURCES
from tests.forms import with_menus


@pytest.mark.parametrize("rules", GAMES)
def test_a_new_characters_page_is_at_most_45_kb(ann, visit):
    ann.do("character.random")
    assert len(visit(ann).content) <= 45_000


def test_a_real_die_in_a_fight_is_asked_for_by_attacker_and_target(gm, visit):
    form = {"character": gm.character(), "target": gm.foe(), "weapon": "unarmed", "ask_for_faces": "true"}
    assert "Vera attacks Cultist. Roll a d20" in visit(gm, "do/attack", form).text


def test_choosing_nobody_is_refused_in_a_sentence(gm):
    assert gm.refused("test.ask", characters=[], ability="str") == "Choose at least one of the characters."


def test_the_answers_strip_names_the_test_and_goes_when_the_gm_moves_on(gm, ann, visit):
    gm.do("test.ask", characters=[ann.character(), ann.character("Otis")], ability="str")
    for _ in range(2):
        ann.answer("test", d20=15)
    assert "STR" in re.search(r'id="answers".*?<h3>(.*?)</h3>', visit(gm).text, re.DOTALL)[1]
    gm.do("clock.advance", minutes=10)
    assert 'id="answers"' not in visit(gm).text


def test_a_co_gm_keeps_their_name_in_who_plays_whom(campaigns, gm, ann, visit):
    ann.character()
    Seating(campaigns, gm.seat).change_seat(ann.seat.viewer.seat, SeatChanges(is_gm=True))
    assert " selected>Ann</option>" in with_menus(visit, gm, "seats")


def test_a_closed_invite_asks_for_no_name(campaigns, client, gm):
    Seating(campaigns, gm.seat).change_campaign(CampaignChanges(invite_open=False))
    assert "Your name" not in client.get(f"/join/{gm.seat.campaign.invite}").text


def test_every_bar_of_a_d100_is_as_tall_as_the_others(gm, visit):
    heights = re.findall(r'<rect [^>]*height="(.*?)"', visit(gm, "dice/reading", {"expression": "d100"}).text)
    assert set(heights) == {"100.0"}


def test_a_menu_is_fetched_only_by_a_seat_whose_page_offers_it(gm, ann, visit):
    menu = f"menus/more-{gm.foe(special='Fears salt')}"
    assert "Fears salt" in visit(gm, menu).text
    assert visit(ann, menu).status_code == visit(ann, "menus/more-0123456789ab").status_code == 404
    assert visit(ann, "menus/paste?page=bestiary").status_code == 403


def test_no_line_of_a_template_is_longer_than_one_of_python():
    files = (RESOURCES / "templates").rglob("*.html")
    assert [line for file in files for line in file.read_text(encoding="utf-8").splitlines() if len(line) > 120] == []


@pytest.mark.parametrize("rules", GAMES)
def test_every_rule_that_the_log_links_to_is_on_the_rules_page(new_party, visit, rules):
    source = "".join(file.read_text(encoding="utf-8") for file in (RESOURCES / "app/rules" / rules).rglob("*.py"))
    gm = new_party(**{"scars": True} if rules == "stress" else {}).gm
    assert set(re.findall(r'anchor="(.+?)"', source)) - set(re.findall(r'id="(.+?)"', visit(gm, "rules").text)) == set()


def test_a_capital_letter_never_changes_dice():
    assert [capital(text) for text in ("d3 skeletons", "door")] == ["d3 skeletons", "Door"]


def test_the_dead_are_offered_no_meal(ann, visit):
    hero = ann.do("character.random").created[0]
    ann.do("gear.save", character=hero, name="Rations", supply="food")
    assert "Eat Rations" in visit(ann).text
    ann.do("character.status", character=hero, status="dead")
    assert "Eat Rations" not in visit(ann).text
