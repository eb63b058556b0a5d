import pytest

from app.rules.registry import GAMES

stress = pytest.mark.parametrize("rules", ["stress"])
burn = pytest.mark.parametrize("rules", ["burn"])


def hire(gm, player, **sheet):
    ally = gm.foe("Porter", hp=6, **sheet)
    gm.do("foe.side", foe=ally, side="ally", seat=player.seat.viewer.seat)
    return ally


@pytest.mark.parametrize("rules", GAMES)
def test_only_its_player_sees_an_allys_sheet_and_only_while_it_is_theirs(gm, ann, bob):
    ally, foe = hire(gm, ann, powers=[{"name": "Knows the way"}]), gm.foe()
    assert [(each.sees(ally).side, each.sees(ally).hp, len(each.sees(ally).powers)) for each in (ann, bob)] == [
        ("ally", 6, 1),
        ("ally", None, 0),
    ]
    assert (ann.view.targets.enemies_of(ally), ann.view.targets.enemies_of(foe)) == ([foe], [ally])
    gm.do("foe.side", foe=ally, side="neutral")
    assert (ann.sees(ally), ann.view.targets.enemies_of(foe)) == (bob.sees(ally), [])


@pytest.mark.parametrize("rules", GAMES)
def test_a_true_name_reaches_no_player_until_it_is_unmasked(gm, ann):
    foe = gm.foe("Count Vasko", hidden=True, hp=9)
    gm.do("foe.alias", foe=foe, alias="The stranger")
    gm.do("foe.reveal", foe=foe)
    gm.do("foe.edit", foe=foe, sheet={"name": "Countess Vasko"})
    gm.do("fight.start", combatants=[foe])
    gm.do("harm", target=foe, amount=1)
    gm.do("say", text="Good evening", character=foe)
    assert "Vasko" not in str(ann.view) + str(ann.log())
    assert (ann.sees(foe).name, gm.sees(foe).name, gm.sees(foe).alias) == (
        "The stranger",
        "Countess Vasko",
        "The stranger",
    )
    assert ann.entry(gm.do("foe.alias", foe=foe, alias="").id).text == "The stranger is unmasked as Countess Vasko"


def test_an_ally_rolls_a_plain_d20_and_a_character_can_be_attacked(gm, ann, bob):
    vera, otis, foe = ann.character(), bob.character("Otis"), gm.foe(hp=9)
    ally = hire(gm, ann, attacks=[{"name": "Club", "dice": "d6"}])
    assert ann.do("foe.attack", attacker=ally, target=foe, d20=12, d6=4).result["damage"] == 4
    assert gm.do("foe.attack", attacker=foe, target=ally, d20=11).result["success"] is False
    assert "not yours" in bob.refused("foe.attack", attacker=ally, target=foe)
    blow = ann.do("attack", character=vera, target=otis, d20=15, d2=2)
    bob.do("luck.spend", character=otis, entry=blow.id, spend="reduce_damage", d6=1)
    assert (gm.sees(foe).hp, gm.sees(otis).hp) == (5, 4)


def test_an_attack_ignores_armor_calls_for_a_test_and_reminds_the_gm(gm, ann):
    vera = ann.character(equipment=["Stab vest"])
    touch = {"name": "Touch", "dice": "d2", "pierce": True, "save": "tgh", "save_or": "Chilled", "on_critical": "Ages"}
    gm.do("foe.attack", attacker=gm.foe("Ghost", attacks=[touch]), target=vera)
    assert ann.answer("defend", d20=1, d2=1).result["damage"] == 2
    assert (ann.prompts, gm.view.prompts[0].question) == (["test"], "On Vera: Ages")
    ann.answer("test", d20=2)
    assert ([mark.name for mark in ann.sees(vera).marks], "Ages" in str(ann.log())) == (["Chilled"], False)


def test_a_revolver_empties_and_is_reloaded(gm, ann):
    vera = ann.character(equipment=["Revolver"])
    shot = {"character": vera, "target": gm.foe(), "weapon": "Revolver"}
    assert "Revolver: 0 shots left" in [ann.do("attack", **shot, d20=2) for _ in range(6)][-1].text
    assert "Reload it first" in ann.refused("attack", **shot)
    ann.do("item.reload", character=vera, item=ann.sees(vera).weapons[0].id)
    assert "5 shots left" in ann.do("attack", **shot, d20=2).text


@stress
def test_an_ally_acts_with_the_characters_until_it_turns(gm, ann):
    vera, foe = ann.character(), gm.foe(hp=30)
    ally = hire(gm, ann, attacks=[{"name": "Club", "dice": "d8"}])
    gm.do("fight.start", combatants=[vera, ally, foe], d20=[1, 1])
    ann.do("attack", attacks=[{"by": vera}], targets=[foe])
    assert ann.view.fight.waiting == (ally,)
    ann.do("attack", attacks=[{"by": ally}], targets=[foe], d4=1, d8=7)
    assert (gm.sees(foe).hp, gm.view.fight.round) == (23, 1)
    ann.do("attack", attacks=[{"by": ally}], targets=[foe])
    gm.do("foe.side", foe=ally, side="foe")
    ann.do("declare", character=vera, deed="wait")
    assert (gm.sees(foe).hp, set(gm.view.fight.waiting)) == (23, {ally, foe})


@stress
def test_using_or_reloading_takes_the_turn(gm, ann, bob):
    vera, otis = ann.character(), bob.character("Otis")
    ann.do("item.add", character=vera, fields={"name": "Flare gun", "dice": "d6", "uses": 0, "max_uses": 2})
    gm.do("fight.start", combatants=[vera, otis, gm.foe()], d20=[1, 1])
    ann.do("item.reload", character=vera, item=ann.sees(vera).items[0].id)
    assert "already acted" in ann.refused("declare", character=vera, deed="wait")
    bob.do("declare", character=otis, deed="wait")
    assert (ann.sees(vera).items[0].uses, ann.view.fight.round) == (2, 1)


@stress
def test_only_the_attack_whose_die_counts_has_its_effect(gm, ann):
    vera = gm.character(armor=2, hp=1, abilities={"str": 10, "dex": 10, "ctrl": 10})
    gm.do("character.hand", character=vera, seat=ann.seat.viewer.seat)
    ghost = gm.foe("Ghost", attacks=[{"name": "Touch", "dice": "d6", "pierce": True, "ability": "dex"}])
    wolf = gm.foe("Wolf", attacks=[{"name": "Bite", "dice": "d8", "on_critical": "It drags them off"}])
    both = {"attacks": [{"by": ghost}, {"by": wolf}], "targets": [vera]}
    gm.do("attack", **both, d6=3, d8=2)
    assert (ann.sees(vera).hp, ann.sees(vera).abilities["dex"]) == (1, 7)
    gm.do("attack", **both, d6=3, d8=5)
    assert gm.prompts == ["critical_damage"]
    ann.answer("critical_damage", d20=20)
    assert [prompt.question for prompt in gm.view.prompts] == ["On Vera: It drags them off"]
    assert "drags" not in str(ann.view) + str(ann.log())


@burn
@pytest.mark.parametrize(("burned", "hp", "marks"), [(False, 5, []), (True, 2, ["Knocked down"])])
def test_a_skill_deals_its_value_after_the_burns_and_only_its_unlocked_clauses(gm, ann, burned, hp, marks):
    wren, ogre = ann.character("Wren", base={"might": 3}), gm.foe("Ogre", hp=9)
    designs = {card.name: card.id for card in gm.view.library.cards}
    blow, mist = (
        gm.do("card.deal", character=wren, content=designs[n]).created[0] for n in ("Hammer Blow", "Red Mist")
    )
    commit = [{"card": blow, "mode": "play", "targets": [ogre]}, {"card": mist, "mode": "burn" if burned else "keep"}]
    entry = ann.do("card.commit", character=wren, commit=commit)
    assert (gm.sees(ogre).hp, [mark.name for mark in gm.sees(ogre).marks], "9 →" in entry.text) == (hp, marks, False)


@burn
def test_a_character_with_health_can_be_harmed(gm, ann):
    wren = ann.character("Wren")
    gm.do("counter.create", name="Health", on=wren, value=3, max=3)
    assert "Health: 3 → 0\nWren goes down" in gm.do("harm", target=wren, amount=5).text
