"""No Health left, and a night's sleep."""

import pytest

from tests.rules.burn.cardplay import challenge, deal, marks


@pytest.fixture
def fall(gm, ann, isa):
    """The prompt that Isa's last point of Health leaves."""
    assert "Isa goes down" in gm.do("harm", target=isa, amount=9).text
    (prompt,) = ann.view.prompts
    return prompt.id


def test_a_wound_gets_a_character_up_with_half_their_health(ann, isa, fall):
    assert ann.sees(isa).woundable == ("might", "agility", "wits")
    assert "no Essence to lose" in ann.refused("prompt.answer", prompt=fall, fate="wound", attribute="essence")
    ann.do("prompt.answer", prompt=fall, fate="wound", attribute="agility")
    seen = ann.sees(isa)
    assert (seen.health, seen.current["agility"], seen.conditions) == (3, 3, ())


def test_one_who_stays_down_commits_nothing_until_healed(gm, ann, isa, fall):
    ann.do("prompt.answer", prompt=fall, fate="down")
    burn = marks(burn=[deal(gm, isa, might=1)])
    assert ann.sees(isa).conditions == ("Down",)
    assert "Isa is down" in ann.refused("card.commit", character=isa, commit=burn)
    assert "Isa is down" in ann.refused("prompt.answer", prompt=challenge(gm, isa), commit=burn)
    assert gm.do("harm", target=isa, amount=1).text == "Isa takes 1 harm"
    assert [prompt.kind for prompt in ann.view.prompts] == ["challenge"]
    assert "Isa gets up" in gm.do("heal", target=isa, amount=1).text
    ann.do("card.commit", character=isa, commit=burn)


def test_death_is_the_players_choice_and_can_be_undone(gm, ann, isa, fall):
    death = ann.do("prompt.answer", prompt=fall, fate="death")
    assert (ann.sees(isa).conditions, ann.sees(isa).out_of_play) == (("Dead",), True)
    assert "Isa is dead" in gm.refused("heal", target=isa, amount=1)
    ann.do("undo", entry=death.id)
    assert [prompt.id for prompt in ann.view.prompts] == [fall]


def test_the_counter_moved_by_hand_does_the_same(gm, ann, isa, fall):
    (health,) = gm.sees(isa).own_counters
    gm.do("counter.adjust", counter=health.id, by=1)
    assert (ann.prompts, ann.sees(isa).conditions) == ([], ())
    gm.do("counter.adjust", counter=health.id, by=-1)
    assert [prompt.kind for prompt in ann.view.prompts] == ["fall"]
    gm.do("counter.delete", counter=health.id)
    assert (ann.prompts, ann.sees(isa).conditions) == ([], ())


def test_a_camp_restores_health_and_begins_a_new_scene(gm, ann, isa):
    mule = gm.foe("Mule", hp=4)
    gm.do("foe.side", foe=mule, side="ally")
    ogre = gm.foe("Ogre", hp=4)
    ann.do("card.commit", character=isa, commit=marks(burn=[ann.sees(isa).hand[0].id]))
    for target in (isa, mule, ogre):
        gm.do("harm", target=target, amount=2 if target == ogre else 9)
    gm.do("procedure.run", procedure="Make camp")
    seen = ann.sees(isa)
    assert (seen.health, seen.conditions, seen.burns, seen.hand_size, ann.prompts) == (6, (), (), 5, [])
    assert (gm.sees(mule).hp, gm.sees(ogre).hp) == (4, 2)


def test_a_recap_tells_of_the_fall_and_not_of_each_blow(gm, ann, isa):
    gm.do("fight.start", combatants=[isa, gm.foe()])
    blow = ann.do("prompt.answer", prompt=challenge(gm, isa, about="Sweep"), concede=True)
    fall = gm.do("harm", target=isa, amount=9)
    assert [line.moment for entry in (blow, fall) for line in entry.lines if line.moment] == ["Down"]


def test_health_shows_before_the_first_harm(gm, ann, isa):
    assert (ann.sees(isa).health, ann.sees(isa).own_counters) == (6, ())


def test_mend_gets_a_friend_up(gm, ann, isa, fall):
    wren = gm.character("Wren")
    (mend,) = (card for card in gm.view.library.cards if card.name == "Mend")
    gm.do("card.deal", character=wren, content=mend.id)
    card = gm.sees(wren).hand[-1].id
    gm.do("card.commit", character=wren, commit=[{"card": card, "mode": "play", "targets": [isa]}])
    assert ann.sees(isa).health == gm.sees(wren).current["essence"] + 1
    assert (ann.sees(isa).status, ann.prompts) == ("ok", [])


def test_a_step_that_challenges_several_is_told_once(gm, isa):
    wren = gm.character("Wren")
    entry = gm.do("steps.run", steps=[{"do": "challenge", "ability": "wits", "amount": "5"}], targets=[isa, wren])
    assert entry.text.splitlines()[1:] == ["Isa and Wren face a Wits Challenge", "Target 5"]
    assert gm.prompts == ["challenge", "challenge"]
