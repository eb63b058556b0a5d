"""Search as people type, and filters that go by id."""

import csv

import pytest

from app.play.analysis.recap import recap
from app.play.campaigns.seating import CampaignChanges, Seating


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("bell zoe", 1),
        ("don't", 1),
        ("DON’T", 1),
        ("-1", 1),
        ("mork", 1),
        ('"the bell"', 1),
        ("“bell the”", 0),
        ("bell cat", 0),
    ],
)
def test_every_word_is_sought_in_any_order_and_a_phrase_as_it_stands(ann, query, found):
    ann.do("say", text="Zoë, don’t ring the bell at Mørk: it is −1")
    assert len(ann.log(q=query)) == found


def test_a_history_goes_by_id_and_outlasts_its_character(campaigns, gm, ann, bob, visit):
    wolf, vera = bob.character("Wolf"), ann.character()
    ann.do("attack", character=vera, target=gm.foe("Wolf 1", hp=9), d20=15, d2=1)
    gm.do("test.ask", characters=[wolf], ability="str")
    gm.do("character.remove", character=wolf)
    assert [entry.action for entry in ann.log(character=wolf)] == ["character.create", "test.ask", "character.remove"]
    assert f'<option value="{wolf}">Wolf (gone)' in visit(ann, "log").text


def test_a_download_has_the_campaigns_name_and_says_what_was_partly_secret(campaigns, gm, ann, visit):
    Seating(campaigns, gm.seat).change_campaign(CampaignChanges(name="Mörk Väg"))
    gm.do("test.ask", characters=[ann.character()], ability="str", hide_dr=True)
    reply = visit(gm, "log.csv")
    assert "filename=\"mork-vag-log.csv\"; filename*=UTF-8''m%C3%B6rk" in reply.headers["Content-Disposition"]
    assert list(csv.reader(reply.text.splitlines(keepends=True)))[-1][-1] == "partly secret"
    assert visit(gm, "manage/delete", {"name": "mork  vag"}).status_code == 204


@pytest.mark.parametrize("rules", ["burn"])
def test_a_recap_counts_every_challenge_that_it_lists(campaigns, gm, ann, visit):
    isa = ann.character("Isa")
    gm.do("fight.start", combatants=[isa], players_roll=True)
    assert (ann.prompts, visit(ann).status_code) == ([], 200)
    gm.do("challenge.set", characters=[isa], attribute="might")
    ann.answer("challenge", commit=[{"card": ann.sees(isa).hand[0].id, "mode": "burn"}])
    assert recap(campaigns.log, gm.seat).counts == {"Fight": 1, "Challenge": 1, "Card burned": 1}
