import random

import pytest

from app.play.campaigns.shipped_content import add_own_procedures
from app.rules.table.prep.random_tables import RandomTable
from app.rules.table.things.named_things import supply_in

cairn = pytest.mark.parametrize(("rules", "preset"), [("stress", "cairn")])
every_game = pytest.mark.parametrize(
    ("rules", "preset"), [("luck", None), ("stress", None), ("burn", None), ("stress", "cairn")]
)
BURN = {"do": "burn_light"}
EAT = {"do": "eat"}


def wait(amount, unit="minute"):
    return {"do": "time", "amount": amount, "unit": unit}


def write(gm, *steps, name="Turn"):
    return gm.do("procedure.save", fields={"name": name, "steps": steps}).created[0]


def run(gm, procedure, **more):
    return gm.do("procedure.run", procedure=procedure, **more)


def take(person, character, gear):
    person.do("item.take", character=character, gear=gear)
    return {"character": character, "item": person.sees(character).items[-1].id}


def pack(person, character):
    return [(item.name, item.uses) for item in person.sees(character).items]


def candles(ann, **fields):
    vera = ann.character()
    ann.do("gear.save", character=vera, name="Candle", burns_for=60, **fields)
    ann.do("item.light", character=vera, item=ann.sees(vera).gear[-1].id)
    return vera


@every_game
def test_each_of_a_games_own_is_one_entry_and_one_undo_and_only_the_gms(party, gm, ann):
    ann.do("character.random")
    assert len(gm.view.procedures.each) >= 2
    assert ann.view.procedures.each == ()
    for procedure in gm.view.procedures.each:
        before, entries = party.state(), len(gm.log())
        entry = run(gm, procedure.name)
        assert (entry.text.splitlines()[0], len(gm.log())) == (procedure.name, entries + 1)
        gm.do("undo", entry=entry.id)
        assert party.state() == before
        assert "GM" in ann.refused("procedure.run", procedure=procedure.id)


@cairn
def test_a_dungeon_turn_is_a_secret_event_that_takes_no_time_and_no_light(gm, ann):
    hob = ann.character("Hob")
    ann.do("item.light", **take(ann, hob, "Torch"))
    entry = run(gm, "Dungeon turn", d6=4)
    assert "Loss" in str(entry)
    assert "Loss" not in str(ann.log())
    assert (gm.view.clock.time, pack(ann, hob), ann.view.supplies.bearers) == ("08:00", [("Torch", 2)], ("Hob",))


@cairn
@pytest.mark.parametrize("sleep", [lambda gm: run(gm, "Make camp"), lambda gm: gm.do("sleep.party")])
def test_a_torch_is_put_out_for_the_night_and_a_light_that_costs_nothing_is_not(gm, ann, sleep):
    hob, dov = ann.character("Hob"), ann.character("Dov")
    ann.do("item.light", **take(ann, hob, "Torch"))
    ann.do("item.add", character=dov, fields={"name": "Glowing stone", "supply": "light"})
    ann.do("item.light", character=dov, item=ann.sees(dov).items[-1].id)
    night = sleep(gm)
    assert "Hob puts out Torch" in night.text
    assert (pack(ann, hob), ann.view.supplies.bearers) == ([("Torch", 2)], ("Dov",))
    gm.do("undo", entry=night.id)
    assert ann.view.supplies.bearers == ("Hob", "Dov")


@cairn
def test_a_watch_is_eight_hours_and_an_event_and_the_weather_is_rolled_once_a_day(gm):
    gm.do("clock.season", season="Winter")
    first = str(run(gm, "Watch", d6=[2, 6]))
    assert ("Weather: Winter: Unpleasant" in first, "Discovery" in first) == (True, True)
    assert gm.view.procedures.today == ("Weather: Unpleasant",)
    assert "Weather" not in str(run(gm, "Watch", d6=2))
    assert (gm.view.clock.day, gm.view.clock.time, gm.view.procedures.today) == (2, "00:00", ())
    gm.do("clock.season", season="Fall")
    assert "Weather: Autumn: Fair" in str(run(gm, "Watch", d6=[2, 2]))


@cairn
def test_at_camp_those_who_eat_lose_their_fatigue_and_the_others_are_deprived_until_they_eat(gm, ann, bob):
    hob, issy = ann.character("Hob"), bob.character("Issy")
    take(ann, hob, "Rations")
    for character in (hob, issy):
        gm.do("fatigue.take", character=character)
    assert (bob.view.supplies.meals, bob.view.supplies.warnings) == (3, ("No food for Issy",))
    assert [cost.text for key, cost in gm.view.costs.items() if key.startswith("procedure")] == ["no food for Issy"]
    run(gm, "Make camp")
    assert (pack(gm, hob), pack(gm, issy)) == ([("Rations", 2)], [("Fatigue", None)])
    assert (gm.sees(hob).deprived, gm.sees(issy).deprived) == (False, True)
    gm.do("stash.add", name="Rations")
    run(gm, "Make camp")
    assert (pack(gm, issy), gm.sees(issy).deprived, gm.view.supplies.meals) == ([], False, 3)


@cairn
def test_a_mount_eats_after_the_characters_and_a_cart_does_not(gm, ann):
    hob = ann.character("Hob")
    take(ann, hob, "Rations")
    gm.do("container.add", name="Dobbin", is_mount=True)
    gm.do("container.add", name="Sledge")
    run(gm, "Make camp")
    assert (pack(gm, hob), gm.view.supplies.warnings) == ([("Rations", 1)], ("No food for Dobbin",))
    assert "nothing to feed Dobbin" in str(run(gm, "Make camp"))
    assert (pack(gm, hob), gm.sees(hob).deprived) == ([], False)


def test_in_luck_and_nerve_a_hungry_night_heals_nothing(gm, ann):
    vera = ann.character()
    gm.do("harm", target=vera, amount=2)
    hp = ann.sees(vera).hp
    run(gm, "Stop to eat")
    assert (ann.sees(vera).fed, ann.view.clock.time) == (False, "08:30")
    write(gm, EAT, wait(8, "hour"), {"do": "sleep"}, name="Camp out")
    run(gm, "Camp out")
    assert (ann.sees(vera).fed, ann.sees(vera).hp) == (False, hp)
    ann.do("equip", character=vera, equipment="Water and rations")
    ann.do("item.eat", character=vera, item=ann.sees(vera).gear[-1].id)
    assert (ann.sees(vera).fed, ann.view.supplies.meals) == (True, 2)
    night = run(gm, "Camp out", d6=1)
    assert ann.sees(vera).hp == hp + 1
    ann.do("luck.spend", **ann.entry(night.id).offers[0].params, d6=2)
    assert (ann.sees(vera).hp, ann.view.supplies.meals, ann.view.clock.time) == (hp + 2, 1, "00:30")


@cairn
def test_a_torch_is_lit_three_times_and_burns_until_it_is_put_out(gm, ann):
    hob = ann.character("Hob")
    torch = take(ann, hob, "Torch")
    for _ in range(2):
        ann.do("item.light", **torch)
        assert "already" in ann.refused("item.light", **torch)
        ann.do("item.put_out", **torch)
    ann.do("item.light", **torch)
    gm.do("clock.advance", minutes=366 * 24 * 60)
    assert (pack(ann, hob), ann.view.supplies.warnings) == ([("Torch", 0)], ("Nothing left to light after this",))
    ann.do("item.put_out", **torch)
    assert pack(ann, hob) == []


@cairn
def test_a_lantern_is_lit_six_times_for_each_can_of_oil(ann):
    hob = ann.character("Hob")
    lantern = take(ann, hob, "Lantern")
    take(ann, hob, "Oil can")
    for _ in range(6):
        ann.do("item.light", **lantern)
        ann.do("item.put_out", **lantern)
    assert "needs fuel" in ann.refused("item.light", **lantern)
    assert pack(ann, hob) == [("Lantern", None)]


@cairn
def test_it_is_the_mark_and_not_the_name_that_makes_food_or_light(gm, ann):
    hob = ann.character("Hob")
    ann.do("item.add", character=hob, fields={"name": "Rations", "uses": 3})
    ann.do("item.add", character=hob, fields={"name": "Хлеб", "uses": 2, "supply": "food"})
    run(gm, "Make camp")
    assert pack(ann, hob) == [("Rations", 3), ("Хлеб", 1)]
    gm.do("supplies.mark")
    assert ann.view.supplies.meals == 4


@pytest.mark.parametrize(
    ("name", "supply"),
    [
        *(("Rations (3 uses)", "food"), ("Torch ×2", "light"), ("Lantern", "lamp"), ("Oil Can", "fuel")),
        *(("Fire Oil", None), ("Torch bracket", None), ("Decorations", None)),
    ],
)
def test_a_thing_from_outside_is_first_marked_by_its_name(name, supply):
    assert supply_in(name) == supply


def test_a_timed_light_burns_down_with_the_clock_and_warns_first(gm, ann):
    vera = candles(ann, quantity=2)
    gm.do("clock.advance", minutes=50)
    assert (ann.view.supplies.light, ann.view.supplies.warnings) == ("10 minutes", ("The light is about to go out",))
    assert "Candle goes out" in str(gm.do("clock.advance", minutes=10))
    assert (ann.view.supplies.bearers, [item.title for item in ann.sees(vera).gear]) == ((), ["Candle"])


@pytest.mark.parametrize("seed", range(4))
def test_a_light_that_is_kept_burning_loses_exactly_the_time_that_passes(gm, ann, seed):
    chance = random.Random(seed)
    quantity, uses = chance.randint(1, 4), chance.choice([None, 1, 3])
    vera = candles(ann, quantity=quantity, uses=uses)
    left = quantity * (uses or 1) * 60
    while left > 0:
        minutes = chance.choice([10, 60, 75, 200])
        run(gm, write(gm, *chance.sample([wait(minutes), BURN], 2), name="Walk"))
        gm.do("content.remove", content=gm.view.procedures.each[-1].id)
        left -= minutes
        gear = ann.sees(vera).gear
        unlit = sum(60 * item.quantity * (1 if item.uses is None else item.uses) for item in gear)
        assert unlit + sum(item.flame.minutes for item in gear if item.flame) == max(left, 0)
        assert bool(ann.view.supplies.bearers) == (left > 0)


@pytest.mark.parametrize("seed", range(4))
def test_the_warning_names_exactly_those_who_then_go_without(gm, ann, seed):
    chance = random.Random(seed)
    for name in ("Hob", "Issy", "Jory"):
        character = ann.character(name)
        if meals := chance.randint(0, 3):
            ann.do("gear.save", character=character, name="Rations", quantity=meals)
    gm.do("stash.add", name="Water and rations", count=chance.randint(1, 2))
    gm.do("container.add", name="Dobbin", is_mount=True)
    meal = write(gm, EAT)
    for _ in range(5):
        before = ann.view.supplies
        run(gm, meal)
        warned = [name for name in ("Hob", "Issy", "Jory", "Dobbin") if name in str(before.warnings)]
        assert [each.name for each in ann.view.characters if not each.fed] == [n for n in warned if n != "Dobbin"]
        assert before.meals - ann.view.supplies.meals == 4 - len(warned)


def test_a_year_of_light_is_worked_out_or_refused(gm, ann):
    year = write(gm, wait(365, "day"), BURN)
    vera = candles(ann, uses=999, quantity=9)
    run(gm, year)
    assert sum(item.uses * item.quantity for item in ann.sees(vera).gear) == 9 * 999 - 365 * 24 - 1
    candles(ann, quantity=9_000)
    assert "more than 50" in gm.refused("procedure.run", procedure=year)
    too_long = write(gm, wait(300, "day"), wait(300, "day"), name="Siege")
    assert "at most 366 days" in gm.refused("procedure.run", procedure=too_long)


@cairn
def test_the_open_books_table_comes_first_and_its_columns_follow_the_season(gm):
    tables = [("Weather: Dry season", "Dust"), ("Weather: Wet season", "Flood"), ("Wilderness events", "Apes")]
    content = [
        {"kind": "random_table", "adventure": "Isle", "fields": fields_of(name, result)} for name, result in tables
    ]
    gm.do("import", pages=[{"title": "Shore", "text": "Sand.", "adventure": "Isle"}], content=content)
    gm.do("clock.season", season="Wet season")
    on_the_isle = str(run(gm, "Watch", page=gm.view.prep.pages[0].id))
    assert ("Flood" in on_the_isle, "Apes" in on_the_isle) == (True, True)
    assert "Apes" not in str(run(gm, "Watch"))


def fields_of(name, result):
    return RandomTable.fields_from({"name": name, "rows": [result, result]})


def test_the_tables_counter_moves_once_and_a_test_is_asked_of_each(gm, ann, bob):
    ann.character()
    bob.character("Otis")
    gm.do("counter.create", name="Tide", value=0)
    steps = [{"do": "counter", "name": "Tide"}, {"do": "heal", "amount": 1}, {"do": "test", "ability": "str"}]
    run(gm, write(gm, *steps, {"do": "harm", "amount": 1, "if_failed": True}))
    assert gm.view.counters[0].value == 1
    assert [bool(prompt.on_failure) for prompt in gm.view.prompts] == [True, True]


def test_what_could_not_work_is_refused(gm):
    assert "at least one step" in gm.refused("procedure.save", fields={"name": "Idle"})
    assert "belongs in a procedure" in gm.refused("steps.run", steps=[wait(5)])
    assert "no procedure called" in gm.refused("procedure.run", procedure="Dance")
    lost = write(gm, wait(5), {"do": "table", "name": "Omens"})
    assert "no table called “Omens”" in gm.refused("procedure.run", procedure=lost)
    assert gm.view.clock.time == "08:00"


@every_game
def test_a_campaign_without_them_sees_nothing_and_can_add_the_games_own(new_party):
    party = new_party(starter=False)
    gm = party.gm
    assert (gm.view.procedures.each, gm.view.supplies.meals) == ((), None)
    add_own_procedures(gm.campaigns, gm.seat)
    names = [procedure.name for procedure in gm.view.procedures.each]
    assert names == [procedure.name for procedure in new_party().gm.view.procedures.each]
    assert all(run(gm, name).text.startswith(name) for name in names)
    gm.do("content.edit", content=gm.view.procedures.each[0].id, fields={"steps": [EAT]})
    add_own_procedures(gm.campaigns, gm.seat)
    assert (len(gm.view.procedures.each), gm.view.procedures.each[0].summary) == (len(names), "Eat")


@pytest.mark.parametrize(
    ("rules", "preset", "night"), [("luck", None, "rest.party"), ("stress", "cairn", "sleep.party")]
)
def test_every_long_wait_asks_before_it_works_out_a_poison(gm, ann, night):
    gm.do("condition.add", targets=[ann.character()], name="Poisoned", damage="1")
    waits = [night, *(f"procedure.run:{each.id}" for each in gm.view.procedures.each if each.takes_time)]
    assert all("Vera is Poisoned" in gm.view.costs[each].question for each in waits)


@cairn
def test_a_mount_eats_its_feed_before_anyones_rations(gm, ann):
    vera = ann.character()
    take(ann, vera, "Rations")
    gm.do("container.add", name="Mule", is_mount=True)
    gm.do("stash.add", name="Animal feed")
    assert "Mule eats the stash’s Animal feed" in run(gm, write(gm, EAT)).text
    assert pack(ann, vera) == [("Rations", 2)]


@cairn
def test_a_sleeper_eats_nothing_and_no_meal_mends_a_scar(gm, ann):
    vera = ann.character(hp=3)
    rations = take(ann, vera, "Rations")
    gm.do("harm", target=vera, amount=3, pierce=True)
    ann.do("item.eat", **rations)
    assert gm.sees(vera).deprived
    gm.do("condition.add", targets=[vera], name="Asleep")
    assert "cannot act" in ann.refused("item.eat", **rations)


@cairn
def test_a_trap_that_ignores_armor_comes_off_an_ability_too(gm, ann):
    vera = ann.character(hp=5)
    strength = gm.sees(vera).abilities["str"]
    gm.do("steps.run", steps=[{"do": "pierce", "amount": 3}], targets=[vera])
    assert (gm.sees(vera).hp, gm.sees(vera).abilities["str"]) == (5, strength - 3)
