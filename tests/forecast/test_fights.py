import pytest

from app.rules.core.errors import Missing, Refusal
from app.rules.table.forecast.fights import MOST_ROUNDS, Ending
from app.rules.table.forecast.tally import Tally
from tests.forecast.casts import BRAWLS, batch, foes, forecast

both_games = pytest.mark.parametrize("rules", ["luck", "stress"])
stress = pytest.mark.parametrize("rules", ["stress"])

HARMLESS = [{"name": "Glare", "dice": "0"}]
DEADLY = [{"name": "Maul", "dice": "100"}]


@both_games
def test_a_forecast_leaves_the_table_as_it_was(party, gm, rules):
    gm.do("fight.start", combatants=BRAWLS[rules](gm))
    before = party.state()
    forecast(gm)
    assert party.state() == before


@both_games
def test_more_foes_make_a_win_less_likely(gm, rules):
    *_, cultist, _, _ = BRAWLS[rules](gm)
    few, many = (forecast(gm, 60, counts={cultist: count}) for count in (0, 9))
    assert (many.foes[0].name, many.foes[0].count) == ("Cultist", 9)
    assert few.party_wins - few.margins["party_wins"] > many.party_wins + many.margins["party_wins"]


@both_games
def test_foes_can_be_added_to_and_taken_from_the_fight_in_progress(gm, rules):
    combatants = BRAWLS[rules](gm)
    gm.do("fight.start", combatants=combatants)
    few, many = (forecast(gm, 40, counts={combatants[3]: count}) for count in (0, 12))
    assert few.party_wins > 0.5 > many.party_wins


@both_games
def test_a_saved_encounter_is_forecast_as_its_foes_would_be_on_the_table(gm):
    gm.character()
    creature = gm.do("bestiary.save", sheet={"name": "Rat", "hp": 2}).created[0]
    fields = {"name": "Cellar", "groups": [{"creature": creature, "count": 3, "hidden": True}]}
    encounter = gm.do("encounter.save", fields=fields).created[0]
    prepared = forecast(gm, encounter=encounter)
    assert forecast(gm, encounter=encounter, counts={prepared.foes[0].id: 5}).foes[0].count == 5

    gm.do("bestiary.add", creature=creature, count=3)
    assert forecast(gm).model_dump(exclude={"foes"}) == prepared.model_dump(exclude={"foes"})


@stress
def test_foes_outside_the_fight_in_progress_get_a_fight_of_their_own(gm):
    vera, tom, rat, ogre = gm.character(), gm.character("Tom"), gm.foe("Rat"), gm.foe("Ogre")
    before = forecast(gm, foes=[ogre])
    gm.do("fight.start", combatants=[vera, tom, rat], d20=[1, 1])
    gm.do("declare", character=vera, deed="wait")
    assert forecast(gm, foes=[ogre]) == before


@stress
def test_a_retreat_that_was_declared_already_can_leave_the_party_short(gm):
    vera, tom = gm.character(abilities={"dex": 20}), gm.character("Tom", hp=1)
    gm.do("fight.start", combatants=[vera, tom, gm.foe(hp=99, attacks=DEADLY)], d20=[1, 1])
    gm.do("retreat", character=vera, destination="the door")
    escapes, stays = forecast(gm).characters
    assert escapes.dead < 0.3
    assert stays.dead == 1


def test_naming_a_foe_twice_adds_a_copy(gm):
    gm.character()
    cultist = gm.foe()
    assert len({foe.id for foe in batch(gm, 1, foes=[cultist] * 3).stage.foes}) == 3


def test_with_a_fight_under_way_only_those_in_it_count(gm):
    vera, _, cultist, _ = gm.character(), gm.character("Tom"), gm.foe(), gm.foe("Dragon")
    gm.do("fight.start", combatants=[vera, cultist])
    figures = forecast(gm)
    assert [figure.name for figure in (*figures.characters, *figures.foes)] == ["Vera", "Cultist"]


def test_the_fight_in_progress_goes_on_from_whoever_has_the_turn(gm):
    vera, ogre = gm.character(hp=1, luck=0), gm.foe(hp=1, attacks=DEADLY)
    gm.do("fight.start", combatants=[vera, ogre], initiative={vera: 20, ogre: 1})
    hers = forecast(gm, 300)
    gm.do("fight.next")
    its = forecast(gm, 300)
    assert hers.party_wins > 0.55 > 0.45 > its.party_wins


def test_a_blow_that_is_waiting_for_its_defence_lands_once(gm):
    vera, ogre = gm.character(hp=1, luck=0), gm.foe(hp=1, attacks=DEADLY)
    gm.do("fight.start", combatants=[vera, ogre], initiative={vera: 1, ogre: 20})
    undeclared = forecast(gm, 100)
    gm.do("foe.attack", attacker=ogre, target=vera)
    assert forecast(gm, 100) == undeclared


def test_initiative_that_players_have_yet_to_roll_is_rolled_for_them(gm, ann):
    vera, ogre = ann.character(), gm.foe(attacks=DEADLY)
    unbegun = forecast(gm, 50)
    gm.do("fight.start", combatants=[vera, ogre], players_roll=True)
    assert forecast(gm, 50) == unbegun


def test_prompts_that_have_nothing_to_do_with_the_fight_are_passed_over(gm):
    vera, _ = gm.character(), gm.foe()
    before = forecast(gm)
    gm.do("level.grant", characters=[vera])
    assert gm.prompts == ["level"]
    assert forecast(gm) == before


@stress
def test_what_has_been_declared_stands(gm):
    vera = gm.character(items=[{"name": "Cannon", "dice": "100"}])
    tom, ogre = gm.character("Tom"), gm.foe(hp=50, attacks=[{**DEADLY[0], "blast": True}])
    gm.do("fight.start", combatants=[vera, tom, ogre], d20=[20, 20])
    assert forecast(gm).party_wins == 1
    gm.do("declare", character=vera, deed="wait")
    assert forecast(gm).party_wins == 0


@both_games
def test_hidden_foes_fight_like_any_others(gm, rules):
    vera, lurkers = gm.character(hp=2), foes(gm, 4, hidden=True, hp=50, attacks=DEADLY)
    gm.do("fight.start", combatants=[vera, *lurkers])
    assert forecast(gm).party_wins == 0


def test_a_foe_whose_morale_has_broken_stays_out(gm):
    gm.character()
    gm.foe("Coward", routed=True), gm.foe("Zealot")
    assert [band.name for band in forecast(gm).foes] == ["Zealot"]


@stress
@pytest.mark.parametrize(("cannon", "dies"), [("100", 0), ("0", 1)])
def test_someone_who_is_down_already_lives_only_if_the_party_wins(gm, cannon, dies):
    vera = gm.character(hp=1)
    gm.do("harm", target=vera, amount=2)
    gm.answer("critical_damage", d20=20)
    gm.character("Tom", abilities={"str": 3}, items=[{"name": "Cannon", "dice": cannon}])
    gm.foe(armor=10, attacks=DEADLY)
    risk = forecast(gm).characters[0]
    assert (risk.already_down, risk.down, risk.dead) == (True, 0, dies)


@stress
def test_a_fight_that_cannot_end_is_cut_off_and_is_no_win(gm):
    gm.character(armor=9), gm.foe(armor=9)
    figures = forecast(gm, 3)
    assert (figures.cut_off, figures.party_wins, figures.anyone_dead, figures.rounds) == (1, 0, 0, MOST_ROUNDS)


def test_a_fight_of_endless_dice_is_cut_off_sooner(gm):
    (
        gm.character(weapons=[{"name": "Confetti", "dice": "1000d6*0"}]),
        gm.foe(attacks=[{"name": "Rice", "dice": "1000d6*0"}]),
    )
    figures = forecast(gm, 1)
    assert figures.cut_off == 1
    assert figures.rounds < MOST_ROUNDS


def test_a_batch_stops_when_its_time_is_up(gm):
    gm.character(), gm.foe(attacks=HARMLESS)
    assert batch(gm, 100).play(clock=iter([0, 0, 0, 60]).__next__).fights == 3


def test_a_side_with_nobody_on_it_is_refused(gm):
    with pytest.raises(Refusal, match="at least one living character"):
        forecast(gm)
    vera = gm.character()
    with pytest.raises(Refusal, match="at least one foe"):
        forecast(gm)
    with pytest.raises(Missing, match="That foe is not at this table"):
        forecast(gm, foes=[vera])


def test_too_many_foes_are_refused(gm):
    gm.character()
    with pytest.raises(Refusal, match="at most 60 foes"):
        forecast(gm, counts={gm.foe(): 60, gm.foe("Hound"): 1})


@pytest.mark.parametrize(("times", "fights", "margin"), [(0, 50, 0.0714), (50, 100, 0.0962), (1_000, 2_000, 0.0219)])
def test_the_margin_reaches_the_farther_end_of_the_wilson_interval(times, fights, margin):
    assert Tally(fights).margin(times) == pytest.approx(margin, abs=0.0001)


def test_the_likely_rounds_leave_out_a_tenth_at_each_end():
    tally = Tally()
    for rounds in range(1, 21):
        tally.count(Ending("won", rounds, frozenset(), frozenset()))
    assert [tally.rounds_within(share) for share in (0.1, 0.5, 0.9)] == [2, 10, 18]
    assert tally.mean_rounds == 10.5


@both_games
def test_an_ally_fights_for_the_party(gm):
    gm.character(hp=2)
    gm.foe("Ogre", hp=20, attacks=[{"name": "Club", "dice": "d6"}])
    alone = forecast(gm)
    gm.do("foe.side", foe=gm.foe("Giant", hp=200, attacks=DEADLY), side="ally")
    assert forecast(gm).party_wins > 0.8 > 0.2 > alone.party_wins
