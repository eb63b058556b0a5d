from datetime import UTC, datetime, timedelta

import pytest

from app.play.analysis.recap import choices, evenings, for_the_display, opening, previously
from app.play.analysis.recap.counting import counted_foes, counted_things
from app.play.writing import request
from app.rules.table.chat import recaps
from tests.books.reading import seat_of
from tests.exchange.moving import exported, imported
from tests.journal.retelling import recap_for, show, story, words_of
from tests.maps.mapping import new_map, pin


class Calendar:
    """The time at which entries are written."""

    def __init__(self):
        self.time = datetime(2031, 3, 7, 19, tzinfo=UTC)

    def now(self, zone):
        return self.time

    def pass_a_week(self):
        self.time += timedelta(days=7)


@pytest.fixture
def calendar(monkeypatch):
    monkeypatch.setattr(request, "datetime", calendar := Calendar())
    return calendar


def opens_on(person, calendar, since=""):
    return [words_of(each) for each in previously(person.campaigns.log, person.seat, calendar.time, since)]


def on_the_display(gm, calendar):
    return for_the_display(gm.campaigns.log, gm.campaigns.onlooker(gm.seat.campaign.display), calendar.time)


def test_an_evening_is_told_in_order_and_in_sentences(gm, ann, bob):
    vera, tom = ann.character("Vera"), bob.character("Tom")
    show(gm, "The tide map")
    gm.do("stash.add", name="Black pearl", count=2)
    gm.do("money.adjust", holder="stash", by=30)
    eels = gm.do("foe.create", sheet={"name": "Eel", "hp": 1}, count=3).created
    gm.do("fight.start", combatants=[vera, *eels])
    for eel in eels[:2]:
        gm.do("harm", target=eel, amount=9)
    gm.do("harm", target=tom, amount=99)
    gm.do("fight.end")
    bob.answer("broken", d20=1)
    gm.do("clock.advance", minutes=2 * 24 * 60)
    gm.do("foe.create", sheet={"name": "Jory"}, side="ally")
    assert story(ann) == (
        "Vera and Tom join the party. They are shown “The tide map”. Then they find two Black pearls and 30 coins. "
        "They fight three Eels, and defeat two of them. Tom dies. Two days pass. "
        "Jory joins the party."
    )
    told = recap_for(ann)
    assert [[each.name for each in named] for named in (told.shown, told.found)] == [["The tide map"], ["Black pearl"]]


def test_a_sentence_is_not_said_twice_running(gm, ann):
    vera = ann.character("Vera")
    for hp in (0, 1, 0):
        gm.do("character.edit", character=vera, sheet={"hp": hp})
    assert story(ann) == "Vera joins the party. Vera is Broken."


@pytest.mark.parametrize("rules", ["luck", "stress", "burn"])
def test_a_fight_is_won_in_every_game_and_its_hidden_foes_are_the_gms_secret(gm, ann):
    eel, lurker = gm.foe("Eel", hp=1), gm.foe("Lurker", hidden=True, hp=1)
    gm.do("fight.start", combatants=[ann.character(), eel, lurker])
    for foe in (eel, lurker):
        gm.do("harm", target=foe, amount=99)
    assert story(ann) == "Vera joins the party. The party fights the Eel and wins."
    assert [each.text for each in recap_for(gm).sentences if each.secret] == ["The party defeats Lurker."]


def test_only_what_comes_from_nowhere_is_found(gm, ann):
    vera = ann.character()
    (rope,) = gm.do("stash.add", name="Silk rope").created
    ann.do("stash.take", character=vera, item=rope)
    ann.do("item.give", character=vera, item=rope, to="stash")
    gm.do("money.adjust", holder=vera, by=9)
    ann.do("money.give", holder=vera, to="stash", amount=5)
    assert story(ann) == "Vera joins the party. The party finds a Silk rope."


def test_what_is_withdrawn_undone_or_only_tried_out_leaves_the_story(gm, ann, bob):
    showing = show(gm, "The letter")
    ann.do("entry.star", entry=showing.id)
    show(gm, "The map", to=[seat_of(bob)])
    find = gm.do("stash.add", name="Crown")
    ann.do("character.remove", character=ann.character("A trial"))
    assert story(ann) == "The party is shown “The letter” and finds a Crown."
    assert [each.secret for each in recap_for(bob).sentences] == [False, True, False]
    gm.do("undo", entry=find.id)
    withdrawal = gm.do("page.hide", page=showing.result["page"])
    assert story(ann) == ""
    gm.do("undo", entry=withdrawal.id)
    assert story(ann) == "The party is shown “The letter”."


def test_a_star_brings_a_line_to_those_who_may_read_it_and_tells_nobody_else(gm, ann, bob):
    vow = ann.do("say", text="I will ring it myself", character=ann.character())
    whisper = ann.do("say", text="/gm I keep the key.")
    before = bob.log()
    star = bob.do("entry.star", entry=vow.id)
    gm.do("entry.star", entry=vow.id)
    ann.do("entry.star", entry=whisper.id)
    assert story(bob) == "Vera joins the party. Vera says, “I will ring it myself”."
    assert story(ann) == story(gm) == f"{story(bob)} Ann whispers to the GM, “I keep the key.”"
    assert [entry.id for entry in bob.log()] == [*(entry.id for entry in before), star.id]
    assert bob.refused("entry.star", entry=whisper.id) == bob.refused("entry.star", entry="0123456789ab")
    assert "cannot be starred" in bob.refused("entry.star", entry=star.id)
    gm.do("undo", entry=gm.do("entry.unstar", entry=vow.id).id)
    assert ann.entry(vow.id).starred
    gm.do("undo", entry=vow.id)
    assert story(bob) == "Vera joins the party."


def test_a_star_follows_a_roll_that_is_changed_or_revealed(gm, ann, bob):
    vera = ann.character()
    test = ann.do("test", character=vera, ability="str", d20=2)
    bob.do("entry.star", entry=test.id)
    again = ann.do("luck.spend", character=vera, entry=test.id, spend="reroll", d20=19)
    assert (again.starred, "Success" in story(bob), "Fail" in story(bob)) == (True, True, False)
    bob.do("entry.unstar", entry=again.id)
    blind = ann.do("roll", expression="d6 # omen", visibility="blind", d6=4)
    gm.do("entry.star", entry=blind.id)
    assert (story(ann), ann.entry(blind.id).starred) == ("Vera joins the party.", None)
    gm.do("reveal", entry=blind.id)
    assert "omen" in story(bob)


def test_a_starred_line_is_told_without_its_sums_and_a_table_with_its_row(gm, ann):
    (omens,) = gm.do("table.save", fields={"name": "Omens", "text": "A dead heron\nFog"}).created
    gm.do("table.open", table=omens)
    for entry in (gm.do("harm", target=gm.foe("Eel", hp=9), amount=2), ann.do("table.roll", table=omens, d2=1)):
        ann.do("entry.star", entry=entry.id)
    assert story(gm).startswith("Eel takes 2 damage. ")
    assert ("A dead heron" in story(ann), "→" in story(gm)) == (True, False)


def test_each_seat_has_its_own_room_for_stars(gm, ann, monkeypatch):
    monkeypatch.setattr(recaps, "MOST_STARS", 1)
    first, second = (ann.do("say", text=text).id for text in ("One", "Two"))
    gm.do("entry.star", entry=first)
    assert "at most 1 lines" in gm.refused("entry.star", entry=second)
    assert ann.do("entry.star", entry=second)


def test_the_gm_writes_in_a_recap_and_leaves_things_out_unseen_and_it_survives_an_export(party, gm, ann):
    crown, _ = (gm.do("stash.add", name=name) for name in ("Crown", "Spoon"))
    gm.do("session.start")
    before = ann.log()
    gm.do("recap.edit", session=1, title="Low tide", text="It rained. %%Jory lied.%%")
    leaving = gm.do("recap.edit", session=1, told={crown.id: False})
    for person in (ann, imported(party, exported(gm)).ann):
        told = recap_for(person, 1)
        assert (told.title, told.text.strip(), words_of(told)) == ("Low tide", "It rained.", "The party finds a Spoon.")
    assert ann.log() == before
    assert [each.is_told for each in choices(gm.campaigns.log, gm.seat, 1)] == [False, True]
    gm.do("undo", entry=leaving.id)
    assert story(ann, 1) == "The party finds a Crown and a Spoon."
    assert "no such session" in gm.refused("recap.edit", session=3, title="Later")


def test_a_session_opens_on_the_last_and_on_those_that_were_missed(gm, ann, calendar):
    finds = []
    for name in ("Crown", "Spoon", "Key"):
        finds.append(gm.do("stash.add", name=name).id)
        calendar.pass_a_week()
        gm.do("roll", expression="d6", visibility="private")
        gm.do("session.start")
    assert opens_on(ann, calendar) == opens_on(ann, calendar, since=finds[2]) == ["The party finds a Key."]
    assert opens_on(ann, calendar, since=finds[0]) == ["The party finds a Spoon.", "The party finds a Key."]


def test_a_table_that_never_starts_a_session_is_told_by_evenings(gm, ann, calendar, monkeypatch):
    monkeypatch.setattr(opening, "ENOUGH", 2)
    for names in (("Crown", "Orb"), ("Spoon", "Fork"), ("Key",)):
        for name in names:
            gm.do("stash.add", name=name)
        calendar.pass_a_week()
    gm.do("stash.add", name="Tonight’s")
    assert len(recap_for(ann).story) == 4
    assert opens_on(ann, calendar) == ["The party finds a Spoon and a Fork. The party finds a Key."]
    monkeypatch.setattr(evenings, "MOST_ENTRIES", 5)
    later = recap_for(ann)
    assert words_of(later).startswith("The party finds a Spoon")
    assert words_of(recap_for(ann, before=later.earlier)) == "The party finds a Crown and an Orb."


def test_the_display_closes_the_evening_on_its_recap(gm, calendar):
    show(gm, "For all")
    gm.do("roll", expression="d6")
    assert on_the_display(gm, calendar) is None
    gm.do("session.end")
    assert [each.name for each in on_the_display(gm, calendar).shown] == ["For all"]


def test_the_display_has_what_every_player_knows_and_gives_way_to_play(gm, ann, calendar):
    show(gm, "For all")
    show(gm, "For two", to=[seat_of(ann), "display"])
    for nth in range(40):
        gm.do("entry.star", entry=ann.do("say", text=f"Line {nth}, which goes on for quite a while.").id)
    gm.do("session.start")
    told = words_of(on_the_display(gm, calendar))
    assert (len(told) <= opening.ON_ONE_SCREEN + 40, "Line 39" in told) == (True, True)
    assert [each.name for each in on_the_display(gm, calendar).shown] == ["For all"]
    ann.character()
    gm.do("roll", expression="d6", visibility="private")
    assert on_the_display(gm, calendar)
    ann.do("roll", expression="d6")
    assert on_the_display(gm, calendar) is None


def test_numbers_are_said_as_one_would_say_them():
    foes = ["Wolf 1", "Wolf 2", "Eel 3", "Ferryman", "Man of Straw 1", "Man of Straw 2"]
    assert counted_foes(foes) == ["two Wolves", "one Eel", "the Ferryman", "two Men of Straw"]
    assert counted_foes(["Centipede, Giant 1", "Centipede, Giant 2"]) == ["two Giant Centipedes"]
    things = ["Torch (3 uses)", "Ruby", "Rations", "Key", "鍵"]
    assert counted_things([*things[1:], "Marta’s key"]) == ["a Ruby", "Rations", "a Key", "鍵", "Marta’s key"]
    assert counted_things(["Brooch with emeralds"]) == ["a Brooch with emeralds"]
    assert counted_things(things * 2) == ["two Torches (3 uses)", "two Rubies", "two Rations", "two Keys", "two 鍵"]


def test_a_patron_a_job_and_a_days_travel_are_worth_retelling(gm, ann, bob):
    def add(kind, name, **more):
        return gm.do("journal.add", kind=kind, name=name, **more).result["card"]

    add("place", "The Drowned Rat", here=True)
    marta = add("person", "Marta Vane")
    job = add("lead", "Bring back the bell", text="She pays 200.", giver=marta)
    ann.do("entry.star", entry=gm.do("say", character=marta, text="Ring it, and you drown.").id)
    add("person", "A hooded man", to=[seat_of(bob)])
    gm.do("clock.advance", minutes=24 * 60)
    cave = new_map(gm, shown=True)
    for label in ("1. Gate", "2. Hall", "2. Hall"):
        gm.do("map.enter", map=cave, pin=pin(gm, cave, label=label))
    gm.do("map.enter", map=cave, pin=pin(gm, cave, label="7. Mimic’s lair"), name="The Vault")
    told = recap_for(ann)
    assert [" ".join(each.text for each in paragraph) for paragraph in told.story[0].paragraphs] == [
        "The party comes to The Drowned Rat and meets Marta Vane. They get a lead from Marta Vane: "
        "“Bring back the bell”. Marta Vane says, “Ring it, and you drown.”",
        "A new day comes. The party goes on to The Vault by way of areas 1 and 2.",
    ]
    assert told.sentences[2].parts[0].id == marta
    assert ([lead.text for lead in told.leads], told.here.name) == (["She pays 200."], "The Vault")
    assert [[each.name for each in recap_for(who).met] for who in (ann, bob)] == [
        ["Marta Vane"],
        ["Marta Vane", "A hooded man"],
    ]
    gm.do("session.start")
    ann.do("journal.tick", card=job)
    gm.do("page.hide", page=marta)
    assert (story(ann), recap_for(ann, 1).leads) == ("The party settles “Bring back the bell”.", ())
    assert story(ann, 1).startswith("The party comes to The Drowned Rat. They get a lead: ")


def test_what_is_not_marked_secret_is_what_every_player_reads(gm, ann, bob):
    hood = gm.do("journal.add", kind="person", name="Hood", to=[seat_of(bob)]).result["card"]
    gm.do("journal.add", kind="lead", name="Sell it", giver=hood)
    assert story(gm) == story(bob) == "Bob meets Hood. The party gets a lead: “Sell it”."
    assert recap_for(gm).leads == recap_for(ann).leads
    gm.do("journal.add", kind="person", name="Hood")
    gm.do("session.start")
    gm.do("journal.add", kind="person", name="Hood", text="He limps.")
    assert story(ann, 1) == "The party gets a lead from Hood: “Sell it”. They meet Hood."
    assert story(ann) == story(bob) == "The party learns more of Hood."


def test_a_party_in_a_room_with_no_name_is_still_somewhere(gm, ann, visit):
    gm.do("journal.add", kind="place", name="The inn", here=True)
    cave = new_map(gm)
    gm.do("map.show", map=cave)
    gm.do("map.enter", map=cave, pin=gm.do("map.pin", map=cave, x=0.5, y=0.5, label="3. Mimic").result["pin"])
    assert recap_for(ann).here.name == recap_for(gm).here.name == "area 3 on the map"
    assert "At area 3 on the map" in visit(ann, "journal").text
    gm.do("map.hide", map=cave)
    assert recap_for(ann).here is None
    assert "Where you are" not in visit(ann, "journal").raise_for_status().text


@pytest.mark.parametrize("is_shown_first", [True, False])
@pytest.mark.parametrize("name", ["", "The Barrow"])
def test_the_first_room_is_told_whenever_its_map_is_shown_and_whatever_that_is_called(gm, ann, is_shown_first, name):
    barrow = new_map(gm)
    gm.do("map.edit", map=barrow, public_name=name)
    steps = [("map.show", {"map": barrow}), ("map.enter", {"pin": pin(gm, barrow, label="1. Gate")})]
    for action, params in steps if is_shown_first else reversed(steps):
        gm.do(action, **params)
    gm.do("map.enter", pin=pin(gm, barrow, label="2. Hall"))
    assert story(ann).endswith(f"{name and 'The Barrow and '}explores areas 1 and 2.")
    assert story(gm) == story(ann)


def test_watches_and_camps_are_told_as_a_journey(gm, ann):
    hours = {"do": "time", "amount": "8", "unit": "hour"}
    gm.do("table.save", fields={"name": "Mishaps", "text": "A secret ambush\nA secret pit"})
    gm.do("procedure.save", fields={"name": "Hike", "steps": [hours, {"do": "table", "name": "Mishaps"}]})
    gm.do("procedure.save", fields={"name": "Bivouac", "steps": [hours, {"do": "sleep"}]})
    for procedure in ("Hike", "Hike", "Bivouac", "Hike"):
        gm.do("procedure.run", procedure=procedure)
    assert story(ann) == "The party presses on for 16 hours, rests for the night and presses on for eight hours."
    gm.do("session.start")
    gm.do("procedure.run", procedure="Bivouac")
    assert (gm.view.clock.time, story(ann)) == ("00:00", "The party rests for eight hours.")


def test_a_foe_who_is_fought_is_not_also_met_and_a_second_fight_is_a_second(gm, ann):
    fighters = [ann.character(), gm.foe("Death Knight")]
    for _ in range(2):
        gm.do("fight.start", combatants=fighters)
        gm.do("fight.end")
    gm.do("journal.add", kind="person", name="Death Knight")
    gm.do("journal.add", kind="person", name="Innkeeper")
    gm.do("fight.start", combatants=fighters)
    assert story(ann) == (
        "Vera joins the party. The party fights the Death Knight. They meet the Innkeeper. "
        "Then they fight the Death Knight again."
    )
    assert [each.name for each in recap_for(ann).met] == ["Death Knight", "Innkeeper"]


def test_a_foe_who_joins_a_fight_is_named_once(gm, ann):
    eel = gm.foe("Eel", hp=1)
    gm.do("fight.start", combatants=[ann.character(), eel])
    (crab,) = gm.do("foe.create", sheet={"name": "Crab", "hp": 1}, join_fight=True).created
    for foe in (eel, crab):
        gm.do("harm", target=foe, amount=99)
    assert story(ann) == "Vera joins the party. The party fights the Eel and the Crab, and wins."


def test_rooms_without_names_are_told_together_and_a_way_back_as_one(gm, ann):
    cave = new_map(gm, shown=True)
    pins = [pin(gm, cave, label=f"{number}. Secret") for number in range(1, 5)]
    for walk, find in (((0, 2, 1), "Key"), ((0, 3), "Orb"), ((2, 0), "Cup")):
        for nth in walk:
            gm.do("map.enter", pin=pins[nth])
        gm.do("stash.add", name=find)
    assert story(ann) == (
        "The party explores areas 1 to 3 and finds a Key. They move on to area 4 and find an Orb. "
        "The party returns to area 1 and finds a Cup."
    )


@pytest.mark.parametrize("rules", ["stress"])
def test_scars_and_critical_damage_are_retold(new_party):
    party = new_party(preset="cairn")
    party.gm.do("harm", target=(vera := party.ann.character(hp=2)), amount=2)
    party.gm.do("harm", target=vera, amount=1)
    party.ann.answer("critical_damage", d20=20)
    assert story(party.ann) == "Vera joins the party. Vera is left with a scar. Vera is gravely wounded."
    party.gm.do("harm", target=vera, amount=99)
    assert story(party.ann) == "Vera joins the party. Vera is left with a scar. Vera dies."


def test_only_a_kind_of_being_gets_an_article():
    names = ["Guard dog", "Marta Vane", "Tom Hunter", "Lord Raven", "Mildred the Goose", "The Verger", "Imp of Thorns"]
    assert counted_foes(names) == ["the Guard dog", *names[1:-1], "the Imp of Thorns"]


def test_a_foe_is_unmasked_with_its_article(gm, ann):
    for alias, name in (("Pale figure", "Doppelganger"), ("Marta Vane", "Lord Raven")):
        gm.do("foe.alias", foe=(foe := gm.foe(name)), alias=alias)
        gm.do("foe.alias", foe=foe)
    assert story(ann) == "The Pale figure is unmasked as the Doppelganger. Marta Vane is unmasked as Lord Raven."


@pytest.mark.parametrize("rules", ["stress"])
def test_foes_who_get_away_are_not_defeated(gm, ann):
    eels = gm.do("foe.create", sheet={"name": "Eel"}, count=3).created
    gm.do("fight.start", combatants=[ann.character(), *eels])
    gm.do("harm", target=eels[0], amount=99)
    gm.do("condition.add", targets=eels[1:], name="Fleeing")
    gm.do("fight.end")
    assert story(ann).endswith("The party fights three Eels, and defeats one of them. Two Eels get away.")


def test_a_victory_is_told_after_the_fall_that_came_before_it(gm, ann):
    gm.do("fight.start", combatants=[vera := ann.character(), ann.character("Tom"), eel := gm.foe("Eel", hp=1)])
    gm.do("harm", target=vera, amount=30)
    gm.do("harm", target=eel, amount=99)
    assert story(ann).endswith("They fight the Eel. Vera is Broken. The party wins the fight.")


@pytest.mark.parametrize(("rules", "fall"), [("luck", "are Broken"), ("burn", "go down")])
def test_those_who_fall_one_after_another_share_a_sentence(gm, ann, fall):
    for character in (ann.character("Vera"), ann.character("Tom")):
        gm.do("harm", target=character, amount=30)
    assert story(ann) == f"Vera and Tom join the party. Vera and Tom {fall}."


@pytest.mark.parametrize("rules", ["burn"])
def test_health_that_is_counted_down_by_hand_is_one_fall(gm, ann):
    gm.do("harm", target=(vera := ann.character("Vera")), amount=5)
    gm.do("counter.adjust", counter=gm.sees(vera).own_counters[0].id, by=-1)
    assert story(ann) == "Vera joins the party. Vera goes down."


def test_one_of_a_kind_that_is_named_in_the_plural():
    assert counted_foes(["Guards 2", "Octopus 1", "Eel 3"]) == ["one of the Guards", "one Octopus", "one Eel"]
