import pytest

from app.rules.core.errors import Forbidden
from tests.play.test_secrets import everything_sent_to

every_game = pytest.mark.parametrize("rules", ["luck", "stress", "burn"])


def creature(gm, name="Eel", **sheet):
    return gm.do("bestiary.save", sheet={"name": name, "hp": 4, **sheet}).created[0]


def encounter(gm, *groups, name="Ambush", **fields):
    return gm.do("encounter.save", fields={"name": name, "groups": groups, **fields}).created[0]


def names(figures):
    return [figure.name for figure in figures]


def ask(person, preview, **params):
    campaign = person.seat.campaign
    return campaign.game.preview(preview)(campaign.table, person.seat.viewer, params)


@pytest.mark.parametrize("rules", ["luck", "stress"])
def test_a_dice_game_starts_with_a_dozen_foes_that_are_fit_to_fight(gm):
    for starter in gm.view.prep.bestiary:
        gm.do("bestiary.add", creature=starter.id)
    assert [foe.out_of_play for foe in gm.view.foes] == [False] * 12


def test_a_fight_never_wounds_the_bestiary(gm):
    eel = creature(gm)
    gm.do("harm", target=gm.do("bestiary.add", creature=eel).created[0], amount=3)
    gm.do("bestiary.add", creature=eel)
    assert [(foe.name, foe.hp) for foe in gm.view.foes] == [("Eel", 1), ("Eel 2", 4)]


def test_a_foes_number_does_not_count_hidden_ones(gm, ann):
    eel = creature(gm)
    gm.do("bestiary.add", creature=eel, hidden=True)
    gm.do("bestiary.add", creature=eel)
    assert names(ann.view.foes) == ["Eel"]


def test_search_finds_names_first_and_ignores_case_and_accents(gm):
    creature(gm, "Barista", special="Works at the café.")
    creature(gm, "Café ghost")
    assert names(each.piece for each in ask(gm, "bestiary", q="CAFE").pieces) == ["Café ghost", "Barista"]


def test_a_paste_is_saved_whole_or_not_at_all(party, gm):
    before, text = party.state(), "Eel\nHP 2\n\nMugger\nHP 9\n\nPike\nHP 3"
    assert "already one called “Mugger”" in gm.refused("bestiary.import", text=text)
    assert "Pike: HP must be" in gm.refused("bestiary.import", sheets=[{"name": "Eel"}, {"name": "Pike", "hp": "x"}])
    assert party.state() == before
    entry = gm.do("bestiary.import", text=text, skip=[2], keep_both=True)
    assert [piece.name for piece in gm.view.prep.bestiary if not piece.starter] == ["Eel", "Mugger (2)"]
    gm.do("undo", entry=entry.id)
    assert party.state() == before


@every_game
def test_an_encounter_starts_a_fight_with_the_party_and_one_undo_takes_it_all_back(party, gm, ann):
    vera, eel = gm.character(), creature(gm)
    ambush = encounter(gm, {"creature": eel, "hidden": True}, {"creature": eel, "count": 2}, reminder="Lights out")
    before = party.state()
    entry = gm.do("encounter.start", encounter=ambush)
    assert set(gm.view.fight.order) == {vera, *(foe.id for foe in gm.view.foes)}
    assert (names(gm.view.foes), names(ann.view.foes)) == (["Eel 1", "Eel 2", "Eel 3"], ["Eel 1", "Eel 2"])
    assert entry.text.startswith("A fight begins with Eel ×2\nAmbush: Lights out")
    gm.do("undo", entry=entry.id)
    assert party.state() == before


@every_game
def test_a_second_encounter_joins_the_fight_under_way(gm):
    gm.character()
    ambush = encounter(gm, {"creature": creature(gm), "count": 2})
    gm.do("encounter.start", encounter=ambush)
    gm.do("encounter.start", encounter=ambush)
    assert (len(gm.view.fight.order), names(gm.view.foes)[-1]) == (5, "Eel 4")


def test_rerolling_an_encounters_initiative_brings_no_second_wave(gm, ann):
    vera = ann.character()
    entry = gm.do("encounter.start", encounter=encounter(gm, {"creature": creature(gm)}), d20=1)
    ann.do("luck.spend", character=vera, entry=entry.id, spend="reroll", d20=19)
    assert (gm.view.fight.order[0], names(gm.view.foes)) == (vera, ["Eel"])


def test_an_encounter_that_cannot_be_fought_says_why(gm):
    eel = creature(gm)
    assert "at least one foe" in gm.refused("encounter.save", fields={"name": "Empty"})
    shoal = [{"creature": eel, "count": 30}] * 3
    assert "at most 60" in gm.refused("encounter.save", fields={"name": "Shoal", "groups": shoal})
    ambush = encounter(gm, {"creature": eel})
    gm.do("content.remove", content=eel)
    assert "has left the bestiary" in gm.refused("encounter.start", encounter=ambush)


@every_game
def test_tables_that_differ_only_in_prep_and_hidden_foes_send_a_player_the_same(new_party):
    def evening(party, *, secrets):
        gm = party.gm
        gm.dice.random.seed(1)
        gm.character()
        groups = [{"creature": creature(gm), "count": 2}]
        if secrets:
            lurkers = {"creature": creature(gm, "Lurker"), "hidden": True, "count": 3}
            groups = [lurkers, {**groups[0], "hidden": True}, *groups]
            gm.do("page.add", title="The plot")
            gm.do("table.roll", table=gm.do("table.save", fields={"name": "Omens", "text": "a\nb"}).created[0])
        ambush = encounter(gm, *groups, name=f"Plot {secrets}", reminder=f"Twist {secrets}")
        gm.dice.random.seed(1)
        gm.do("encounter.start", encounter=ambush)
        if secrets:
            gm.do("encounter.start", encounter=encounter(gm, lurkers, name="More"))
        return everything_sent_to(party.ann)

    assert evening(new_party(), secrets=True) == evening(new_party(), secrets=False)


def test_players_can_neither_use_nor_search_the_prep(gm, ann):
    eel = creature(gm)
    for action in (
        "bestiary.save",
        "bestiary.add",
        "bestiary.import",
        "encounter.save",
        "encounter.start",
        "table.open",
    ):
        assert ann.refused(action) == "Only the GM can do that."
    for preview, params in (
        ("add", {}),
        ("tables", {}),
        ("notes", {}),
        ("bestiary", {}),
        ("statblocks", {}),
        ("editor", {"content": eel}),
    ):
        with pytest.raises(Forbidden):
            ask(ann, preview, **params)
