"""Conditions that act, in every game."""

import json
import random

import pytest

from app.rules.core.upgrades import Stored, after, upgraded_document
from app.rules.table.files.packs import import_of, pack_of
from app.rules.table.files.portable import portable_form
from app.rules.table.time.conditions.catalogue import OwnCondition
from app.rules.table.time.conditions.marks import Condition
from tests.exchange.uploading import exported

every_game = pytest.mark.parametrize("rules", ["luck", "stress", "burn"])
in_stress = pytest.mark.parametrize("rules", ["stress"])
in_burn = pytest.mark.parametrize("rules", ["burn"])

POISON = [{"do": "harm", "amount": 1}]
TEN = {"str": 10, "dex": 10, "ctrl": 10}


def marks(person, figure):
    return [mark.name for mark in person.sees(figure).marks]


def mark(gm, figure, name, **more):
    return gm.do("condition.add", targets=[figure], name=name, **more)


def next_round(gm):
    begun = gm.view.fight.round
    while gm.view.fight.round == begun:
        entry = gm.do("fight.next")
    return entry


def someone(gm, player, rules, name="Vera"):
    sheets = {"luck": {"hp": 9}, "stress": {"hp": 9, "abilities": TEN}, "burn": {}}
    character = gm.character(name, **sheets[rules])
    gm.do("character.hand", character=character, seat=player.seat.viewer.seat)
    return character


@pytest.fixture
def vera(gm, ann, rules):
    return someone(gm, ann, rules)


@pytest.fixture
def ogre(gm):
    return gm.foe("Ogre", hp=90)


# Rolls and attacks


def test_the_sum_names_a_condition_and_luck_can_still_mend_the_roll(gm, ann, vera):
    mark(gm, vera, "poisoned")
    roll = ann.do("test", character=vera, ability="str", d20=13)
    assert "− 2 poisoned = 11" in roll.text
    assert not roll.result["success"]
    ann.do("luck.spend", character=vera, entry=roll.id, spend="lower_dr")
    assert any("− 2 poisoned = 11 against DR 8" in entry.text for entry in ann.log())


def test_a_condition_that_a_roll_counted_cannot_be_undone_from_under_it(gm, ann, vera):
    marked = mark(gm, vera, "Dizzy", modifier=-1)
    roll = ann.do("test", character=vera, ability="str", d20=13)
    assert gm.refused("undo", entry=marked.id)
    gm.do("undo", entry=roll.id)
    gm.do("undo", entry=marked.id)
    assert marks(ann, vera) == []


def test_a_bare_name_changes_nothing(gm, ann, vera):
    mark(gm, vera, "Damp")
    assert ann.do("test", character=vera, ability="str", d20=12).result["total"] == 12
    assert ann.sees(vera).marks[0].does == ""


def test_what_hinders_a_foe_goes_on_the_players_die(gm, ann, vera, ogre):
    mark(gm, ogre, "Blinded")
    assert "Advantage (Blinded)" in ann.do("attack", character=vera, target=ogre, d20=[2, 3]).text
    gm.do("foe.attack", attacker=ogre, target=vera)
    assert ann.answer("defend", d20=[2, 15]).result["success"]
    mark(gm, vera, "Blinded")
    assert "− 4 Blinded" in ann.do("attack", character=vera, target=ogre, d20=[2, 3]).text


def test_a_sleeper_cannot_defend_and_the_blow_wakes_them(gm, ann, vera, ogre):
    mark(gm, vera, "Asleep")
    assert ann.refused("attack", character=vera, target=ogre) == "Vera is Asleep, and cannot act."
    assert "Asleep and cannot defend" in gm.do("foe.attack", attacker=ogre, target=vera, d2=2).text
    assert (ann.sees(vera).hp, marks(ann, vera)) == (7, [])


@in_stress
def test_a_negative_modifier_makes_a_roll_under_save_harder(gm, ann, vera):
    mark(gm, vera, "Dizzy", modifier=-2)
    save = ann.do("save", character=vera, ability="str", d20=9)
    assert "(Failure)" in save.text
    assert "− 2 Dizzy" in save.text


@in_stress
def test_conditions_impair_and_enhance_and_together_cancel(gm, ann, vera, ogre):
    def attack(**faces):
        return ann.do("attack", attacks=[{"by": vera}], targets=[ogre], **faces).text

    mark(gm, ogre, "Paralyzed")
    assert "enhanced (Paralyzed)" in attack(d12=7)
    mark(gm, vera, "Blinded")
    assert "Unarmed" in attack(d4=1)


@in_burn
def test_a_modifier_shifts_current_attributes_and_the_challenge_names_it(gm, ann):
    vera = ann.character(base={"might": 3})
    mark(gm, vera, "Poisoned")
    assert ann.sees(vera).current["might"] == 2
    gm.do("challenge.set", character=vera, attribute="might", target=3, no_risk=True)
    answer = ann.answer("challenge")
    assert "3 Base − 1 Poisoned = 2 Might" in answer.text
    assert not answer.result["success"]


@in_burn
def test_a_better_attack_deals_one_more_harm(gm, vera, ogre):
    mark(gm, ogre, "Asleep")
    gm.do("steps.run", steps=[{"do": "harm", "amount": 2}], character=vera, targets=[ogre])
    assert (gm.sees(ogre).hp, marks(gm, ogre)) == (87, [])


# Turns


def test_the_turn_passes_over_a_sleeper_whose_countdown_still_runs(gm, ann, vera, ogre):
    gm.do("fight.start", combatants=[vera, ogre], initiative={vera: 1})
    mark(gm, vera, "Asleep", rounds=1)
    assert gm.view.fight.next is None
    assert "Vera is Asleep, and loses the turn" in gm.do("fight.next").text
    assert (gm.view.fight.round, gm.view.fight.current, marks(ann, vera)) == (2, ogre, [])


def test_rounds_go_by_when_nobody_can_act(gm, vera, ogre):
    gm.do("condition.add", targets=[vera, ogre], name="Stunned", rounds=2)
    gm.do("fight.start", combatants=[vera, ogre], initiative={vera: 1})
    assert gm.view.fight.current is None
    gm.do("fight.next")
    gm.do("fight.next")
    assert (gm.view.fight.round, gm.view.fight.current) == (3, ogre)


@in_stress
def test_no_side_waits_for_a_sleeper(gm, ann, bob, vera, ogre):
    otto = someone(gm, bob, "stress", "Otto")
    gm.do("fight.start", combatants=[vera, otto, ogre], d20=[20, 20])
    ann.do("attack", attacks=[{"by": vera}], targets=[ogre])
    assert gm.view.fight.waiting == (otto,)
    mark(gm, otto, "Asleep")
    assert gm.view.fight.side == "foes"


@pytest.mark.parametrize("rules", ["luck", "burn"])
@pytest.mark.parametrize("seed", range(3))
def test_the_turn_never_comes_to_someone_who_is_stopped(gm, seed):
    chance = random.Random(seed)
    foes = [gm.foe(f"Rat {letter}", hp=5, hidden=letter == "D") for letter in "ABCD"]
    gm.do("fight.start", combatants=foes)
    for _ in range(20):
        mark(gm, chance.choice(foes[:3]), "Stunned", rounds=chance.randint(1, 2))
        was_hidden_turn = gm.view.fight.current == foes[3]
        gm.do("fight.next")
        acting = gm.view.fight.current
        assert was_hidden_turn or acting is None or not gm.sees(acting).stopped_by


# Each round, and the ends


@every_game
def test_poison_works_once_a_round_for_as_many_rounds_as_it_lasts(gm, vera, ogre):
    gm.do("fight.start", combatants=[ogre, vera])
    next_round(gm)
    mark(gm, ogre, "Venom", rounds=3, each_round=POISON)
    began = next_round(gm)
    assert gm.sees(ogre).hp == 89
    gm.do("undo", entry=began.id)
    assert gm.sees(ogre).hp == 90
    for _ in range(5):
        next_round(gm)
    assert (gm.sees(ogre).hp, marks(gm, ogre)) == (87, [])


def test_a_round_that_is_begun_twice_poisons_once(gm, vera, ogre):
    gm.do("fight.start", combatants=[ogre, vera])
    mark(gm, ogre, "Venom", damage="1")
    next_round(gm)
    gm.do("fight.previous")
    next_round(gm)
    assert gm.sees(ogre).hp == 89


@pytest.mark.parametrize(("lasts", "lost"), [({"rounds": 4}, 4), ({"rounds": 9}, 9), ({"minutes": 2}, 12)])
def test_moving_the_clock_works_out_the_rounds_on_the_way(gm, ogre, lasts, lost):
    mark(gm, ogre, "Venom", each_round=POISON, **lasts)
    assert "Ogre is Venom" in gm.view.costs["clock.advance:60"].question
    gm.do("clock.advance", minutes=60)
    assert (gm.sees(ogre).hp, marks(gm, ogre)) == (90 - lost, [])


@pytest.mark.parametrize("rules", ["luck", "stress"])
def test_a_week_of_poison_is_worked_out_to_the_death(gm, vera):
    mark(gm, vera, "Venom", damage="d4")
    gm.do("clock.advance", minutes=7 * 24 * 60)
    assert gm.sees(vera).out_of_play
    assert gm.view.clock.day == 8


@pytest.mark.parametrize("step", [{"do": "heal", "amount": 1}, {"do": "test", "ability": "str"}])
def test_a_week_of_what_never_ends_is_refused(party, gm, vera, step):
    mark(gm, vera, "Restless", each_round=[step])
    before = party.state()
    assert "too many rounds" in gm.refused("clock.advance", minutes=7 * 24 * 60)
    assert party.state() == before


@every_game
@pytest.mark.parametrize("fall", ["harm", "foe.remove"])
def test_a_condition_ends_with_its_source_and_comes_back_with_it(gm, ann, vera, fall):
    snake = gm.foe("Snake", hp=1)
    mark(gm, vera, "Poisoned", source=snake)
    assert "ends when Snake falls" in ann.sees(vera).marks[0].does
    end = gm.do(fall, **({"target": snake, "amount": 50} if fall == "harm" else {"foe": snake}))
    assert "Vera is no longer Poisoned" in ann.entry(end.id).text
    gm.do("undo", entry=end.id)
    assert marks(ann, vera) == ["Poisoned"]


def test_a_foes_grip_ends_with_that_foe(gm, vera, ogre):
    gm.do("steps.run", steps=[{"do": "condition", "name": "Grabbed"}], character=ogre, targets=[vera])
    gm.do("harm", target=ogre, amount=90)
    assert marks(gm, vera) == []


def test_the_scene_ends_only_those_that_end_with_it(gm, vera):
    mark(gm, vera, "In cover")
    mark(gm, vera, "Poisoned")
    gm.do("scene.end")
    assert marks(gm, vera) == ["Poisoned"]


def test_a_save_is_asked_for_once_each_round_until_it_is_made(gm, ann, vera, ogre):
    gm.do("fight.start", combatants=[ogre, vera])
    mark(gm, vera, "Bleeding")
    next_round(gm)
    next_round(gm)
    assert ann.prompts == ["test"]
    ann.answer("test", d20=2)
    next_round(gm)
    ann.answer("test", d20=19)
    assert (ann.sees(vera).hp, marks(ann, vera)) == (6, [])


def test_the_call_for_a_save_goes_with_its_condition(gm, ann, vera, ogre):
    gm.do("fight.start", combatants=[ogre, vera])
    (bleeding,) = mark(gm, vera, "Bleeding").created
    next_round(gm)
    gm.do("condition.remove", condition=bleeding)
    assert ann.prompts == []


@in_stress
def test_saves_are_rolled_as_the_clock_moves(gm, ann, vera):
    mark(gm, vera, "Bleeding")
    gm.do("clock.advance", minutes=600, d20=[19, 19, 2])
    assert (ann.sees(vera).hp, marks(ann, vera), ann.prompts) == (6, [], [])


@in_stress
@pytest.mark.parametrize("preset", ["cairn"])
def test_panic_in_cairn(gm, ann, vera, ogre):
    (panic,) = mark(gm, vera, "Panicked").created
    assert ann.sees(vera).hp == 0
    assert "impaired (Panicked)" in ann.do("attack", attacks=[{"by": vera}], targets=[ogre], d4=1).text
    gm.do("harm", target=vera, amount=2)
    ann.answer("critical_damage", d20=1)
    assert ann.sees(vera).abilities["str"] == 8

    gm.do("fight.start", combatants=[vera, ogre])
    assert gm.view.fight.side == "foes"
    assert ann.refused("condition.shake_off", condition=panic)
    gm.do("side.resolve")
    ann.do("condition.shake_off", condition=panic, d20=3)
    assert (ann.sees(vera).hp, marks(ann, vera), gm.view.fight.side) == (9, [], "foes")


# The list, files and secrets


@every_game
def test_the_gm_rewrites_one_of_the_games_and_those_who_have_it_stay_as_they_are(gm, ann, vera, ogre):
    mark(gm, vera, "Asleep")
    (own,) = gm.do("condition.define", fields={"name": "Asleep", "lasts": 2, "unit": "hour"}).created
    mark(gm, ogre, "Asleep")
    assert (gm.sees(vera).stopped_by, gm.sees(ogre).stopped_by) == ("Asleep", None)
    assert gm.sees(ogre).marks[0].left == "2 hours"
    gm.do("content.remove", content=own)
    mark(gm, ogre, "Asleep")
    assert gm.sees(ogre).stopped_by == "Asleep"
    assert ann.view.known_conditions == ()


@pytest.mark.parametrize(
    "effects",
    [
        {"ability": "charm"},
        {"traits": ["no_hp"]},
        {"save": {"do": "heal", "amount": 1}},
        {"each_round": [{"do": "juggle"}]},
        {"stops": True, "save": {"do": "test", "ability": "str"}, "save_takes_action": True},
    ],
)
def test_effects_that_could_never_work_are_refused_in_the_editor_and_in_a_pack(gm, effects):
    fields = {"name": "Odd", "effects": effects}
    assert gm.refused("condition.define", fields=fields)
    assert gm.refused("import", content=[{"kind": "known_condition", "fields": fields}]).startswith("Odd: ")


def test_a_pack_carries_the_campaigns_conditions(gm, new_party):
    gm.do("condition.define", fields={"name": "Seasick", "effects": {"modifier": -3, "ability": "agi"}})
    game, table = gm.seat.campaign.game, gm.seat.campaign.table
    other = new_party().gm
    other.do("import", **import_of(game, pack_of(game, table, table.all(OwnCondition))).model_dump(mode="json"))
    sailor = other.character()
    mark(other, sailor, "Seasick")
    totals = [other.do("test", character=sailor, ability=each, d20=10).result["total"] for each in ("agi", "str")]
    assert totals == [7, 10]


@every_game
def test_a_character_file_keeps_the_effects(gm, ann, vera, new_party):
    mark(gm, vera, "Asleep", modifier=-1, each_round=POISON, minutes=5)
    campaign = ann.seat.campaign
    file = portable_form(campaign.game, campaign.table, ann.seat.viewer, vera)
    other = new_party().ann
    other.do("import", character=file.model_dump(mode="json"))
    assert other.view.characters[0].marks[0].does == ann.sees(vera).marks[0].does
    assert other.view.characters[0].stopped_by == "Asleep"


def test_players_learn_neither_a_hidden_source_nor_the_prep_that_a_step_names(gm, ann, vera):
    witch = gm.foe("Witch", hidden=True)
    mark(gm, vera, "Cursed", source=witch, each_round=[{"do": "counter", "name": "Doom"}, *POISON])
    campaign = ann.seat.campaign
    file = portable_form(campaign.game, campaign.table, ann.seat.viewer, vera)
    known = json.dumps([ann.view.model_dump_json(), [entry.text for entry in ann.log()], file.model_dump_json()])
    assert [secret for secret in ("Witch", witch, "Doom") if secret in known] == []
    assert "Doom" in gm.sees(vera).marks[0].does


def test_steps_that_a_player_wrote_wait_for_the_gm_to_read_the_prep(gm, ann, vera, ogre):
    gm.do("fight.start", combatants=[ogre, vera])
    mark(ann, vera, "Loud", each_round=[{"do": "foe", "name": "Guard dog"}])
    next_round(gm)
    assert (len(gm.view.foes), gm.prompts) == (1, ["for_gm"])


@pytest.mark.parametrize(("rules", "wakes"), [("luck", False), ("stress", True)])
def test_a_sleeper_whom_an_older_version_stored_is_not_stopped(gm, wakes):
    game = gm.seat.campaign.game
    old = Stored("mark", "condition", {"id": "mark", "figure": "vera", "name": "Asleep", "until": None})
    (upgraded,) = upgraded_document(old, after(2, game.upgrades))
    effects = Condition.model_validate(upgraded.fields).effects
    assert (effects.stops, effects.attacks_on, effects.ends_on_harm) == (False, "", wakes)


def test_a_phrase_of_a_book_brings_the_effects_of_its_condition(gm, vera):
    steps = gm.seat.campaign.game.suggest_steps("Anyone who drinks is paralyzed for 2 rounds.")
    gm.do("steps.run", steps=[step.model_dump() for step in steps], targets=[vera])
    assert gm.sees(vera).stopped_by == "Paralyzed"


def test_one_that_lasts_until_someone_falls_does_not_travel_without_them(gm, ann):
    vera = ann.character()
    gm.do("condition.add", targets=[vera], name="Poisoned", damage="1", source=gm.foe())
    gm.do("condition.add", targets=[vera], name="Muddy")
    assert [each["name"] for each in exported(ann, vera)["conditions"]] == ["Muddy"]
