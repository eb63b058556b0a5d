import pytest

from app.play.analysis.dice_stats import PlayerDice, chance_of_exceeding, tallies
from app.play.analysis.recap import recap


def counts(person, session=None):
    return recap(person.campaigns.log, person.seat, session).counts


def faces(person, session=None):
    found = tallies(person.campaigns.log, person.seat, session)
    return {t.name: [face for face, count in enumerate(t.counts, 1) for _ in range(count)] for t in found}


def test_a_recap_gathers_its_own_sessions_moments_each_with_its_entry(gm, ann):
    vera, cultist = ann.character(), gm.foe(hp=1)
    fight = gm.do("fight.start", combatants=[vera, cultist])
    blow = ann.do("attack", character=vera, target=cultist, d20=20)
    gm.do("session.start")
    gm.do("harm", target=vera, amount=99)
    ann.answer("broken", d20=1)
    first = recap(ann.campaigns.log, ann.seat, 1)
    assert [(h.entry, h.moments) for h in first.highlights] == [
        (fight.id, ("Fight",)),
        (blow.id, ("Critical", "Foe defeated")),
    ]
    assert counts(ann) == {"Broken": 1, "Fumble": 1, "Death": 1}


def test_what_was_undone_or_superseded_does_not_count(gm, ann):
    vera = ann.character()
    fumble = ann.do("test", character=vera, ability="str", d20=1)
    once = ann.do("luck.spend", character=vera, entry=fumble.id, spend="reroll", d20=5)
    twice = ann.do("luck.spend", character=vera, entry=once.id, spend="reroll", d20=9)
    assert counts(ann) == {"Luck spent": 2}
    gm.do("undo", entry=twice.id)
    assert counts(ann) == {"Luck spent": 1}
    gm.do("undo", entry=once.id)
    assert counts(ann) == {"Fumble": 1}


def test_secrets_stay_out_of_recaps_and_tallies_until_revealed_and_then_count_once(gm, ann, bob):
    vera = ann.character()
    gm.do("harm", target=gm.foe("Lurker", hidden=True, hp=1), amount=5)
    blind = ann.do("test", character=vera, ability="str", visibility="blind", d20=20)
    assert counts(ann) == counts(bob) == faces(ann) == faces(bob) == {}
    gm.do("undo", entry=gm.do("reveal", entry=blind.id).id)
    gm.do("reveal", entry=blind.id)
    assert [counts(gm), counts(bob)] == [{"Foe defeated": 1, "Critical": 1}, {"Critical": 1}]
    assert faces(gm) == faces(ann) == faces(bob) == {"Ann": [20]}


@pytest.mark.parametrize("rules", ["stress"])
def test_stress_and_fallout_marks_its_own_moments(gm, ann):
    vera = ann.character()
    gm.do("fight.start", combatants=[vera])
    ann.do("fallout.take", character=vera)
    gm.do("harm", target=vera, amount=99)
    assert counts(ann) == {"Fight": 1, "Fallout": 1, "Retirement": 1}


@pytest.mark.parametrize("rules", ["stress"])
def test_untreated_critical_damage_is_one_death_and_no_retirement(gm, ann):
    gm.do("harm", target=ann.character(hp=1), amount=2)
    ann.answer("critical_damage", d20=20)
    gm.do("clock.advance", minutes=60)
    assert counts(ann) == {"Critical damage": 1, "Death": 1}


def test_an_injury_and_a_level_are_moments(gm, ann):
    vera = ann.character()
    gm.do("level.grant", characters=[vera])
    ann.answer("level", choice="luck")
    gm.do("harm", target=vera, amount=99)
    ann.answer("broken", d20=9)
    assert counts(ann) == {"Level": 1, "Broken": 1, "Injury": 1}


@pytest.mark.parametrize("rules", ["burn"])
def test_commit_and_burn_marks_each_card_burned(gm, ann):
    vera = ann.character()
    cards = [gm.do("card.deal", character=vera, card={"name": name, "burn": {"might": 1}}) for name in "AB"]
    ann.do("card.commit", character=vera, commit=[{"card": card.created[0], "mode": "burn"} for card in cards])
    assert counts(ann) == {"Card burned": 2}


@pytest.mark.parametrize("rules", ["burn"])
def test_a_challenge_is_in_the_recap_if_it_says_what_was_attempted(gm, ann):
    vera = ann.character()
    for about in ("", "Hold the gate"):
        gm.do("challenge.set", character=vera, attribute="might", about=about)
        ann.answer("challenge", concede=True)
    assert counts(ann) == {"Challenge": 1}


def test_every_d20_thrown_counts_once_whether_dropped_rerolled_or_undone(gm, ann, bob):
    vera = ann.character()
    test = ann.do("test", character=vera, ability="str", advantage=True, d20=[4, 4])
    ann.do("luck.spend", character=vera, entry=test.id, spend="reroll", die=test.dice[0].key, d20=4)
    gm.do("session.start")
    gm.do("undo", entry=bob.do("roll", expression="d20+d6", d20=11).id)
    bob.do("roll", expression="d20", visibility="private", d20=7)
    assert faces(ann) == {"Ann": [4, 4, 4], "Bob": [11]}
    assert faces(bob, session=2) == {"Bob": [7, 11]}


@pytest.mark.parametrize(("chi_squared", "chance"), [(0, 1), (10.117, 0.95), (30.144, 0.05), (43.820, 0.001)])
def test_the_chance_of_being_so_uneven_agrees_with_the_printed_tables(chi_squared, chance):
    assert chance_of_exceeding(chi_squared) == pytest.approx(chance, rel=1e-3)


def test_a_die_is_judged_only_after_a_hundred_rolls():
    assert PlayerDice.of("Ann", [20] * 99).as_uneven is None
    assert PlayerDice.of("Ann", [20] * 100).as_uneven < 1e-9
    assert PlayerDice.of("Ann", [*range(1, 21)] * 5).as_uneven == 1


def test_an_encounter_counts_as_a_fight_and_foes_who_join_it_do_not(gm, ann):
    groups = [{"creature": gm.view.prep.bestiary[0].id}]
    (ambush,) = gm.do("encounter.save", fields={"name": "Ambush", "groups": groups}).created
    gm.do("encounter.start", encounter=ambush)
    gm.do("encounter.start", encounter=ambush)
    assert counts(gm) == counts(ann) == {"Fight": 1}


@pytest.mark.parametrize("rules", ["luck", "stress", "burn"])
def test_a_fight_is_remembered_by_the_foes_that_the_reader_knew_of(gm, ann):
    foes = [gm.foe("Eel 1"), gm.foe("Ferryman"), gm.foe("Eel 2"), gm.foe("Eel 3", hidden=True)]
    gm.do("fight.start", combatants=[ann.character(), *foes])
    told = [[h.headline.parts for h in recap(p.campaigns.log, p.seat).highlights] for p in (ann, gm)]
    assert told == [
        [("A fight begins with Eel ×2 and Ferryman",)],
        [("A fight begins with Eel ×2, Ferryman and Eel 3 (hidden)",)],
    ]
