import pytest

from app.rules.core.documents import Table
from app.rules.registry import GAMES
from app.rules.table.steps.phrases import usage_in
from app.rules.table.steps.running import in_words
from tests.exchange.uploading import exported, imported


def give(person, figure, *steps, name="Trick", **use):
    person.do("power.save", character=figure, name=name)
    person.do("use.save", on=figure, thing=name, use={"steps": steps, **use})
    return {"character": figure, "thing": name}


def test_patch_up_heals_someone_elses_character_once_a_day_and_luck_rerolls_it(gm, ann, bob):
    medic, otis = ann.character(class_name="Responder", power="Patch Up"), bob.character("Otis")
    gm.do("harm", target=otis, amount=4)
    use = {"character": medic, "thing": "patch up", "targets": [otis]}
    assert "Choose who" in ann.refused("use", character=medic, thing="Patch Up")
    entry = ann.do("use", **use, d4=1)
    ann.do("luck.spend", character=medic, entry=entry.id, spend="reroll", d4=3)
    assert (bob.sees(otis).hp, ann.sees(medic).uses["Patch Up"].left) == (4, 0)
    assert ann.refused("use", **use) == "Patch Up has no uses left. It comes back tomorrow."
    assert "not yours" in bob.refused("use", **use)


def test_a_refused_step_or_an_unpaid_cost_spends_nothing(party, gm, ann):
    vera = ann.character()
    costly = give(ann, vera, {"do": "roll", "amount": "d6"}, cost="luck", cost_amount=2, uses=3)
    broken = give(ann, vera, {"do": "counter", "name": "Nowhere", "on": "self"}, name="Other", uses=1)
    ann.do("use", **costly)
    before = party.state()
    assert "costs 2 Luck" in ann.refused("use", **costly)
    assert "no counter called “Nowhere”" in ann.refused("use", **broken)
    assert (party.state(), ann.sees(vera).luck) == (before, 0)


@pytest.mark.parametrize(("face", "hp", "marks"), [(19, 5, []), (3, 3, ["Shaken"])])
def test_steps_after_a_test_happen_only_if_it_fails(gm, ann, face, hp, marks):
    vera, ghost = ann.character(), gm.foe("Ghost")
    failure = [
        {"do": "pierce", "amount": 2, "if_failed": True},
        {"do": "condition", "name": "Shaken", "if_failed": True},
    ]
    gm.do(
        "use",
        **give(gm, ghost, {"do": "test", "ability": "nerve", "amount": 14}, *failure, name="Wail"),
        targets=[vera],
    )
    assert ann.view.prompts[0].question == "Wail: Vera must test NERVE"
    assert gm.view.prompts[0].on_failure == "deal 2 damage, ignoring armor; Shaken"
    assert "Shaken" not in str(ann.view) + str(ann.log())
    gm.do("foe.remove", foe=ghost)
    assert ann.answer("test", d20=face).result["success"] == (face == 19)
    assert (ann.sees(vera).hp, [mark.name for mark in ann.sees(vera).marks]) == (hp, marks)


def test_a_power_that_is_used_on_several_passes_over_those_it_cannot_reach(gm, ann, bob):
    vera, otis = ann.character(), bob.character("Otis")
    gm.do("harm", target=otis, amount=99)
    whistle = give(gm, gm.foe(), {"do": "freeze"})
    assert "Broken" in gm.refused("use", **whistle, targets=[otis])
    assert "Passed over: Otis is Broken" in gm.do("use", **whistle, targets=[otis, vera]).text
    assert [prompt.kind for prompt in ann.view.prompts] == ["freeze"]


def test_one_use_of_a_first_aid_kit_treats_one_patient(gm, ann, bob):
    vera, otis = ann.character(equipment=["First aid kit"]), bob.character("Otis")
    refusal = ann.refused("use", character=vera, thing="First aid kit", targets=[vera, otis])
    assert refusal == "First aid kit can have at most 1 target, not 2."


def test_luck_that_saves_the_test_takes_its_failure_back(gm, ann):
    vera = ann.character()
    gm.do(
        "steps.run",
        steps=[{"do": "test", "ability": "agi"}, {"do": "harm", "amount": 2, "if_failed": True}],
        targets=[vera],
    )
    entry = ann.answer("test", d20=9)
    assert ann.sees(vera).hp == 3
    ann.do("luck.spend", character=vera, entry=entry.id, spend="lower_dr")
    assert ann.sees(vera).hp == 5


def test_a_failure_step_that_is_refused_does_not_jam_its_prompt(gm, ann):
    steps = [{"do": "test", "ability": "agi"}, {"do": "counter", "name": "Gone", "if_failed": True}]
    gm.do("steps.run", steps=steps, targets=[ann.character()])
    entry = ann.answer("test", d20=2)
    assert ("Gone" in entry.text, "Passed over" in gm.entry(entry.id).text, ann.prompts) == (False, True, [])


def test_a_players_steps_reach_no_secret_without_the_gm(gm, ann):
    vera = ann.character()
    gm.do("counter.create", name="Doom", hidden=True)
    assert "no counter" in ann.refused(
        "use", **give(ann, vera, {"do": "counter", "name": "Doom", "on": "self"}, name="Peek")
    )
    entry = ann.do("use", **give(ann, vera, {"do": "foe", "name": "Guard dog", "amount": 2}))
    assert (entry.created, ann.prompts, gm.view.foes) == ((), [], ())
    assert "not waiting for you" in ann.refused("prompt.answer", prompt=gm.view.prompts[0].id)
    gm.answer("for_gm")
    assert [foe.name for foe in ann.view.foes] == ["Guard dog 1", "Guard dog 2"]


def test_a_foe_never_rolls_a_test_so_the_gm_rules_on_it(gm, ann):
    vera, foe = ann.character(), gm.foe(hp=9)
    ann.do("use", **give(ann, vera, {"do": "freeze"}, {"do": "harm", "amount": 4, "if_failed": True}), targets=[foe])
    gm.answer("for_gm")
    assert gm.sees(foe).hp == 5


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        ({"do": "explode"}, "but not “explode”"),
        ({"do": "heal"}, "“Heal” needs its number or dice"),
        ({"do": "heal", "amount": "lots"}, "lots"),
        ({"do": "heal", "amount": 1, "if_failed": True}, "needs a test or save before it"),
        ({"do": "test", "ability": "charm"}, "“charm” is not STR"),
    ],
)
def test_a_step_that_could_never_run_is_refused_as_it_is_saved(ann, step, sentence):
    vera = ann.character()
    ann.do("power.save", character=vera, name="Trick")
    assert sentence in ann.refused("use.save", on=vera, thing="Trick", use={"steps": [step]})


@pytest.mark.parametrize(
    ("rules", "text", "words", "often"),
    [
        ("luck", "Once a day, spend ten minutes to heal someone for d4.", "heal d4", (1, "day")),
        ("stress", "DEX save with a penalty or suffer d4 damage.", "DEX save; if they fail, deal d4 damage", None),
        ("stress", "STR save with a rope for d4 damage.", "STR save; deal d4 damage", None),
        ("luck", "Test DR 14 Presence or take d6 damage.", "test PRE, DR 14; if they fail, deal d6 damage", None),
        ("stress", "WIL save or be paralyzed. 2/day.", "CTRL save; if they fail, Paralyzed", (2, "day")),
        ("stress", "STR save or be deprived.", "STR save; if they fail, deprived", None),
        ("stress", "They cannot be deprived. DEX save.", "DEX save", None),
        ("stress", "DEX save once per round or 1d4 STR damage.", "DEX save; if they fail, lose 1d4 STR", None),
        ("stress", "Deals d4 stress, and 1d6 STR damage.", "deal d4 stress; lose 1d6 STR", None),
        (
            "burn",
            "Deal {might + 1} harm.\nWits 4+: draw a card.",
            "deal {might + 1} harm; Wits 4+: draw 1 (self)",
            None,
        ),
    ],
)
def test_words_suggest_steps(rules, text, words, often):
    use = usage_in(text, GAMES[rules].suggest_steps(text))
    told = in_words(GAMES[rules], GAMES[rules].words(Table()), use.steps)
    assert (told, use.uses and (use.uses, use.refill)) == (words, often)


@pytest.mark.parametrize("rules", GAMES)
def test_steps_counters_and_money_travel_in_a_character_file(gm, ann, new_party):
    vera = ann.do("character.random").created[0]
    ann.do("use", **give(ann, vera, {"do": "pay", "amount": 5, "on": "self"}, uses=2))
    ann.do("counter.create", name="Torch", on=vera, value=2, max=6, tick={"by": -1, "minutes": 10})
    gm.do("counter.create", name="Curse", on=vera, hidden=True)
    file, bob = exported(ann, vera), new_party().bob
    twin = imported(bob, file).created[0]
    assert (exported(bob, twin), "Curse" in str(file)) == (file, False)
    assert (bob.sees(twin).money, bob.sees(twin).uses["Trick"].left, bob.view.counters[0].left) == (5, 1, "20 minutes")


@pytest.mark.parametrize("rules", ["stress"])
def test_an_item_has_one_count_whichever_editor_sets_it(gm):
    hero = gm.character(items=[{"name": "Wand", "uses": 5}], gear=[])
    wand = {"character": hero, "item": gm.sees(hero).items[0].id}

    def counts():
        item = gm.sees(hero).items[0]
        assert gm.sees(hero).uses[item.id].left == item.uses
        return item.uses, item.max_uses

    steps = [{"do": "roll", "amount": "d4"}]
    gm.do("use.save", on=hero, thing="Wand", use={"steps": steps})
    gm.do("use", character=hero, thing="Wand")
    gm.do("item.use", **wand)
    assert counts() == (3, None)
    gm.do("item.edit", **wand, fields={"max_uses": 5})
    assert counts() == (3, 5)
    gm.do("use.save", on=hero, thing="Wand", use={"steps": steps, "uses": 4, "refill": "day"})
    assert counts() == (2, 4)
    gm.do("clock.morning")
    assert counts() == (4, 4)


def test_new_gear_begins_with_all_the_shots_that_the_gm_has_given_it(gm):
    gun = gm.do("equipment.save", fields={"name": "Flare gun", "category": "ranged", "dice": "d4", "max_uses": 2})
    gm.do("content.edit", content=gun.result["content"], fields={"max_uses": 3})
    hero = gm.character()
    gm.do("equip", character=hero, equipment="Flare gun")
    assert gm.sees(hero).weapons[0].uses == 3
