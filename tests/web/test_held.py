from app.web.live.resume import fingerprints
from app.web.screen import LEFT_TO_THE_STREAM, Screen
from app.web.templating.words import speaking

PAGE = Screen("table", "", "")


def open_page(person):
    return PAGE.regions(PAGE.context(person.seat, frozenset()))


def sent_first(person, page):
    context = PAGE.context(person.seat, frozenset())
    with speaking(context["words"]):
        sent = Screen("table", "", "", fingerprints(page)).drawing("luck").update(context)
    return {region.id: region.markup for region in sent}


def test_a_new_pages_stream_sends_only_what_has_changed_since_the_page_was_drawn(gm, ann):
    hero = ann.do("character.random").created[0]
    page = open_page(ann)
    assert list(sent_first(ann, page)) == ["status"]
    gm.do("test.ask", characters=[hero], ability="agi")
    assert list(sent_first(ann, page)) == ["prompts"]


def test_a_players_scene_comes_with_the_streams_first_message(gm, ann, monkeypatch):
    ann.do("character.random")
    gm.do("foe.create", sheet={"name": "Cultist", "hp": 5})
    whole, the_gms = open_page(ann), open_page(gm)
    monkeypatch.setattr("app.web.screen.LEFT_TO_THE_STREAM", LEFT_TO_THE_STREAM)
    page = open_page(ann)
    assert ("Cultist" in whole["fight"], page["fight"]) == (True, "")
    assert page | sent_first(ann, page) == whole
    assert open_page(gm) == the_gms


def test_a_page_whose_scripts_are_of_another_version_is_turned_away_so_that_it_reloads(ann, visit):
    for page in (".", f"../../display/{ann.seat.campaign.display}"):
        refusal = visit(ann, f"{page}/stream?scripts=0123456789ab")
        assert (refusal.status_code, "another version" in refusal.text) == (403, True)
