import pytest


@pytest.fixture
def abc(gm, ann, bob):
    """Ann's A, Bob's B and the foe C, in that order, with A acting."""
    ids = ann.character("A"), bob.character("B"), gm.foe("C")
    gm.do("fight.start", combatants=ids, initiative=dict(zip(ids, (20, 15, 10), strict=True)))
    return ids


def turns(*people):
    return {(person.view.fight.round, person.view.fight.current) for person in people}


def test_turns_go_down_the_order_and_round_again(gm, abc):
    seen = []
    for _ in range(4):
        seen += turns(gm)
        gm.do("fight.next")
    assert seen == [(1, abc[0]), (1, abc[1]), (1, abc[2]), (2, abc[0])]


def test_removing_or_adding_someone_above_leaves_the_turn_where_it_is(gm, ann, bob, abc):
    a, b, c = abc
    gm.do("fight.next")
    gm.do("fight.remove", combatant=a)
    assert turns(gm, ann, bob) == {(1, b)}
    d = gm.foe("D", initiative=18)
    gm.do("fight.add", combatant=d)
    assert (turns(gm, ann, bob), gm.view.fight.order) == ({(1, b)}, (d, b, c))


def test_removing_the_last_while_they_act_starts_the_next_round(gm, abc):
    gm.do("fight.next")
    gm.do("fight.next")
    gm.do("fight.remove", combatant=abc[2])
    assert turns(gm) == {(2, abc[0])}


def test_the_defeated_are_skipped(gm, abc):
    gm.do("harm", target=abc[2], amount=99)
    gm.do("fight.next")
    gm.do("fight.next")
    assert turns(gm) == {(2, abc[0])}


def test_next_with_everyone_defeated_or_gone_gets_a_plain_message(gm):
    rat = gm.foe()
    assert "no fight" in gm.refused("fight.next")
    gm.do("fight.start", combatants=[rat])
    gm.do("harm", target=rat, amount=99)
    assert "Nobody in this fight" in gm.refused("fight.next")
    gm.do("fight.remove", combatant=rat)
    assert "Nobody in this fight" in gm.refused("fight.next")


def test_the_gm_and_the_player_ending_one_turn_at_once_is_one_step(gm, ann, abc):
    ann.do("fight.next", current=abc[0], round=1)
    assert "already ended" in gm.refused("fight.next", current=abc[0], round=1)
    assert turns(gm) == {(1, abc[1])}


def test_a_player_ends_only_their_own_turn_and_is_told_who_is_next(ann, bob, abc):
    assert "not your turn" in bob.refused("fight.next")
    assert bob.view.fight.next == abc[1]


def test_the_gm_can_rearrange_the_order(gm, abc):
    a, b, c = abc
    gm.do("fight.move", combatant=c, before=a)
    assert (gm.view.fight.order, gm.view.fight.current) == ((c, a, b), a)
    gm.do("fight.initiative", combatant=b, initiative=25)
    assert gm.view.fight.order == (b, c, a)


def test_a_hidden_foe_gets_its_turn_on_the_gms_screen_alone(gm, ann, bob, abc):
    lurker = gm.foe("Lurker", hidden=True, initiative=17)
    gm.do("fight.add", combatant=lurker)
    ann.do("fight.next")
    assert (turns(gm), turns(ann, bob)) == ({(1, lurker)}, {(1, abc[1])})
    gm.do("fight.next")
    assert turns(gm, ann, bob) == {(1, abc[1])}


def test_copies_of_a_foe_are_numbered_on_from_the_last(gm):
    for _ in range(2):
        gm.do("foe.create", sheet={"name": "Cultist"}, count=2)
    assert [foe.name for foe in gm.view.foes] == ["Cultist 1", "Cultist 2", "Cultist 3", "Cultist 4"]


def test_removing_a_foe_takes_it_out_of_the_fight_and_withdraws_its_attack(gm, abc):
    gm.do("foe.attack", attacker=abc[2], target=abc[0])
    gm.do("foe.remove", foe=abc[2])
    assert (gm.view.fight.order, gm.prompts) == (abc[:2], [])


def test_foes_are_cleared_in_one_entry_that_counts_only_those_the_players_saw(party, gm, ann):
    foes = [gm.foe("Thug"), gm.foe("Dog"), gm.foe("Lurker", hidden=True)]
    before = party.state()
    cleared = gm.do("foe.clear", foes=foes)
    assert (gm.view.foes, ann.entry(cleared.id).text) == ((), "2 foes leave the table")
    gm.do("undo", entry=cleared.id)
    assert party.state() == before
    assert ann.entry(gm.do("foe.clear", foes=foes[2:]).id) is None
    assert "is not a foe" in gm.refused("foe.clear", foes=[foes[0], ann.character()])


def test_no_undo_gives_the_turn_to_someone_who_has_gone(gm, abc):
    passed = gm.do("fight.next")
    gm.do("fight.remove", combatant=abc[0])
    assert "left the fight" in gm.refused("undo", entry=passed.id)
    ended = gm.do("fight.end")
    gm.do("foe.remove", foe=abc[2])
    assert "C leaves the table" in gm.refused("undo", entry=ended.id)


def test_a_hidden_foe_revealed_on_its_turn_has_it_on_every_screen(gm, ann, bob, abc):
    lurker = gm.foe("Lurker", hidden=True, initiative=17)
    gm.do("fight.add", combatant=lurker)
    ann.do("fight.next")
    gm.do("foe.reveal", foe=lurker)
    assert turns(gm, bob) == {(1, lurker)}
    assert "not your turn" in bob.refused("fight.next")


def test_an_encounter_starts_without_the_dead(gm):
    vera, _ = gm.character(), gm.character("Otis", status="dead")
    groups = [{"creature": gm.view.prep.bestiary[0].id, "count": 1}]
    gm.do("encounter.start", encounter=gm.do("encounter.save", fields={"name": "Ambush", "groups": groups}).created[0])
    assert set(gm.view.fight.order) == {vera, gm.view.foes[0].id}


def test_leaving_a_fight_withdraws_the_call_for_initiative(gm, ann):
    vera = ann.character()
    gm.do("fight.start", combatants=[vera, gm.foe()], players_roll=True)
    assert ann.prompts == ["initiative"]
    gm.do("fight.remove", combatant=vera)
    assert ann.prompts == []
